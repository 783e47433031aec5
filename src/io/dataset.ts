import type { Dense } from "../data/dense.js";
import type { ImageSize, Label, SeriesOptions } from "../data/interfaces.js";
import { isLabel } from "../data/labels.js";
import { either, flag, integer, oneOf, pictureSize, type Rule, type Rules } from "../data/options.js";
import type { Sparse } from "../data/sparse.js";

export type { ImageSize };

/** An annotation describes the rows or the features, and takes no part in learning. */
export type Role = "measurement" | "label" | "target" | "id" | "group" | "annotation" | "left-out";

/** What the reader made of one column, and why. */
export interface ColumnRole {
  /** Its heading, where it has one. */
  readonly name: string | undefined;
  /** Counted from 1. */
  readonly position: number;
  /** A column of the file, a line of a transposed one, a column of the file of labels, or a GEO note on the samples. */
  readonly place: "column" | "line" | "labels" | "note";
  /** What it is read as. */
  readonly role: Role;
  /** A clause, such as "it counts the rows". */
  readonly reason: string;
  /** A likelier role, which the reader would not give it unasked. */
  readonly suggested?: Role;
  /** Its first five cells. Of the measurements, only the first and last few have this. */
  readonly preview?: readonly string[];
  /** One for each row of X, where it is an annotation of the rows or was left out. */
  readonly cells?: readonly Label[];
}

/** A sentence to show the user, with what a program needs in order to act on it. */
export interface Note {
  /** The sentence. */
  readonly message: string;
  /** The option that settles it. */
  readonly option?: keyof ReadOptions;
  /** The column to give to that option. */
  readonly column?: string;
}

/** How a file was read. It holds nothing that changes when the same table is saved by another program. */
export type Reading = {
  /** Whether the file had one column an example. */
  readonly transpose?: boolean;
  /** Whether a first line held names, where the format leaves that open. */
  readonly header?: boolean;
  /** The column that named the rows, or in a transposed file the features. */
  readonly id?: Column;
  /** The column of the labels. */
  readonly label?: Column;
  /** The column of the groups. */
  readonly group?: Column;
  /** The other columns that held no measurements. */
  readonly aside?: Column[];
  /** How many columns there were in all, where they had no names and so are known by position. */
  readonly width?: number;
  /** How many columns X had. */
  readonly features?: number;
  /** Whether the labels were numbers to predict. */
  readonly numbers?: boolean;
  /** Where the rows were series. */
  readonly series?: SeriesOptions;
  /** Those of a spectrum's axis and values, where its file states them. */
  readonly units?: Units;
};

export type Units = { readonly axis?: string; readonly values?: string };

/** What a reader found. A part that the file does not have is undefined. */
export interface Dataset<Rows extends Dense | Sparse = Dense | Sparse> {
  /** The kind of file. */
  readonly format:
    | "csv"
    | "npy"
    | "npz"
    | "libsvm"
    | "arff"
    | "images"
    | "xlsx"
    | "gct"
    | "orange"
    | "matrix-market"
    | "ts"
    | "10x"
    | "spectra";
  /** One row an example. A missing cell is NaN, and there are none unless `allowMissing` was set. */
  readonly X: Rows;
  /** The labels, or the numbers to predict. */
  readonly y?: Label[];
  /** True where y holds numbers to predict, as `target` asks. A new row that has none has NaN. */
  readonly numbers?: boolean;
  /** One for each column of X, all different. */
  readonly featureNames?: string[];
  /** Where the labels came from, such as `column "class"`. */
  readonly labelSource?: string;
  /** A name for each row: a sample id, or an image's path. */
  readonly ids?: string[];
  /** The heading of their column, where they had one. */
  readonly idHeading?: string;
  /** Any other columns that name the rows, such as a patient's number beside a sample's. */
  readonly otherIds?: readonly {
    /** The column's name. */
    readonly heading: string;
    /** One for each row. */
    readonly cells: readonly Label[];
  }[];
  /** One for each row, where `group` names their column. */
  readonly groups?: Label[];
  /** Where rows are pictures: line after line from the top, and in colour if `channels` is 3. */
  readonly imageSize?: ImageSize;
  /** Where rows are series, channel after channel: the option `series` of a fit. It has a `length` where they were resampled. */
  readonly series?: SeriesOptions;
  /** How many cells of X are NaN. */
  readonly missing: number;
  /** What the reader passed over or settled by itself, in sentences to show the user. */
  readonly notes: string[];
  /** The same notes, each with the option that settles it. */
  readonly remarks?: Note[];
  /** Each column's role, in the file's order, and then those of the file of labels. Images have no columns. */
  readonly roles?: ColumnRole[];
  /** How a table of text was written. `decimal` is undefined where no number shows it. */
  readonly dialect?: {
    /** What stands between cells. */
    readonly separator: string;
    /** The decimal mark. */
    readonly decimal?: "." | ",";
    /** The text's encoding. */
    readonly encoding?: string;
  };
  /** @internal Under `sharedOnly`: the columns of X that the file lacks, and how many others it has. */
  readonly unshared?: { readonly absent: readonly number[]; readonly spare: number };
  /** For the `like` option. */
  readonly reading?: Reading;
}

/** A column's name, its position counted from 1, or "first" or "last". */
export type Column = string | number;

