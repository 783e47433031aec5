import { argmax, type Dense, rowOf, sum, tabulate } from "../core/dense.js";
import type { Saved } from "../core/load.js";
import { oneOf } from "../core/options.js";
import { softmax } from "../kernels/math.js";
import { type Distance, prototypeDistances } from "../kernels/prototypes.js";

/** How features are judged against prototypes. It holds for any prototypes, so classes can come and go. */
export interface NearestRule {
  readonly distance: Distance;
  /** The inverse of the softmax's temperature. */
  readonly sharpness: number;
}

/** What a model makes of some rows. */
export interface Verdict {
  /** One column a class. */
  readonly distances: Dense;
  /** Each row's class, as an index. */
  readonly winners: Int32Array;
  probabilities(): Dense;
}

/** Eq. 16. The odds are exp(−sharpness·d²/2) by Euclidean distance, and exp(−sharpness·‖x‖·d) by cosine. */
export function judgeNearest(features: Dense, prototypes: Dense, { distance, sharpness }: NearestRule): Verdict {
  const distances = prototypeDistances(features, prototypes, distance);
  const { rows, columns, values } = distances;
  const winners = new Int32Array(rows).map((_, row) => argmax(rowOf(distances, row).map((value) => -value)));
  const probabilities = (): Dense => {
    const lengths = distance === "cosine" ? squaredLengths(features).map(Math.sqrt) : null;
    const scores = tabulate(rows, columns, (i, j) => {
      const value = values[i * columns + j];
      return -value * (lengths === null ? value / 2 : lengths[i]);
    });
    return softmax(scores, sharpness);
  };
  return { distances, winners, probabilities };
}

/** The rule for these prototypes, from one whose sharpness is in units of their mean squared length. */
export function ruleFor(means: Dense, { distance, sharpness }: NearestRule): NearestRule {
  const unit = sum(squaredLengths(means)) / means.rows;
  const scaled = sharpness / (distance === "cosine" ? Math.sqrt(unit) : unit);
  return { distance, sharpness: Number.isFinite(scaled) ? scaled : 1 };
}

export function squaredLengths({ rows, columns, values }: Dense): Float64Array {
  const lengths = new Float64Array(rows);
  for (let i = 0, at = 0; i < rows; i++) for (let j = 0; j < columns; j++, at++) lengths[i] += values[at] * values[at];
  return lengths;
}

export function loadRule(saved: Saved): NearestRule {
  return {
    distance: saved.field("distance").matching(oneOf("euclidean", "cosine")),
    sharpness: saved.field("sharpness").number(Number.MIN_VALUE),
  };
}
