import { log } from "../kernels/math.js";
import { logistic } from "../models/machines.js";

/** A slope is never less, so that probabilities rank rows as their decisions do. */
const LEAST_SLOPE = 1e-3;
const MOST_NEWTON_STEPS = 50;
const RIDGE = 1e-12;

/** P(positive) = 1 / (1 + exp(−(slope·decision + offset))). */
export interface Sigmoid {
  readonly slope: number;
  readonly offset: number;
}

/**
 * Platt scaling: logistic regression on the decisions, by Newton's method, with the targets drawn in from 0 and 1 so
 * that separable decisions give a finite slope. `weights` are positive for one class and negative for the other; a
 * row of weight 0 is ignored.
 */
export function fitSigmoid(decisions: Float64Array, weights: Float64Array): Sigmoid {
  const [positives, negatives] = [1, -1].map((sign) => weights.filter((weight) => weight * sign > 0).length);
  const targets = weights.map((weight) => (weight > 0 ? (positives + 1) / (positives + 2) : 1 / (negatives + 2)));
  const total = weights.reduce((sum, weight) => sum + Math.abs(weight), 0);
  const shares = weights.map((weight) => Math.abs(weight) / total);
  const meanOf = (values: Float64Array): number => shares.reduce((sum, share, row) => sum + share * values[row], 0);
  const centre = meanOf(decisions);
  const centred = decisions.map((decision) => decision - centre);

  /** Newton's step from a sigmoid, and the squared length of the gradient there. */
  const survey = (from: Sigmoid): Sigmoid & { step: Sigmoid; gradient: number } => {
    const { values } = logistic(centred.map((decision) => from.slope * decision + from.offset));
    let [g1, g0, h11, h10, h00] = [0, 0, RIDGE, 0, RIDGE];
    for (let row = 0; row < centred.length; row++) {
      const [against, probability] = [values[2 * row], values[2 * row + 1]];
      const error = shares[row] * (targets[row] - probability);
      const spread = shares[row] * probability * against;
      g1 += error * centred[row];
      g0 += error;
      h11 += spread * centred[row] * centred[row];
      h10 += spread * centred[row];
      h00 += spread;
    }
    const determinant = h11 * h00 - h10 * h10;
    const step = { slope: (h00 * g1 - h10 * g0) / determinant, offset: (h11 * g0 - h10 * g1) / determinant };
    return { ...from, step, gradient: g1 * g1 + g0 * g0 };
  };

  const prior = meanOf(targets);
  const flat = { slope: LEAST_SLOPE, offset: log(prior / (1 - prior)) };
  let best = survey(flat);
  for (let tried = 0, length = 1; tried < MOST_NEWTON_STEPS && best.gradient > 1e-16; tried++) {
    const next = survey({
      slope: best.slope + length * best.step.slope,
      offset: best.offset + length * best.step.offset,
    });
    if (next.gradient < best.gradient) [best, length] = [next, 1];
    else length /= 2;
  }
  const { slope, offset } = best.slope > LEAST_SLOPE ? best : flat;
  return { slope, offset: offset - slope * centre };
}
