import { type Dense, zeros } from "../data/dense.js";
import { oneOf } from "../data/options.js";
import { softmax } from "../kernels/math.js";
import { type Distance, prototypeDistances } from "../kernels/prototypes/distances.js";
import { argmaxOfRows, scaleEachRow, squaredLengths } from "../linalg/rows.js";
import type { Saved } from "../saved/load.js";
import { type Head, headAfter, loadHead } from "./head.js";

/** How features are judged against prototypes. */
export interface NearestRule {
  readonly distance: Distance;
  readonly head: Head;
}

/** What a model makes of some rows. */
export interface Verdict {
  /** Rows × classes, as are the probabilities. */
  readonly distances: Dense;
  /** Each row's class, as an index. */
  readonly winners: Int32Array;
  probabilities(): Dense;
}

/**
 * Eq. 16, for rows × features against classes × features. A class's score is −d²/2 by Euclidean distance, and −‖x‖·d
 * by cosine.
 */
export function judgeNearest(features: Dense, prototypes: Dense, { distance, head }: NearestRule): Verdict {
  const distances = prototypeDistances(features, prototypes, distance);
  const { rows, columns, values } = distances;
  const lengths = distance === "cosine" ? squaredLengths(features).map(Math.sqrt) : null;
  const scores = zeros(rows, columns);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++, at++)
      scores.values[at] = head.offsets[j] - values[at] * (lengths === null ? values[at] / 2 : lengths[i]);
  }
  return { distances, winners: argmaxOfRows(scores), probabilities: () => softmax(scores, head.inverseTemperature) };
}

/** Classes × features: the change in each class's log odds for one unit of each feature. */
export function classSlopes(prototypes: Dense, { distance, head }: NearestRule): Dense {
  const lengths = squaredLengths(prototypes).map((squared) => (distance === "cosine" && Math.sqrt(squared)) || 1);
  return scaleEachRow(prototypes, (index) => head.inverseTemperature / lengths[index]);
}

export function loadRule(saved: Saved, classCount: number): NearestRule {
  return {
    distance: saved.field("distance").matching(oneOf("euclidean", "cosine")),
    head: loadHead(saved.field("head"), classCount),
  };
}

/** The rule for other classes, as `headAfter` gives its head. */
export function ruleAfter({ distance, head }: NearestRule, sources: Int32Array): NearestRule {
  return { distance, head: headAfter(head, sources) };
}
