import type { Matrix } from "ml-matrix";
import type { Workers } from "./pool.js";

/** A class. The labels of one fit are all of one type, and come back as they were given. */
export type Label = string | number | boolean;

/** Labels that were inferred as the literals "a" | "b" still allow a new class "c". */
export type KindOf<L extends Label> = L extends string ? string : L extends number ? number : boolean;

/** One label a row: an array or a typed array. */
export type Labels<L extends Label = Label> = ArrayLike<L>;

/** Rows × columns in one row-major typed array. */
export interface FlatData {
  /** How many rows. */
  readonly rows: number;
  /** How many columns. */
  readonly columns: number;
  /** Row after row. */
  readonly values: ArrayLike<number>;
}

/** Compressed sparse rows, as SciPy lays them out: row i has the `values` from `indptr[i]` up to `indptr[i + 1]`, in the columns that `indices` gives. */
export interface SparseData extends FlatData {
  /** Where each row's entries begin, and then their number. */
  readonly indptr: ArrayLike<number | bigint>;
  /** Each entry's column. */
  readonly indices: ArrayLike<number | bigint>;
}

/** A tensor of TensorFlow.js. */
interface ShapedTensor {
  readonly shape: readonly number[];
  dataSync(): ArrayLike<unknown>;
}

/** What evofeat reads of an ml-matrix matrix. */
export interface MatrixLike {
  readonly rows: number;
  readonly columns: number;
  getRow(index: number): number[];
}

/** A tensor as Transformers.js and ONNX Runtime give it: `dims` is [rows, columns] or [rows, channels, length], and `data` holds numbers, row-major. */
export interface Tensor {
  /** The values. */
  readonly data: ArrayLike<unknown>;
  /** The size along each axis. */
  readonly dims: readonly number[];
}

/**
 * A table with one row an example: an array of rows, each an array or a typed array; an ml-matrix matrix; one flat
 * typed array with its sizes; sparse rows; or a tensor, also of TensorFlow.js. It is read in place and never modified,
 * so leave it unchanged until a fit resolves. Cells are finite numbers.
 */
export type Data =
  | readonly ArrayLike<number>[]
  | readonly (readonly ArrayLike<number>[])[]
  | readonly (Tensor | ShapedTensor)[]
  | FlatData
  | SparseData
  | MatrixLike
  | Tensor
  | ShapedTensor;

/** A table whose cells may be missing, for `Impute` and pipelines that start with it. */
export type DataWithGaps = Data | readonly ArrayLike<number | null | undefined>[];

/** One example: its numbers, or a tensor whose `dims` are [columns] or [1, columns]. A series may also be its channels. */
export type Row = ArrayLike<number> | readonly ArrayLike<number>[] | Tensor | ShapedTensor | SparseData;

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** What `onProgress` is told. */
export interface Progress {
  /** What is being counted, such as "search" or "replicates". */
  readonly stage: string;
  /** Where in a nested fit, outermost first, such as ["fold 2", "replicate 7"]. */
  readonly path: readonly string[];
  /** How many are finished. */
  readonly done: number;
  /** How many there are at most. */
  readonly total: number;
  /** During a search, the best so far. */
  readonly bestFitness?: number;
}

/** The size of a picture, whose pixels a row holds line after line from the top. */
export interface ImageSize {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** 1, the default, for grey. 3 for red, green and blue side by side in each pixel. */
  readonly channels?: 1 | 3;
}

/** How a row holds a series. */
export interface SeriesOptions {
  /** By default 1, or as many as the rows are nested in. */
  readonly channels?: number;
  /** Whether the channels' values of one moment stand side by side, as in [x, y] points. By default one channel follows another. */
  readonly interleaved?: boolean;
  /**
   * Every row is resampled to this. By default rows of unequal length get their median length, and others stay as they
   * are. Resampling is linear, and averages values that fall together.
   */
  readonly length?: number;
}

