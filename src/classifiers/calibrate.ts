import { argmax, type Dense } from "../core/dense.js";
import { rowsByClass } from "../core/labels.js";
import { brierScores } from "../kernels/prototypes.js";

const LEAST_SHARPNESS = 1 / 16;
/** Up to a sharpness of 64. More would only reward luck where no held-out row is wrong. */
const DOUBLINGS = 11;

export interface Calibration {
  readonly sharpness: number;
  /** The mean Brier score at that sharpness: 0 is perfect. */
  readonly brier: number;
}

/**
 * The sharpness, in half octaves, at which softmax(sharpness · scores) best foretells the rows' classes. The scores
 * are of held-out rows, and in units of the prototypes' mean squared length.
 */
export function calibrate(scores: Dense, classOf: Int32Array): Calibration {
  const tried = [
    { first: LEAST_SHARPNESS, doublings: DOUBLINGS },
    { first: LEAST_SHARPNESS * Math.SQRT2, doublings: DOUBLINGS - 1 },
  ].flatMap(({ first, doublings }) =>
    Array.from(brierScores(scores, classOf, first, doublings), (brier, t) => ({ sharpness: first * (1 << t), brier })),
  );
  return tried[argmax(tried.map(({ brier }) => -brier))];
}

/** All rows, or of a longer table about `most`: an even spread of each class, in proportion, and three at the least. */
export function evenSample(classOf: Int32Array, classCount: number, most: number): Int32Array {
  const sample = rowsByClass(classOf, classCount).flatMap((rows) => {
    const count = Math.min(rows.length, Math.max(3, Math.ceil((most * rows.length) / classOf.length)));
    return Array.from({ length: count }, (_, at) => rows[Math.floor((at * rows.length) / count)]);
  });
  return Int32Array.from(sample).sort();
}
