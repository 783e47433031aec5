import type { Matrix } from "ml-matrix";
import type { Workers } from "./pool.js";

export type Label = string | number | boolean;

/** One label a row: an array or a typed array. */
export type Labels<L extends Label = Label> = ArrayLike<L>;

/** Rows × columns in one row-major typed array. */
export interface FlatData {
  readonly rows: number;
  readonly columns: number;
  readonly values: ArrayLike<number>;
}

/** What evofeat reads of an ml-matrix matrix. */
export interface MatrixLike {
  readonly rows: number;
  readonly columns: number;
  getRow(index: number): number[];
}

/** A table with one row an example. It is never modified. */
export type Data = readonly ArrayLike<number>[] | FlatData | MatrixLike;

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

export interface Progress {
  /** What is being counted, such as "search" or "replicates". */
  readonly stage: string;
  /** Where in a nested fit, outermost first, such as ["fold 2", "replicate 7"]. */
  readonly path: readonly string[];
  readonly done: number;
  readonly total: number;
  readonly bestFitness?: number;
}

export interface ImageSize {
  readonly width: number;
  readonly height: number;
}

/** What belongs to one call of `fit`, and not to the estimator. */
export interface RunOptions {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
  /** A pool from `createWorkers`. */
  workers?: Workers;
  /** One id a row. Rows that share an id stay on one side of every inner split. */
  groups?: Labels;
  featureNames?: readonly string[];
  /** Says that each row is a picture of this size, line after line. */
  imageSize?: ImageSize;
  /** Any JSON. The model keeps it. */
  metadata?: unknown;
}

/** Holds options, and fits a separate model. */
export interface Estimator<Model = object> {
  fit(X: Data, y: Labels, run?: RunOptions): Promise<Model>;
}

/** A model that labels rows. */
export interface Classifier<L extends Label = Label> {
  /** Sorted. */
  readonly classes: readonly L[];
  predict(X: Data): L[];
  /** One row for each row of X, one column for each of `classes`. */
  predictProba(X: Data): Matrix;
}

/** A model that maps rows to features. */
export interface Transformer {
  transform(X: Data): Matrix;
}

/** The fitness of one generation of a search. */
export interface Generation {
  readonly best: number;
  readonly mean: number;
}
