/** What a classifier remembers of its training rows, so that it can tell rows that are unlike them. */
export interface Profile {
  /** The input columns that it covers. */
  readonly columns: Int32Array;
  /** The least and the greatest training value of each. */
  readonly low: Float64Array;
  readonly high: Float64Array;
}
