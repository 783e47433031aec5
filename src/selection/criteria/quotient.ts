import type { Criterion } from "./criterion.js";

/** Keeps the quotient finite. The published results use this value. */
const LEAST_REDUNDANCY = 0.0001;

/** Relevance over the mean redundancy (Ding and Peng 2005). */
export class Quotient implements Criterion {
  readonly term = "redundancy";
  readonly onlyFalls = true;
  readonly #relevance: Float64Array;
  readonly #redundancy: Float64Array;

  constructor(relevance: Float64Array) {
    this.#relevance = relevance;
    this.#redundancy = new Float64Array(relevance.length);
  }

  add(column: number, term: number): void {
    this.#redundancy[column] += term;
  }

  score(column: number, picks: number): number {
    return this.#relevance[column] / (this.#redundancy[column] * (1 / picks) + LEAST_REDUNDANCY);
  }
}
