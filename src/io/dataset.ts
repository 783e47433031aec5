import type { Dense } from "../core/dense.js";
import type { Label } from "../core/interfaces.js";
import { either, flag, integer, oneOf, type Rule, type Rules } from "../core/options.js";

export interface ImageSize {
  readonly width: number;
  readonly height: number;
}

/** What a reader found. A part that the file does not have is undefined. */
export interface Dataset {
  readonly format: "csv" | "npy" | "npz" | "libsvm" | "arff" | "images";
  /** One row an example. A missing cell is NaN, and there are none unless `allowMissing` was set. */
  readonly X: Dense;
  readonly y?: Label[];
  /** One for each column of X, all different. */
  readonly featureNames?: string[];
  /** Where the labels came from, such as `column "class"`. */
  readonly labelSource?: string;
  /** A name for each row: a sample id, or an image's path. */
  readonly ids?: string[];
  readonly groups?: Label[];
  /** Where rows are pictures: line after line from the top. */
  readonly imageSize?: ImageSize;
  /** How many cells of X are NaN. */
  readonly missing: number;
  /** What the reader passed over or settled by itself, in sentences to show the user. */
  readonly notes: string[];
}

/** A column's name, its position counted from 1, or "first" or "last". */
export type Column = string | number;

export interface ReadOptions {
  /** The labels' column, or false for none. In an NPZ file, an array. For images, "folder", "parent" or "prefix". */
  label?: Column | false;
  id?: Column;
  group?: Column;
  ignore?: readonly Column[];
  /** A second file that holds the labels, joined by id where the data has ids and otherwise by order. */
  labels?: Uint8Array;
  /** Reads just these columns, in this order, such as a model's `featureNames`. */
  columns?: readonly string[];
  /** The file has one column an example and one row a feature. */
  transpose?: boolean;
  /** Reads missing cells as NaN, for a pipeline that starts with `Impute`. */
  allowMissing?: boolean;
  /** Images are scaled to this. For a table, it says that each row is a picture of this size. */
  size?: ImageSize;
  header?: boolean;
  separator?: string;
  decimal?: "." | ",";
  /** A name that TextDecoder knows. */
  encoding?: string;
}

const text: Rule = { expected: "a string", accepts: (value) => typeof value === "string" };
const column = either({ ...text, expected: "a column's name" }, integer(1));

function listOf(rule: Rule, expected: string): Rule {
  return { expected, accepts: (value) => Array.isArray(value) && value.every(rule.accepts) };
}

export const sizeRule: Rule = {
  expected: "{ width, height } in whole pixels",
  accepts: (value) => [(value as ImageSize)?.width, (value as ImageSize)?.height].every(integer(1).accepts),
};

export const readRules: Rules<ReadOptions> = {
  label: either(column, oneOf(false)),
  id: column,
  group: column,
  ignore: listOf(column, "an array of column names or positions"),
  labels: { expected: "a file's bytes, as a Uint8Array", accepts: (value) => value instanceof Uint8Array },
  columns: listOf(text, "an array of column names"),
  transpose: flag,
  allowMissing: flag,
  size: sizeRule,
  header: flag,
  separator: {
    expected: "one character other than a quote or a line break",
    accepts: (value) => typeof value === "string" && /^[^"\r\n]$/.test(value),
  },
  decimal: oneOf(".", ","),
  encoding: text,
};
