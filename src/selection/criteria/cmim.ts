import type { Criterion } from "./criterion.js";

/** CMIM: the least of I(column; class) and of I(column; class | pick) over the picks (after Fleuret 2004). */
export class ConditionalMinimum implements Criterion {
  readonly term = "conditional";
  readonly onlyFalls = true;
  readonly #least: Float64Array;

  constructor(relevance: Float64Array) {
    this.#least = relevance.slice();
  }

  scores(): Float64Array {
    return this.#least;
  }

  add(column: number, term: number): number {
    if (term < this.#least[column]) this.#least[column] = term;
    return this.#least[column];
  }
}
