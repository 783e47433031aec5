/**
 * Scores each column against the picks so far, from one term for each pick. A criterion is made from the columns'
 * relevances, I(column; class), and holds a running value for each column.
 */
export interface Criterion {
  /** "redundancy" is I(column; pick). "conditional" is I(column; class | pick). */
  readonly term: "redundancy" | "conditional";
  /** Whether a term can only lower a score. A column that is behind without its latest terms then never needs them. */
  readonly onlyFalls: boolean;
  /** Takes in a column's term for one pick. */
  add(column: number, term: number, pick: number): void;
  /** A column's score from the terms that it has so far. Higher is better, and a larger `picks` never lowers it. */
  score(column: number, picks: number): number;
}