/** What belongs to one call of `fit`, and not to the estimator. */
export interface RunOptions {
  /** Called on the calling thread as the fit goes on. */
  onProgress?: (progress: Progress) => void;
  /** Stops the fit, which lets the event loop turn about every 20 ms. It then rejects with the code ABORTED. */
  signal?: AbortSignal;
  /** A pool from `createWorkers`. */
  workers?: Workers;
  /** One id a row. Rows that share an id stay on one side of every inner split. */
  groups?: Labels;
  /** One name for each column. The model keeps them. */
  featureNames?: readonly string[];
  /** Says that each row is a picture of this size, line after line. */
  imageSize?: ImageSize;
  /** Says that each row is a series. Rows × channels × length, nested or as a tensor, says so too. */
  series?: SeriesOptions;
  /** Any JSON. The model keeps it. */
  metadata?: unknown;
}

/**
 * Holds options, and fits a separate model. One of your own works in pipelines, slices and comparisons, and is given X
 * as an ml-matrix `Matrix`.
 */
export interface Estimator<Model = object> {
  /** Learns from the rows and their labels, and resolves to a model that never changes. */
  fit(X: Data, y: Labels, run?: RunOptions): Promise<Model>;
  /** False declares that `fit` makes no use of y, which spares a pipeline from fitting the step again in folds. */
  readonly readsLabels?: boolean;
  /** True declares that y holds numbers to predict, and not classes. */
  readonly readsNumbers?: boolean;
}

/** A model that labels rows. */
export interface Classifier<L extends Label = Label> {
  /** Sorted. */
  readonly classes: readonly L[];
  /** A label for each row. */
  predict(X: Data): L[];
  /** One row for each row of X, one column for each of `classes`. */
  predictProba(X: Data): Matrix;
}

/** A model that predicts a number for each row. */
export interface Regressor {
  /** A number for each row. */
  predict(X: Data): number[];
  /** For each row, a range that holds its true number with the chance `coverage`. */
  predictInterval(X: Data, options?: IntervalOptions): Interval[];
}

/** The options of `predictInterval`. */
export interface IntervalOptions {
  /** The share of new rows whose true number should lie in their interval. Default 0.9. */
  coverage?: number;
}

/** The range in which a row's true number is expected. */
export interface Interval {
  /** Its lower end. */
  readonly low: number;
  /** Its upper end. */
  readonly high: number;
}

/** How common each class is: as in the training rows, all alike, or a share for each label. Shares need not sum to 1. */
export type Priors = "training" | "equal" | Readonly<Record<string, number>> | ReadonlyMap<Label, number>;

/** The options of `predictProba`. */
export interface ProbabilityOptions {
  /**
   * How common each class is among the rows that are asked about. Default "training", but "equal" for OnlineLDA, the
   * paper presets of DEFE and BEFE, and under `classWeight: "balanced"`. A share of 0 rules a class out.
   */
  priors?: Priors;
}

/** A row that is rejected, as belonging to no known class, gets null. A model refuses an option that it cannot obey. */
export interface PredictOptions extends ProbabilityOptions {
  /**
   * Rejects a row that is farther than this from the class it would get. Distances change their scale from one fit to
   * the next, so prefer `reject`.
   */
  maxDistance?: number;
  /**
   * Rejects rows so far from every class, or from the training rows' span, that this share of genuine rows goes too,
   * such as 0.1. AutoClassifier, DEFE, BEFE, ShrinkageLDA and OnlineLDA obey it, but not after the paper's search, with
   * one row a class, or with more `components` than the class means span.
   */
  reject?: number;
}

/** Options under which every row gets a label. */
export type OnlyPriors = ProbabilityOptions & { reject?: undefined; maxDistance?: undefined };

/** What a model makes of one row. */
export interface Classification<L extends Label = Label, Answer extends L | null = L> {
  /** What `predict` gives. */
  readonly label: Answer;
  /** That of `label` or, where the row was rejected, of the first in `ranking`. */
  readonly probability: number;
  /** Every class, the most probable first. */
  readonly ranking: {
    /** A class. */
    readonly label: L;
    /** Its probability. */
    readonly probability: number;
  }[];
}

/** A model that maps rows to features. */
export interface Transformer {
  /** The features, with one row for each row of X. */
  transform(X: Data): Matrix;
}

/** The fitness of one generation of a search. */
export interface Generation {
  /** That of its best individual. */
  readonly best: number;
  /** The mean over its individuals. */
  readonly mean: number;
}
