/**
 * Scores each column against the picks so far, from one term for each pick. A criterion is made from the columns'
 * relevances, I(column; class), and holds a running value for each column.
 */
export interface Criterion {
  /** "redundancy" is I(column; pick). "conditional" is I(column; class | pick). */
  readonly term: "redundancy" | "conditional";
  /** Whether a term can only lower a score. A column that is behind without its latest terms then never needs them. */
  readonly onlyFalls: boolean;
  /** Each column's score with this many picks, from the terms that it has so far. Higher is better. */
  scores(picks: number): Float64Array;
  /** Takes in a column's term for one pick, and gives its score as `scores` now would. */
  add(column: number, term: number, pick: number): number;
}
