import type { Dense } from "../core/dense.js";
import { argmax, tabulate } from "../core/dense.js";
import { softmax } from "../kernels/math.js";

/** One two-class machine for each class against the rest, or with two classes just the second's. */
export interface Machines {
  /** One row a machine, one column a training row. */
  readonly coefficients: Dense;
  readonly biases: Float64Array;
  readonly slopes: Float64Array;
  readonly offsets: Float64Array;
}

export function machineCount(classCount: number): number {
  return classCount === 2 ? 1 : classCount;
}

/** The class that one row's decisions choose. */
export function winnerOf(decisions: Float64Array): number {
  return decisions.length === 1 ? Number(decisions[0] > 0) : argmax(decisions);
}

/** One row for each log-odds: the probability against, then the probability for. Neither underflows to 0. */
export function logistic(logOdds: Float64Array): Dense {
  return softmax(tabulate(logOdds.length, 2, (row, side) => side * Math.max(-700, Math.min(700, logOdds[row]))));
}
