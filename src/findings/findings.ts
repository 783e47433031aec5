import type { Label } from "../data/interfaces.js";
import type { Baseline } from "../evaluation/baseline.js";
import type { ClassReport } from "../evaluation/classification-report.js";
import type { ColumnCorrelation, ColumnStatistics } from "../evaluation/column-statistics.js";
import type { ErrorSummary } from "../evaluation/error-summary.js";
import type { PermutationTest } from "../evaluation/permutation-test.js";
import type { Pooled } from "../evaluation/pooled.js";
import type { Band } from "../methods/regression/band-model.js";
import type { MetricName } from "../scoring/metric.js";
import type { SplitResult } from "../scoring/score-split.js";
import type { StudyData } from "./subject.js";

/** Every figure, ranking, flag and warning that a user sees, as plain data. The terminal, JSON, the CSV files and the pages only format it. A class is given by its index into `classes`. */
export interface Findings extends Scores {
  readonly title: string;
  /** The data and the splits in one line, for the page's header and each saved plot. */
  readonly summary: string;
  readonly headline: Headline;
  /** How the scores were made, as terms and their values. */
  readonly provenance: readonly Fact[];
  /** Reasons to think that the scores are too high. */
  readonly leaks: readonly string[];
  /** The fits' warnings, why a method is missing, and why a figure is. */
  readonly notes: readonly string[];
  /** What a reader must know of how the rows were split and scored. */
  readonly remarks: readonly string[];
  /** What the methods that choose for themselves chose. */
  readonly choices: readonly string[];
  readonly rankings: readonly Ranking[];
  /** Null unless the rows are curves, such as spectra. */
  readonly spectra: Spectra | null;
  /** For a regression on curves, the runs of columns that a search found to count. */
  readonly bands: readonly NamedBand[];
  readonly series: SeriesReport | null;
  readonly map: FeatureMap | null;
  readonly searches: readonly Search[];
  readonly slicings: readonly Slicing[];
  readonly bases: readonly Basis[];
  /** For a paper's methods section. */ readonly paragraph: string;
  /** For images, those that `mistakes` and `examples` point to. */
  readonly pictures: readonly NamedPicture[];
  /** For each class, one of its training images, or null. Empty for other rows. */
  readonly examples: readonly (number | null)[];
}

/** The findings, with what programs read and a page would only be swollen by. */
export interface WholeFindings extends Findings {
  readonly record: {
    readonly data: Pick<StudyData, "labelSource" | "missing" | "notes" | "ids"> & {
      readonly rows: number;
      readonly columns: number;
      readonly classes: readonly Label[];
    };
    /** The heading of the rows' ids. Null where they have none. */
    readonly idHeading: string | null;
    readonly design: Design | undefined;
    readonly groups: {
      readonly column: string | undefined;
      readonly count: number;
      readonly ofRow: readonly Label[];
    } | null;
    /** Those of the rows that may be learned from, sorted. None for numbers. */
    readonly trainedClasses: readonly Label[];
    readonly seed: number;
    readonly positive: Label | null;
    readonly baseline: Baseline;
    /** In the order given. */
    readonly methods: readonly MethodRecord[];
    /** The first ranking with all its columns, where that was asked for. */
    readonly allColumns: readonly RankedColumn[] | null;
  };
}

export interface MethodRecord {
  readonly name: string;
  /** Its place in `Findings.methods`. */
  readonly place: number;
  readonly estimator: object;
  readonly permutationTest: PermutationTest | null;
  readonly classificationReport: readonly ClassReport[] | null;
  readonly neverPredicted: readonly Label[];
  readonly splits: readonly (Pick<SplitResult, "test" | "truth" | "predictions" | "intervals" | "choices"> & {
    readonly probabilities: readonly number[][] | null;
  })[];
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
  /** Whether the splits test enough rows each for the deviation of their scores to mean something. */
  readonly showsDeviation: boolean;
  /** Whether the metric is accuracy on classes so unequal that it hides the small ones. */
  readonly unbalanced: boolean;
  /** Best first, by the score over all held-out rows. */
  readonly methods: readonly MethodFindings[];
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

export interface MethodFindings {
  readonly name: string;
  /** The metric over the splits, and accuracy or the RMSE whichever that is. */
  readonly spreads: Readonly<Partial<Record<MetricName, Spread>>>;
  readonly pooled: Pooled;
  /** Whether its score, as it is shown, is the best or equal to that. */
  readonly isFirst: boolean;
  /** With two classes, whatever the metric. */
  readonly rocAuc: Pooled | null;
  /** Over all splits. */
  readonly seconds: number;
  /** The fits' own, and those on its answers. */
  readonly warnings: readonly string[];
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
  /** Null unless the rows are images. `shown` has the surest first, and one for each pair of classes that was confused. */
  readonly mistakes: { readonly total: number; readonly shown: readonly Mistake[] } | null;
}

export interface Spread {
  readonly mean: number;
  readonly deviation: number;
  readonly scores: readonly number[];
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

export interface NamedBand extends Band {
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
  readonly f1: number;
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

export interface NamedPicture extends Picture {
  readonly name: string;
}

export interface Mistake {
  readonly actual: number;
  readonly predicted: number;
  /** Its place in `Findings.pictures`. */
  readonly picture: number;
}

/** The columns that matter most to one method, as `explain` ranks them. */
export interface Ranking {
  readonly method: string;
  /** Whether the model is linear, so that its weights are exact. */
  readonly isExact: boolean;
  /** Whether the method selects columns. Only those are then ranked. */
  readonly isPanel: boolean;
  /** Where it selects runs of columns, their names. */
  readonly bands: readonly string[];
  /** What the ranking is, and what its figures mean. */
  readonly introduction: string;
  readonly caption: string;
  /** The columns in the panel, or in the data. */
  readonly total: number;
  /** The first of those. */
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
  readonly column: number;
  readonly name: string;
  readonly weight: number;
  /** Null where every class has one row or group, so that nothing can be tested. */
  readonly alone: Evidence | null;
  readonly times: number;
}

export type Flag = "nearly always zero" | "not significant";

/** What the data says of one column, taken alone. `aucOf` is the class whose AUC against the rest is given. */
export type Evidence = ((ColumnStatistics & { readonly aucOf: Label }) | ColumnCorrelation) & {
  readonly flags: readonly Flag[];
};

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
