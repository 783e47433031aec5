import { argmax, type Dense, rowOf, tabulate } from "../data/dense.js";
import { oneOf } from "../data/options.js";
import { softmax } from "../kernels/math.js";
import { type Distance, prototypeDistances } from "../kernels/prototypes/distances.js";
import { scaleEachRow, squaredLengths } from "../linalg/rows.js";
import type { Saved } from "../saved/load.js";
import type { State } from "../saved/save.js";

/** How features are judged against prototypes. */
export interface NearestRule {
  readonly distance: Distance;
  /** β of the softmax. A saved model calls it `sharpness`. */
  readonly inverseTemperature: number;
  /** Added to each class's score, to make up for the noise in a small class's mean. Absent where classes are equal in size. */
  readonly offsets?: Float64Array;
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
 * by cosine, plus its offset. Its odds are exp(β·score).
 */
export function judgeNearest(
  features: Dense,
  prototypes: Dense,
  { distance, inverseTemperature, offsets }: NearestRule,
): Verdict {
  const distances = prototypeDistances(features, prototypes, distance);
  const { rows, columns, values } = distances;
  const score = (): Dense => {
    const lengths = distance === "cosine" ? squaredLengths(features).map(Math.sqrt) : null;
    return tabulate(rows, columns, (i, j) => {
      const value = values[i * columns + j];
      return -value * (lengths === null ? value / 2 : lengths[i]) + (offsets?.[j] ?? 0);
    });
  };
  const merits = offsets === undefined ? { ...distances, values: values.map((value) => -value) } : score();
  const winners = new Int32Array(rows).map((_, row) => argmax(rowOf(merits, row)));
  return { distances, winners, probabilities: () => softmax(score(), inverseTemperature) };
}

/** Classes × features: the change in each class's log odds for one unit of each feature. */
export function classSlopes(prototypes: Dense, { distance, inverseTemperature }: NearestRule): Dense {
  const lengths = squaredLengths(prototypes).map((squared) => (distance === "cosine" && Math.sqrt(squared)) || 1);
  return scaleEachRow(prototypes, (index) => inverseTemperature / lengths[index]);
}

/** The rule for other classes. `sources` gives each one's old index, or −1 for a new prototype, which gets no offset. */
export function ruleAfter(rule: NearestRule, sources: readonly number[]): NearestRule {
  const { offsets } = rule;
  return offsets === undefined ? rule : { ...rule, offsets: Float64Array.from(sources, (old) => offsets[old] ?? 0) };
}

export function saveRule({ distance, inverseTemperature, offsets }: NearestRule): State {
  return { distance, sharpness: inverseTemperature, offsets };
}

export function loadRule(saved: Saved, classCount: number): NearestRule {
  return {
    distance: saved.field("distance").matching(oneOf("euclidean", "cosine")),
    inverseTemperature: saved.field("sharpness").number(Number.MIN_VALUE),
    offsets: saved.field("offsets").added((offsets) => offsets.floats(classCount)),
  };
}
