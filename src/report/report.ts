import type { ErrorSummary } from "../evaluation/error-summary.js";
import type { Pooled } from "../evaluation/pooled.js";
import type { Band } from "../methods/regression/band-model.js";
import type { MetricName } from "../scoring/metric.js";

/** Everything that the page shows, as plain JSON. A class is given by its index into `classes`. */
export interface Report extends Scores {
  readonly title: string;
  /** The data and the splits in one line, for the page's header and each saved plot. */
  readonly summary: string;
  readonly headline: Headline;
  /** How the scores were made, as terms and their values. */
  readonly provenance: readonly Fact[];
  /** Reasons to think that the scores are too high. */
  readonly leaks: readonly string[];
  /** The fits' warnings, and why a figure is absent. */
  readonly notes: readonly string[];
  /** What the methods that choose for themselves chose. */
  readonly choices: readonly string[];
  readonly rankings: readonly Ranking[];
  /** Null unless the rows are curves, such as spectra. */
  readonly spectra: Spectra | null;
  /** For a regression on curves, the runs of columns that a search found to count. */
  readonly bands: readonly ReportBand[];
  readonly series: SeriesReport | null;
  readonly map: FeatureMap | null;
  readonly searches: readonly Search[];
  readonly slicings: readonly Slicing[];
  readonly bases: readonly Basis[];
  /** For a paper's methods section. */
  readonly paragraph: string;
}

export interface Scores {
  /** Null where classes are predicted. */
  readonly target: { readonly name: string; readonly low: number; readonly high: number } | null;
  /** For a regression, the thirds of the rows by their target, which the plots of columns set side by side. */
  readonly classes: readonly string[];
  /** The rows in each class. */
  readonly classSizes: readonly number[];
  readonly splits: number;
  /** The rows that were held out, and the answers given for them: more, where splits were repeated. */
  readonly tested: { readonly rows: number; readonly answers: number };
  /** What the scores measure, in words. */
  readonly metric: string;
  readonly metricName: MetricName;
  /** The commonest class or the mean, as in "always answering …", and the score of that. */
  readonly baseline: { readonly answer: string; readonly score: number };
  /** Whether the metric is accuracy on classes so unequal that it hides the small ones. */
  readonly unbalanced: boolean;
  /** Best first. */
  readonly methods: readonly MethodReport[];
}

/** How the rows were split. A cohort is a second file, whose rows are the test rows of the only split. */
export type Design =
  | { readonly kind: "folds"; readonly folds: number; readonly repeats: number }
  | { readonly kind: "per-class"; readonly train: number; readonly repeats: number }
  | { readonly kind: "cohort"; readonly name: string };

export type Fact = readonly [term: string, value: string];

export interface Headline {
  /** The best score with its metric, interval and baseline. */
  readonly result: string;
  /** What does and does not follow from it. */
  readonly meaning: string;
}

export interface MethodReport {
  readonly name: string;
  /** One for each split. */
  readonly scores: readonly number[];
  readonly pooled: Pooled;
  /** 1 where its whole interval is better than the baseline, −1 where it is worse, and otherwise 0. */
  readonly side: number;
  /** Null for a regressor, which has `errors` in the place of this, `confusion`, `rates` and `curves`. */
  readonly balancedAccuracy: number | null;
  readonly errors: Errors | null;
  /** Of the difference from the best method. Null for that method, and where there is one split. */
  readonly pValue: number | null;
  readonly permutation: { readonly pValue: number; readonly count: number } | null;
  /** The cells that are not zero. */
  readonly confusion: readonly Confusion[];
  /** One for each class that was tested. */
  readonly rates: readonly Rates[];
  /** One for each class that was tested; with two classes, the rarer one's alone. */
  readonly curves: readonly Curves[];
  /** Null unless the rows are images. */
  readonly mistakes: { readonly total: number; readonly shown: readonly Mistake[] } | null;
}

/** A regressor's held-out answers. */
export interface Errors extends ErrorSummary {
  /** Each row's mean answer over the splits that tested it. Of very many rows, some. */
  readonly points: readonly Predicted[];
  /** The rows with the largest errors, the worst first. */
  readonly worst: readonly Predicted[];
}

