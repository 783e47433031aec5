import { RedundancyCriterion } from "./redundancy.js";

/** Relevance less the mean redundancy (Peng, Long and Ding 2005). */
export class Difference extends RedundancyCriterion {
  score(column: number, picks: number): number {
    return this.relevance[column] - this.redundancy[column] * (1 / picks);
  }
}
