import { argmax, type Dense, evenlySpaced } from "../data/dense.js";
import { pick, rowsByClass } from "../data/labels.js";
import { brierScores } from "../kernels/prototypes/distances.js";

/** From 2⁻¹⁴, for class means that nearly coincide, to 2¹⁶, for two close classes among far ones. */
const LEAST_INVERSE_TEMPERATURE = 1 / 16_384;
const DOUBLINGS = 31;
/**
 * A penalty on each doubling of the inverse temperature. Where no held-out row is wrong, the Brier score alone would
 * raise it without end; with the penalty, the candidate with the wider margin wins.
 */
const COST_OF_DOUBLING = 5e-4;

const MOST_SCORES = 100_000;

export interface Calibration {
  readonly inverseTemperature: number;
  /** The mean Brier score at that inverse temperature, plus the cost of its doublings. Lower is better. */
  readonly brier: number;
}

/**
 * The inverse temperature, in half octaves, at which softmax(β · scores) best predicts the rows' classes. The scores
 * (rows × classes) are of held-out rows, and in units of the prototypes' mean squared length.
 */
export function calibrate(scores: Dense, classOf: Int32Array): Calibration {
  const tryFrom = (first: number, octave: number, doublings: number): Calibration[] =>
    Array.from(brierScores(scores, classOf, first, doublings), (brier, t) => ({
      inverseTemperature: first * (1 << t),
      brier: brier + COST_OF_DOUBLING * (octave + t),
    }));
  const bestOf = (tried: Calibration[]): number => argmax(tried.map(({ brier }) => -brier));
  const coarse = tryFrom(LEAST_INVERSE_TEMPERATURE, 0, DOUBLINGS);
  const octave = bestOf(coarse);
  const fine = [coarse[octave], ...tryFrom(coarse[octave].inverseTemperature * Math.SQRT1_2, octave - 0.5, 2)];
  return fine[bestOf(fine)];
}

/** An evenly spaced subset of the rows, so that rows × classes stays small enough to calibrate quickly. */
export function thin(rows: Int32Array, classCount: number): Int32Array {
  return pick(rows, evenlySpaced(rows.length, Math.ceil(MOST_SCORES / classCount)));
}

/** All rows, or of a longer table about `most`: an even spread of each class, in proportion, and three at the least. */
export function evenSample(classOf: Int32Array, classCount: number, most: number): Int32Array {
  const sample = rowsByClass(classOf, classCount).flatMap((rows) => {
    const count = Math.max(3, Math.ceil((most * rows.length) / classOf.length));
    return Array.from(evenlySpaced(rows.length, count), (at) => rows[at]);
  });
  return Int32Array.from(sample).sort();
}