export interface Predicted {
  readonly name: string;
  readonly measured: number;
  readonly predicted: number;
}

export interface ReportBand extends Band {
  readonly name: string;
}

export interface Confusion {
  readonly actual: number;
  readonly predicted: number;
  readonly count: number;
}

/** One class against the rest. A rate is null where its denominator is 0. */
export interface Rates {
  readonly actual: number;
  /** The class's held-out rows, the answers given for them, and those that were right. */
  readonly rows: number;
  readonly answers: number;
  readonly found: number;
  readonly sensitivity: number;
  readonly specificity: number | null;
  readonly precision: number | null;
}

/** One class against the rest. */
export interface Curves {
  readonly actual: number;
  /** Sensitivity by false positive rate. */
  readonly roc: Curve;
  /** Precision by recall. Its area is the average precision. */
  readonly precisionRecall: Curve;
}

export interface Curve {
  /** At evenly spaced places from 0 to 1. */
  readonly heights: readonly number[];
  /** Of the whole curve, and not of these samples. */
  readonly area: number;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** One grey byte a pixel or, in colour, its red, green and blue: row by row, in base64. */
  readonly levels: string;
}

export interface Mistake {
  readonly name: string;
  readonly actual: number;
  readonly predicted: number;
  readonly picture: Picture;
}

/** The columns that matter most: a selector's picks, a linear model's weights, or tests of one column at a time. */
export interface Ranking {
  readonly kind: "panel" | "importance" | "single";
  /** Whose it is. Tests of single columns stand in for all the methods that have no ranking of their own. */
  readonly methods: readonly string[];
  /** The columns in the panel, or in the data. */
  readonly total: number;
  /** The first of those. Empty for pictures. */
  readonly columns: readonly RankedColumn[];
  /** The steps, such as normalising, that the columns went through before they were tested and drawn. */
  readonly preparation: readonly string[];
  /** `times` counts the splits, of this many, that had a column among their `first`. Null with one split. */
  readonly stability: { readonly splits: number; readonly first: number } | null;
  readonly heatMap: HeatMap | null;
  /** For spectra, the weight of every column. */
  readonly profile: readonly number[] | null;
  /** For pictures, the weight of every pixel. */
  readonly picture: Picture | null;
  /** The class that positive weights favour. Null where weights have no sign. */
  readonly favours: number | null;
}

export interface RankedColumn {
  readonly name: string;
  /** The importance, F or the size of the correlation. Null in a panel. */
  readonly weight: number | null;
  /** The class with the largest mean and the AUC of the column alone for that class, or the correlation with a target. */
  readonly alone: { readonly highest: number; readonly auc: number } | { readonly correlation: number };
  readonly q: number;
  readonly times: number;
}

export interface HeatMap {
  /** A line for each of the first ranked columns, and across it the data's rows by class. Grey is the rank in the line. */
  readonly picture: Picture;
  /** The rows drawn of each class. */
  readonly counts: readonly number[];
  /** The rows that they were taken from. */
  readonly total: number;
}

/** What series look like: for each of the first channels, each class's mean and a few of its rows. */
export interface SeriesReport {
  /** Of all the data. */
  readonly channelCount: number;
  /** The places that are drawn, from 1. */
  readonly axis: readonly number[];
  readonly channels: readonly (readonly {
    readonly actual: number;
    readonly mean: readonly number[];
    readonly rows: readonly (readonly number[])[];
  }[])[];
}

export interface Spectra {
  /** Each column's wavelength, or else its position from 1. */
  readonly axis: readonly number[];
  readonly axisTitle: string;
  /** The mean row of each class, where there are few enough to draw. */
  readonly means: readonly { readonly actual: number; readonly values: readonly number[] }[];
}

export interface FeatureMap {
  /** The rows of the data, and those that the first split held out. */
  readonly rows: number;
  readonly heldOut: number;
  /** Of the held-out rows, from these features alone. */
  readonly accuracy: number;
  readonly points: readonly MapPoint[];
}

export interface MapPoint {
  readonly name: string;
  readonly actual: number;
  readonly heldOut: boolean;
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
