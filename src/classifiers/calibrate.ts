import { argmax, type Dense, range } from "../core/dense.js";
import { rowsByClass } from "../core/labels.js";
import { brierScores } from "../kernels/prototypes.js";

const LEAST_SHARPNESS = 1 / 16;
/** Up to a sharpness of 64. More would only reward luck where no held-out row is wrong. */
const DOUBLINGS = 11;
const MOST_ROWS = 4000;
const MOST_SCORES = 500_000;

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

/** The rows to calibrate on: all, or of a long table an even spread over its classes, in their proportions. */
export function calibrationRows(classOf: Int32Array, classCount: number): Int32Array {
  const most = Math.min(MOST_ROWS, Math.ceil(MOST_SCORES / classCount));
  if (classOf.length <= most) return range(classOf.length);
  const byClass = rowsByClass(classOf, classCount).flat();
  return range(most).map((at) => byClass[Math.floor((at * classOf.length) / most)]);
}
