import { argmax, type Dense, rowOf, sum, tabulate } from "../core/dense.js";
import type { Saved } from "../core/load.js";
import { oneOf } from "../core/options.js";
import type { State } from "../core/save.js";
import { softmax } from "../kernels/math.js";
import { type Distance, prototypeDistances } from "../kernels/prototypes.js";
import { squaredLengths } from "../linalg/rows.js";

/** How features are judged against prototypes. It holds for any prototypes, so classes can come and go. */
export interface NearestRule {
  readonly distance: Distance;
  /** β of the softmax. A saved model calls it `sharpness`. */
  readonly inverseTemperature: number;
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
 * Eq. 16, for rows × features against classes × features. The odds are exp(−β·d²/2) by Euclidean distance, and
 * exp(−β·‖x‖·d) by cosine.
 */
export function judgeNearest(
  features: Dense,
  prototypes: Dense,
  { distance, inverseTemperature }: NearestRule,
): Verdict {
  const distances = prototypeDistances(features, prototypes, distance);
  const { rows, columns, values } = distances;
  const winners = new Int32Array(rows).map((_, row) => argmax(rowOf(distances, row).map((value) => -value)));
  const probabilities = (): Dense => {
    const lengths = distance === "cosine" ? squaredLengths(features).map(Math.sqrt) : null;
    const scores = tabulate(rows, columns, (i, j) => {
      const value = values[i * columns + j];
      return -value * (lengths === null ? value / 2 : lengths[i]);
    });
    return softmax(scores, inverseTemperature);
  };
  return { distances, winners, probabilities };
}

/** The rule for these prototypes, from one whose inverse temperature is in units of their mean squared length. */
export function ruleFor(means: Dense, { distance, inverseTemperature }: NearestRule): NearestRule {
  const unit = sum(squaredLengths(means)) / means.rows;
  const scaled = inverseTemperature / (distance === "cosine" ? Math.sqrt(unit) : unit);
  return { distance, inverseTemperature: Number.isFinite(scaled) ? scaled : 1 };
}

export function saveRule({ distance, inverseTemperature }: NearestRule): State {
  return { distance, sharpness: inverseTemperature };
}

export function loadRule(saved: Saved): NearestRule {
  return {
    distance: saved.field("distance").matching(oneOf("euclidean", "cosine")),
    inverseTemperature: saved.field("sharpness").number(Number.MIN_VALUE),
  };
}