/** How to read a file. A column is a name, a position counted from 1, "first" or "last". */
export interface ReadOptions {
  /** The labels' column, or false for none. In an NPZ file, an array. For images, "folder", "parent" or "prefix". */
  label?: Column | false;
  /**
   * In the place of `label`, the column of numbers to predict. True finds it as the labels would be found. False says that
   * the labels are classes, however much they look like measurements.
   */
  target?: Column | boolean;
  /** The column that names the rows. */
  id?: Column;
  /** The column of groups, such as patients. */
  group?: Column;
  /** Columns to leave out. */
  ignore?: readonly Column[];
  /** Columns to read as measurements, whatever they look like. */
  keep?: readonly Column[];
  /** Reads only the rows that have one of these labels. */
  classes?: readonly Label[];
  /** Passes over rows that have no label. */
  skipUnlabelled?: boolean;
  /** A workbook's sheet: its name, or its position counted from 1. */
  sheet?: string | number;
  /** The sheet that holds the labels: of the file of labels, or else of the data's own workbook. */
  labelSheet?: string | number;
  /** The `reading` of the training data. It settles what this file leaves open, and the rows need no labels. */
  like?: Reading;
  /** A second file that holds the labels, joined by id. One that has no ids is taken in order. */
  labels?: Uint8Array;
  /** Reads just these columns, in this order, such as a model's `featureNames`. */
  columns?: readonly string[];
  /** @internal With `columns`, all the names of which those are a part. */
  allColumns?: readonly string[];
  /** @internal With `columns`, the file may lack most of them. Those hold 0, and are listed in `unshared`. */
  sharedOnly?: boolean;
  /** Gives X as compressed sparse rows. "auto" does so where the format is sparse and the table has over 2²² cells. */
  sparse?: boolean | "auto";
  /** The file has one column an example and one row a feature. */
  transpose?: boolean;
  /** Reads missing cells as NaN, for a pipeline that starts with `Impute`. */
  allowMissing?: boolean;
  /** Images are scaled to this. For a table, it says that each row is a picture of this size. */
  size?: ImageSize;
  /** Reads images in grey, even where they have colour. */
  grey?: boolean;
  /** Says that each row of a table is a series. */
  series?: boolean;
  /** The same, with so many channels, one after another. */
  channels?: number;
  /** Whether the first line holds names. By default the file shows it. */
  header?: boolean;
  /** One character, where a space stands for any run of blanks. By default the file shows it. */
  separator?: string;
  /** The decimal mark. By default the file shows it. */
  decimal?: "." | ",";
  /**
   * A name that TextDecoder knows. Default "utf-8". Excel's "Unicode Text" is "utf-16le", and its plain CSV often
   * "windows-1252".
   */
  encoding?: string;
}

/** Also those of another realm, such as a frame's. */
export function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === "Uint8Array";
}

const text: Rule = { expected: "a string", accepts: (value) => typeof value === "string" };
const column = either({ ...text, expected: "a column's name" }, integer(1));

function listOf(rule: Rule, expected: string): Rule {
  return { expected, accepts: (value) => Array.isArray(value) && value.every(rule.accepts) };
}

const seriesRule: Rule = {
  expected: "the options of a series",
  accepts: (value) => [Object(value).channels ?? 1, Object(value).length ?? 1].every(integer(1).accepts),
};

export const readingRule: Rule = {
  expected: "the reading of another dataset",
  accepts: (value) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
    const rules = {
      transpose: flag,
      header: flag,
      id: column,
      label: column,
      group: column,
      aside: listOf(column, ""),
      width: integer(1),
      features: integer(1),
      numbers: flag,
      series: seriesRule,
      units: { expected: "", accepts: (units: unknown) => Object.values(Object(units)).every(text.accepts) },
    };
    return Object.entries(rules).every(([name, rule]) => {
      const part = (value as Record<string, unknown>)[name];
      return part === undefined || rule.accepts(part);
    });
  },
};

export const readRules: Rules<ReadOptions> = {
  label: either(column, oneOf(false)),
  target: either(column, flag),
  id: column,
  group: column,
  ignore: listOf(column, "an array of column names or positions"),
  keep: listOf(column, "an array of column names or positions"),
  classes: {
    expected: "an array of one or more labels",
    accepts: (value) => Array.isArray(value) && value.length > 0 && value.every(isLabel),
  },
  skipUnlabelled: flag,
  sheet: either({ ...text, expected: "a sheet's name" }, integer(1)),
  labelSheet: either({ ...text, expected: "a sheet's name" }, integer(1)),
  like: readingRule,
  labels: { expected: "a file's bytes, as a Uint8Array", accepts: isBytes },
  columns: listOf(text, "an array of column names"),
  allColumns: listOf(text, "an array of column names"),
  sharedOnly: flag,
  sparse: either(flag, oneOf("auto")),
  transpose: flag,
  allowMissing: flag,
  size: pictureSize,
  grey: flag,
  series: flag,
  channels: integer(1),
  header: flag,
  separator: {
    expected: "one character other than a quote or a line break",
    accepts: (value) => typeof value === "string" && /^[^"\r\n]$/.test(value),
  },
  decimal: oneOf(".", ","),
  encoding: text,
};

/** Whether each row came from a file of its own, whose path is its id. */
export function isOfFiles(format: Dataset["format"]): boolean {
  return format === "images" || format === "spectra";
}

/** The `reason` of a role that an option gave. */
export function namedBy(option: string): string {
  return `the ${option} option names it`;
}
