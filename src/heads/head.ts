import { type Dense, pickValues } from "../data/dense.js";
import { softmax } from "../kernels/math.js";
import { shiftRows } from "../linalg/rows.js";
import type { Saved } from "../saved/load.js";

/** From scores to probabilities: a class's odds are exp(inverseTemperature·(its score + its offset)). */
export interface Head {
  readonly inverseTemperature: number;
  /** One for each class. They hold the model's usual priors, and what makes up for the noise in a small class. */
  readonly offsets: Float64Array;
}

/** The scores (rows × classes) with each class's offset added. The largest in a row is the most probable class's. */
export function withOffsets(scores: Dense, offsets: Float64Array): Dense {
  const negated = offsets.map((offset) => -offset);
  return shiftRows(scores, () => negated);
}

/** Rows × classes, as the scores are. */
export function applyHead(scores: Dense, { inverseTemperature, offsets }: Head): Dense {
  return softmax(withOffsets(scores, offsets), inverseTemperature);
}

/** The head for other classes. `sources` gives, for each of them, the class of this head whose offset it takes. */
export function headAfter({ inverseTemperature, offsets }: Head, sources: Int32Array): Head {
  return { inverseTemperature, offsets: pickValues(offsets, sources) };
}

/** Offsets of null stand for zeros. */
export function loadHead(saved: Saved, classCount: number): Head {
  return {
    inverseTemperature: saved.field("inverseTemperature").number(Number.MIN_VALUE),
    offsets: saved.field("offsets").optional((field) => field.floats(classCount)) ?? new Float64Array(classCount),
  };
}

/** Probabilities (rows × classes) less 1 at each row's true class, in place. Their squares sum to the Brier score. */
export function errorsOf(probabilities: Dense, truth: Int32Array): Dense {
  for (let row = 0; row < truth.length; row++) probabilities.values[row * probabilities.columns + truth[row]]--;
  return probabilities;
}
