import { parseDataset } from "../../src/io/index.js";
import { utf8 } from "./files.js";

/** Rows of cells as delimited text. */
export const lines = (rows, separator = ",") => `${rows.map((row) => row.join(separator)).join("\n")}\n`;

const bytes = (file) => (typeof file === "string" ? utf8(file) : Array.isArray(file) ? utf8(lines(file)) : file);

/** Reads text, rows of cells or bytes. The file of labels may be given in those ways too. */
export const read = (file, { labels, ...options } = {}) =>
  parseDataset(bytes(file), { ...options, labels: bytes(labels) });

export function refusal(file, options?) {
  try {
    read(file, options);
  } catch (error) {
    return error;
  }
  throw new Error("The file was read.");
}

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** A fixed stream of numbers with four decimals, about normal with a deviation of 1. */
export function noise(seed = 1) {
  let state = seed;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return () => Number((times(12, uniform).reduce((sum, value) => sum + value) - 6).toFixed(4));
}
