import type { Criterion } from "./criterion.js";

/** JMI: the sum over the picks of I(column, pick; class) (Yang and Moody 1999). */
export class JointInformation implements Criterion {
  readonly term = "conditional";
  readonly onlyFalls = false;
  readonly #relevance: Float64Array;
  readonly #total: Float64Array;

  constructor(relevance: Float64Array) {
    this.#relevance = relevance;
    this.#total = new Float64Array(relevance.length);
  }

  add(column: number, term: number, pick: number): void {
    this.#total[column] += this.#relevance[pick] + term;
  }

  score(column: number): number {
    return this.#total[column];
  }
}
