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
  /** The greatest departures of training rows from the ranges of other training rows. */
  readonly usual: Departure;
  readonly leastSpread: number;
}
