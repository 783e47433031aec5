import type { Criterion } from "./criterion.js";

/** Relevance less the mean redundancy (Peng, Long and Ding 2005). */
export class Difference implements Criterion {
  readonly term = "redundancy";
  readonly onlyFalls = true;
  readonly #relevance: Float64Array;
  readonly #redundancy: Float64Array;
  readonly #scores: Float64Array;
  /** 1 ÷ the number of picks. */
  #weight = 1;

  constructor(relevance: Float64Array) {
    this.#relevance = relevance;
    this.#redundancy = new Float64Array(relevance.length);
    this.#scores = new Float64Array(relevance.length);
  }

  scores(picks: number): Float64Array {
    const scores = this.#scores;
    this.#weight = 1 / picks;
    for (let column = 0; column < scores.length; column++) scores[column] = this.#score(column);
    return scores;
  }

  add(column: number, term: number): number {
    this.#redundancy[column] += term;
    return this.#score(column);
  }

  #score(column: number): number {
    return this.#relevance[column] - this.#redundancy[column] * this.#weight;
  }
}
