// The head of a regressor: from a prediction to an interval, by the errors that held-out rows had.

import { argmax, sum } from "../data/dense.js";
import type { Interval, IntervalOptions } from "../data/interfaces.js";
import type { Measured } from "../data/measured.js";
import { checkOptions, type Rule } from "../data/options.js";
import { log } from "../kernels/math.js";
import type { Saved } from "../saved/load.js";
import { evenQuantiles, rejectLimit } from "./rejection.js";

const DEFAULT_COVERAGE = 0.9;

export interface IntervalHead {
  /** The sizes of held-out errors, ascending. */
  readonly errors: Float64Array;
  /** The least and the greatest training target. */
  readonly low: number;
  readonly high: number;
}

const coverage: Rule = {
  expected: "a share between 0 and 1, such as 0.9",
  accepts: (value) => typeof value === "number" && value > 0 && value < 1,
};

export function fitIntervals(errors: Float64Array, { values }: Measured): IntervalHead {
  return {
    errors: evenQuantiles(errors.map(Math.abs)),
    low: values.reduce((a, b) => Math.min(a, b)),
    high: values[argmax(values)],
  };
}

/**
 * The size of error that a new row exceeds with probability `rate`. Of n errors, the largest is exceeded once in n + 1
 * times. Rarer ones are taken to fall off exponentially, which is slower than normal errors do.
 */
export function reachAt({ errors }: IntervalHead, rate: number): number {
  const rarity = 1 / (rate * (errors.length + 1));
  return rejectLimit(errors, rate) + (rarity > 1 ? (log(rarity) * sum(errors)) / errors.length : 0);
}

/** A row with no prediction has no interval. */
export function intervalsAround<Answer extends number | null>(
  predict: () => Answer[],
  head: IntervalHead,
  options: IntervalOptions | undefined,
): (Interval | Extract<Answer, null>)[] {
  const reach = reachAt(
    head,
    1 - (checkOptions("predictInterval", options, { coverage }).coverage ?? DEFAULT_COVERAGE),
  );
  return predict().map((value) =>
    value === null ? (value as Extract<Answer, null>) : { low: value - reach, high: value + reach },
  );
}

/** For each prediction, whether its whole interval at this rate of error lies outside the training targets' range. */
export function areOutsideRange(predictions: readonly (number | null)[], head: IntervalHead, rate: number): boolean[] {
  const reach = rate === 1 ? 0 : reachAt(head, rate);
  return predictions.map((value) => value !== null && (value + reach < head.low || value - reach > head.high));
}

export function loadIntervals(saved: Saved): IntervalHead {
  const errors = saved.field("errors").floats();
  saved
    .field("errors")
    .require(
      errors.length > 0 && errors.every((error, at) => error >= (errors[at - 1] ?? 0)),
      "sizes in ascending order",
    );
  return { errors, low: saved.field("low").number(), high: saved.field("high").number() };
}
