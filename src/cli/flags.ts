import { type Command, InvalidArgumentError, Option } from "commander";
import type { ImageSize } from "../io/dataset.js";

export const DATA_HELP =
  "a table (CSV, TSV, XLSX, NPY, NPZ, ARFF and others), or a folder of images, of spectra or of 10x files";

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Use a whole number of at least ${least}.`);
  };
}

export function imageSize(text: string): ImageSize {
  const [, width, height] = /^([1-9]\d*)\s*[x×]\s*([1-9]\d*)$/i.exec(text) ?? [];
  if (width === undefined) throw new InvalidArgumentError("Use a width and a height, such as 64x48.");
  return { width: Number(width), height: Number(height) };
}

/** For a flag that takes a list with commas, and may be given again. */
export function commaList(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(",").map((item) => item.trim())];
}

export function outOption(): Option {
  return new Option("--out <file>", "write the CSV here, and not to standard output");
}

export function withExamples(command: Command, examples: readonly string[]): Command {
  return command.addHelpText("after", `\nExamples:\n${examples.map((line) => `  evofeat ${line}`).join("\n")}`);
}

export function rate(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Use a number from 0 to 1, such as 0.1.");
}
