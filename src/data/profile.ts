import type { Dense } from "./dense.js";

/** The least and the greatest value of each of some columns. */
export interface Ranges {
  readonly low: Float64Array;
  readonly high: Float64Array;
}

/** How one row differs from the columns' ranges. */
export interface Departure {
  /** How far its farthest cell lies below its column's range, and above it, in widths of that range. */
  readonly below: number;
  readonly above: number;
  /** The shares of its cells that are outside their range, far outside it, negative and missing. */
  readonly outside: number;
  readonly far: number;
  readonly negative: number;
  readonly missing: number;
  /** The deviation of its cells. */
  readonly spread: number;
  /** One less the correlation of its cells with the middles of their ranges: 0 for the same shape, 2 for upside down. */
  readonly shape: number;
}

/** What a classifier remembers of its training rows, so that it can tell rows that are unlike them. */
export interface Profile extends Ranges {
  /** The input columns that the ranges are of. Null stands for all. */
  readonly columns: Int32Array | null;
  /** How far training rows depart from the ranges of other training rows: the most, but for a single cell's reach. */
  readonly usual: Departure;
  readonly leastSpread: number;
  /** Absent where the model takes every row as it comes. */
  readonly guard?: Guard;
  readonly span?: Span;
}

/** What stands in for a wild cell. */
export interface Guard {
  /** Each column's mean. */
  readonly centre: Float64Array;
  /** Whether a cell's neighbours tell what it should be, as in a curve. */
  readonly isOrdered: boolean;
}

/** The main directions in which the training rows vary about the guard's centre. */
export interface Span {
  /** Directions × the columns that are read, orthonormal. Null where the rows are too few to show any. */
  readonly axes: Dense | null;
  /** The greatest distance from their span that training rows lead one to expect. */
  readonly farthest: number;
  /** For a regressor, the distances of rows that had no part in the axes, ascending. They set the limit of `reject`. */
  readonly distances?: Float64Array;
}

/** Junk shows in any part of a row, so of a wider one only this many evenly spaced columns are read. */
export const SPAN_COLUMNS = 256;
