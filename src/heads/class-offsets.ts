// The mean of n rows is off by tr(Σ)/n in squared distance. In wide data that swamps the signal, so a small class is
// never the nearest (Aoshima and Yata, 2014). An offset on each class's score, in proportion to 1/n, makes up for it.
import { type Dense, sum } from "../data/dense.js";
import { countClasses } from "../data/labels.js";
import { log } from "../kernels/math.js";
import { shiftRows } from "../linalg/rows.js";
import { type Calibration, calibrate } from "./calibrate.js";

/** A class with under a quarter of the largest one's rows is rare, and finding it matters more than accuracy. */
const RARE = 4;

export interface ClassCalibration extends Calibration {
  /** To be added to each class's score. Null where there is nothing to make up for. */
  readonly offsets: Float64Array | null;
}

/**
 * The offsets a·(1/n_j − 1/n_max) that best put the boundary of each two classes midway between their mean scores.
 * `scores` (rows × classes) are of held-out rows, in units of the prototypes' mean squared length, and `counts` are
 * the classes' rows in the whole table. The noise cannot exceed that length, which bounds a.
 */
export function classOffsets(scores: Dense, classOf: Int32Array, counts: Int32Array): Float64Array | null {
  const classCount = counts.length;
  const largest = counts.reduce((a, b) => Math.max(a, b));
  if (counts.every((count) => count === largest)) return null;
  const noise = Float64Array.from(counts, (count) => 1 / count - 1 / largest);
  const held = countClasses(classOf, classCount);
  const means = new Float64Array(classCount * classCount);
  for (let row = 0; row < classOf.length; row++) {
    const own = classOf[row];
    for (let j = 0; j < classCount; j++) means[own * classCount + j] += scores.values[row * classCount + j] / held[own];
  }
  const lead = (own: number, other: number): number => means[own * classCount + own] - means[own * classCount + other];
  // A class of one row cannot be held out, so it gets its offset from what the others show.
  const isJudged = (own: number): boolean => held[own] > 0 && counts[own] > 1;
  let [products, squares] = [0, 0];
  for (let i = 0; i < classCount; i++) {
    for (let j = 0; j < i; j++) {
      if (!isJudged(i) || !isJudged(j)) continue;
      products += ((noise[i] - noise[j]) * (lead(j, i) - lead(i, j))) / 2;
      squares += (noise[i] - noise[j]) * (noise[i] - noise[j]);
    }
  }
  const meanInverse = sum(noise) / classCount + 1 / largest;
  const slope = Math.min(products / squares, classCount / (classCount - 1) / meanInverse / 2);
  return slope > 0 ? noise.map((value) => slope * value) : null;
}

/** The scores (rows × classes) with each class's offset added. */
export function withOffsets(scores: Dense, offsets: Float64Array | null): Dense {
  if (offsets === null) return scores;
  const negated = offsets.map((offset) => -offset);
  return shiftRows(scores, () => negated);
}

/**
 * The temperature that suits the scores with their offsets, and the offsets to use. Some bias towards the larger class
 * acts as a prior and raises accuracy, so odds of the classes' sizes are left in place, up to 2 to 1. From there
 * they fall again, to even odds for a rare class.
 * With null `counts` there are no offsets.
 */
export function calibrateClasses(scores: Dense, classOf: Int32Array, counts: Int32Array | null): ClassCalibration {
  const even = counts && classOffsets(scores, classOf, counts);
  const calibration = calibrate(withOffsets(scores, even), classOf);
  if (counts === null || even === null) return { ...calibration, offsets: null };
  const largest = counts.reduce((a, b) => Math.max(a, b));
  const lean = (own: number): number => {
    const ratio = largest / counts[own];
    return log(Math.max(1, Math.min(ratio, RARE / ratio))) / calibration.inverseTemperature;
  };
  return { ...calibration, offsets: even.map((offset, own) => Math.max(0, offset - lean(own))) };
}
