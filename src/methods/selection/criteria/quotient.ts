import { RedundancyCriterion } from "./redundancy.js";

/** Keeps the quotient finite. The published results use this value. */
const LEAST_REDUNDANCY = 0.0001;

/** Relevance over the mean redundancy (Ding and Peng 2005). */
export class Quotient extends RedundancyCriterion {
  score(column: number, picks: number): number {
    return this.relevance[column] / (this.redundancy[column] * (1 / picks) + LEAST_REDUNDANCY);
  }
}
