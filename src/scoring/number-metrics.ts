import { sum } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import { centred, checkNumbers, rootMeanSquare } from "../data/measured.js";
import { requireSameLength } from "./splits.js";

/** The root mean square error, in the units of the numbers. Lower is better. */
export function rmse(truth: ArrayLike<number>, predictions: ArrayLike<number>): number {
  return rootMeanSquare(predictionErrors(truth, predictions));
}

/** The mean absolute error. Lower is better. */
export function mae(truth: ArrayLike<number>, predictions: ArrayLike<number>): number {
  return sum(predictionErrors(truth, predictions).map(Math.abs)) / truth.length;
}

/** The share of the truth's variance that the predictions explain: 1 at best, 0 for the truth's own mean, and negative for worse. */
export function r2(truth: ArrayLike<number>, predictions: ArrayLike<number>): number {
  const error = rmse(truth, predictions);
  const values = Float64Array.from(truth);
  if (values.every((value) => value === values[0])) {
    throw new EvofeatError(
      "INVALID_LABELS",
      `truth is ${truth[0]} in every row, so it has no variance for r2 to explain. Use rmse.`,
    );
  }
  const ratio = error / rootMeanSquare(centred(values));
  return 1 - ratio * ratio;
}

/** Each prediction less its truth, once both are checked. */
export function predictionErrors(truth: ArrayLike<unknown>, predictions: ArrayLike<unknown>): Float64Array {
  const [known, found] = [checkNumbers(truth, undefined, "truth"), checkNumbers(predictions, undefined, "predictions")];
  if (known.length === 0) throw new EvofeatError("INVALID_LABELS", "truth is empty. Pass at least one number.");
  requireSameLength("predictions", found.length, "truth", known.length);
  return found.map((value, row) => value - known[row]);
}
