import type { Dense } from "../../data/dense.js";
import { log, softmax } from "../../kernels/math.js";

/** A probability that underflowed to 0 is taken for this, so that it can rise again. */
const LEAST_PROBABILITY = 1e-300;

export function logsOf(probabilities: Dense): Dense {
  return { ...probabilities, values: probabilities.values.map((share) => log(Math.max(share, LEAST_PROBABILITY))) };
}

/** Raises probabilities (rows × classes) to a power, and scales each row to sum to 1. Their order is kept. */
export function temper(probabilities: Dense, inverseTemperature: number): Dense {
  return softmax(logsOf(probabilities), inverseTemperature);
}
