/** Everything that the page shows, as plain JSON. A class is given by its index into `classes`. */
export interface Report {
  readonly title: string;
  readonly rows: number;
  readonly columns: number;
  readonly classes: readonly string[];
  readonly splits: number;
  /** What the scores measure, in words. */
  readonly metric: string;
  /** Best first. */
  readonly methods: readonly MethodReport[];
  readonly map: FeatureMap | null;
  readonly searches: readonly Search[];
  readonly slicings: readonly Slicing[];
  readonly bases: readonly Basis[];
  /** The fits' warnings, and why a figure is absent. */
  readonly notes: readonly string[];
}

export interface MethodReport {
  readonly name: string;
  readonly scores: readonly number[];
  readonly mean: number;
  readonly deviation: number;
  /** Of the difference from the best method. Null for that method, and where there is one split. */
  readonly pValue: number | null;
  /** The cells that are not zero. */
  readonly confusion: readonly Confusion[];
  readonly curves: readonly Curve[];
  /** Null unless the rows are images. */
  readonly mistakes: { readonly total: number; readonly shown: readonly Mistake[] } | null;
}

export interface Confusion {
  readonly actual: number;
  readonly predicted: number;
  readonly count: number;
}

/** One class against the rest. */
export interface Curve {
  readonly actual: number;
  /** At evenly spaced recalls, from 0 to 1. */
  readonly precision: readonly number[];
  readonly averagePrecision: number;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** One grey byte a pixel, row by row, in base64. */
  readonly grey: string;
}

export interface Mistake {
  readonly name: string;
  readonly actual: number;
  readonly predicted: number;
  readonly picture: Picture;
}

export interface FeatureMap {
  readonly heldOut: number;
  /** Of all held-out rows, from these features alone. */
  readonly accuracy: number;
  readonly points: readonly MapPoint[];
}

export interface MapPoint {
  readonly name: string;
  readonly actual: number;
  readonly x: number;
  readonly y: number;
}

/** A method's fitness by generation: one run, or one for each member of an ensemble. */
export interface Search {
  readonly name: string;
  readonly runs: readonly { readonly best: readonly number[]; readonly mean: readonly number[] }[];
}

export interface Slicing {
  readonly name: string;
  readonly slices: readonly { readonly quality: number; readonly columns: readonly string[] }[];
  /** For images, each slice's pixels in white. */
  readonly masks: readonly Picture[] | null;
}

export interface Basis {
  readonly name: string;
  readonly total: number;
  readonly pictures: readonly Picture[];
}

/** How the rows were split. A cohort is a second file, whose rows are the test rows of the only split. */
export type Design =
  | { readonly kind: "folds"; readonly folds: number; readonly repeats: number }
  | { readonly kind: "per-class"; readonly train: number; readonly repeats: number }
  | { readonly kind: "cohort"; readonly name: string };
