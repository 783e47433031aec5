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

  scores(): Float64Array {
    return this.#total;
  }

  add(column: number, term: number, pick: number): number {
    this.#total[column] += this.#relevance[pick] + term;
    return this.#total[column];
  }
}
