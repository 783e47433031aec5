import { type Command, Option } from "commander";
import { counted, EvofeatError, show } from "../core/errors.js";
import type { Label } from "../core/interfaces.js";
import { encodeLabels } from "../core/labels.js";
import type { Dataset } from "../io/dataset.js";
import { type ReadDatasetOptions, readDataset } from "../node/read-dataset.js";
import { commaList, imageSize } from "./flags.js";
import { say } from "./output.js";

/** The readers' options under the command's names. */
export interface InputFlags extends Omit<ReadDatasetOptions, "allowMissing" | "columns" | "labels"> {
  labels?: string;
  impute?: boolean;
}

export type Labelled = Dataset & { readonly y: Label[] };

const MOST_CLASSES_SHOWN = 6;

export function withInputFlags(command: Command): Command {
  return command
    .optionsGroup("Reading the data (a column is a name, a position from 1, first or last):")
    .option("--label <column>", "the column of labels; for images: folder, parent or prefix")
    .option("--labels <file>", "take the labels from a second file, joined by id")
    .option("--id <column>", "the column that names the rows")
    .option("--group <column>", "rows that share a value here stay on one side of every split")
    .option("--ignore <columns>", "columns to leave out, with commas between", commaList)
    .option("--transpose", "the file has a column for each example, as expression tables do")
    .option("--impute", "fill missing cells from the training rows")
    .option("--size <WxH>", "scale images to this; for a table, the size of the picture in each row", imageSize)
    .option("--header", "the first line holds names")
    .option("--no-header", "the first line is data")
    .option("--separator <character>", "what stands between cells, or tab", (text) =>
      /^(tab|\\t)$/.test(text) ? "\t" : text,
    )
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices([".", ","]))
    .option("--encoding <name>", "of a text file that is not UTF-8, such as windows-1252");
}

/** Reads the data, and says what it found. */
export async function readInput(path: string, flags: InputFlags, more: ReadDatasetOptions = {}): Promise<Dataset> {
  const { label, labels, id, group, ignore, transpose, impute, size, header, separator, decimal, encoding } = flags;
  const layout = { transpose, size, header, separator, decimal, encoding };
  const dataset = await readDataset(path, {
    label,
    labels,
    id,
    group,
    ignore,
    allowMissing: impute,
    ...layout,
    ...more,
  });
  for (const line of describe(path, dataset)) say(line);
  return dataset;
}

export function requireLabels(dataset: Dataset): Labelled {
  if (dataset.y !== undefined) return dataset as Labelled;
  const advice =
    dataset.format === "images"
      ? "Put each class's images in a folder of its own, or start each file's name with its class"
      : "Name their column with --label, such as --label last";
  throw new EvofeatError("INVALID_LABELS", `No labels were found. ${advice}, or give a file of them with --labels.`);
}

function describe(path: string, { X, y, labelSource, groups, imageSize: size, missing, notes }: Dataset): string[] {
  const facts = [
    counted(X.rows, "row"),
    counted(X.columns, "column") + (size ? ` (${size.width}x${size.height} pixels)` : ""),
  ];
  if (groups) facts.push(counted(new Set(groups).size, "group"));
  if (missing > 0) facts.push(counted(missing, "missing cell"));
  const labels = y ? [`Labels from ${labelSource}: ${describeClasses(y)}.`] : [];
  return [`Read ${path}: ${facts.join(", ")}.`, ...labels, ...notes];
}

function describeClasses(y: readonly Label[]): string {
  const { classes, counts } = encodeLabels(y);
  const total = counted(classes.length, "class", "classes");
  if (classes.length <= MOST_CLASSES_SHOWN)
    return `${total}, ${classes.map((label, at) => `${show(label)} (${counts[at]})`).join(", ")}`;
  const sorted = counts.toSorted();
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  return `${total} of ${least === most ? "" : `${least} to `}${counted(most, "row")}`;
}
