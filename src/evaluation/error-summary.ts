import { sum } from "../data/dense.js";
import type { Interval, Label } from "../data/interfaces.js";
import { mae, predictionErrors, r2, rmse } from "../scoring/number-metrics.js";
import { meanAndDeviation } from "./significance.js";

/** How near some predictions came, in the figures that a calibration is reported by. */
export interface ErrorSummary {
  readonly rmse: number;
  readonly mae: number;
  /** The mean of the predictions less the truth. */
  readonly bias: number;
  /** Null where the truth does not vary. */
  readonly r2: number | null;
  /** The ratio of performance to deviation: the truth's sample deviation over the RMSE. Null where either is 0. */
  readonly rpd: number | null;
  /** The share of the rows whose truth lay in their interval. Null where they have none. */
  readonly coverage: number | null;
}

export interface NumberAnswers {
  readonly truth: readonly Label[];
  readonly predictions: readonly Label[];
  readonly intervals: readonly Interval[] | null;
}

/** Over the answers of some splits together. */
export function summarizeErrors(splits: readonly NumberAnswers[]): ErrorSummary {
  const [truth, predictions] = (["truth", "predictions"] as const).map((side) =>
    splits.flatMap((split) => split[side] as number[]),
  );
  const intervals = splits.flatMap((split) => split.intervals ?? []);
  const error = rmse(truth, predictions);
  const varies = truth.some((value) => value !== truth[0]);
  const held = intervals.filter(({ low, high }, at) => low <= truth[at] && truth[at] <= high);
  return {
    rmse: error,
    mae: mae(truth, predictions),
    bias: sum(predictionErrors(truth, predictions)) / truth.length,
    r2: varies ? r2(truth, predictions) : null,
    rpd: varies && error > 0 ? meanAndDeviation(truth).deviation / error : null,
    coverage: intervals.length === truth.length ? held.length / truth.length : null,
  };
}
