import type { Criterion } from "./criterion.js";

/** What the criteria share that set a column's relevance against its mean redundancy with the picks. */
export abstract class RedundancyCriterion implements Criterion {
  readonly term = "redundancy";
  readonly onlyFalls = true;
  protected readonly relevance: Float64Array;
  /** Each column's summed I(column; pick). */
  protected readonly redundancy: Float64Array;

  constructor(relevance: Float64Array) {
    this.relevance = relevance;
    this.redundancy = new Float64Array(relevance.length);
  }

  add(column: number, term: number): void {
    this.redundancy[column] += term;
  }

  abstract score(column: number, picks: number): number;
}
