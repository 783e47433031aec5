import type { Criterion } from "./criterion.js";

/** CMIM: the least of I(column; class) and of I(column; class | pick) over the picks (after Fleuret 2004). */
export class ConditionalMinimum implements Criterion {
  readonly term = "conditional";
  readonly onlyFalls = true;
  readonly #least: Float64Array;

  constructor(relevance: Float64Array) {
    this.#least = relevance.slice();
  }

  add(column: number, term: number): void {
    if (term < this.#least[column]) this.#least[column] = term;
  }

  score(column: number): number {
    return this.#least[column];
  }
}
