// A weight for each run of neighbouring columns, by MacKay's fixed point for the marginal likelihood. A spectrum's signal
// lies in a few bands, and the other runs then stop adding their noise.
import { type Dense, dot, evenlySpaced, pickValues, range, sum } from "../data/dense.js";
import { centred, rootMeanSquare } from "../data/measured.js";
import type { Steps } from "../data/steps.js";
import type { View } from "../data/view.js";
import { gram } from "../kernels/algebra/product.js";
import type { Scaling } from "../kernels/panel.js";
import { type GramStack, withGramStack } from "../kernels/selection/gram-stack.js";
import { among } from "../linalg/rows.js";
import { type GramRegression, regressByGram } from "./regression.js";

const RUNS = 24;
const ROUNDS = 5;
/** One round changes a weight by at most this factor. */
const MOST_CHANGE = 1000;
/** As a part of the mean weight. A run that has sunk this far can still rise again. */
const LEAST_WEIGHT = 1e-8;

/** The columns of each of at most `count` runs of about equal length. */
export function runsOf(columns: number, count: number): Int32Array[] {
  const starts = [...evenlySpaced(columns, count), columns];
  const all = range(columns);
  return starts.slice(1).map((end, at) => all.subarray(starts[at], end));
}

/** Some columns of the scaled rows. */
export function someColumns(
  view: View,
  { rootFrom, centre, factor }: Scaling,
  columns: Int32Array,
): { view: View; scaling: Scaling } {
  const scaling = { rootFrom, centre: pickValues(centre, columns), factor: pickValues(factor, columns) };
  return { view: view.selectColumns(columns), scaling };
}

/** What one set of training rows makes of the columns. */
export interface Reweighted {
  /** What each column's factor is to be multiplied by. */
  readonly factors: Float64Array;
  /** The inner products of all the rows under those. */
  readonly products: Dense;
}

export interface RunWeights {
  /** The weights that some rows give. */
  learn(rows: Int32Array): Steps<Reweighted>;
  /** The inner products of all the rows where every run has the same weight. */
  unweighted(): Dense;
}

/** Lends the means to learn weights from any of the rows. The runs' Gram matrices are made once for all such sets. */
export function withRunWeights<T>(
  view: View,
  scaling: Scaling,
  values: Float64Array,
  work: (runs: RunWeights) => Steps<T>,
): Steps<T> {
  const runs = runsOf(view.columns, RUNS);
  return withGramStack(
    runs.length,
    view.rows,
    (at) => gram(someColumns(view, scaling, runs[at])),
    (stack) =>
      work({
        *learn(rows) {
          const weights = yield* settle(stack, runs.length, values, rows);
          const factors = new Float64Array(view.columns);
          for (const [at, run] of runs.entries()) factors.fill(Math.sqrt(weights[at]), run[0], run[0] + run.length);
          return { factors, products: stack.mix(weights) };
        },
        unweighted: () => stack.mix(new Float64Array(runs.length).fill(1)),
      }),
  );
}

/**
 * With α = (K + λ·I)⁻¹·y, each round multiplies the weight of a run by αᵀ·G·α / (σ²·tr(G·(K + λ·I)⁻¹)): what it explains, over
 * what noise would. Only the first round chooses λ. After that the weights' common size does the same work.
 */
function* settle(stack: GramStack, count: number, values: Float64Array, rows: Int32Array): Steps<Float64Array> {
  const y = centred(pickValues(values, rows));
  const size = rootMeanSquare(y);
  let weights = new Float64Array(count).fill(1);
  if (size === 0) return weights;
  const targets = y.map((value) => value / size);

  let penalty: number | null = null;
  for (let round = 0; round < ROUNDS; round++) {
    const fit: GramRegression = yield* regressByGram(among(stack.mix(weights), rows), targets, penalty);
    const variance = dot(fit.coefficients, targets) / (rows.length - 1);
    const scaled = fit.coefficients.map((value) => value / Math.sqrt(variance));
    const { forms: explained, traces: expected } = stack.traces(yield* fit.inverse(), scaled, rows);
    const changed = weights.map(
      (weight, at) => weight * Math.min(Math.max(explained[at] / expected[at] || 0, 1 / MOST_CHANGE), MOST_CHANGE),
    );
    const mean = sum(changed) / count;
    weights = changed.map((weight) => Math.max(weight / mean, LEAST_WEIGHT));
    penalty = fit.penalty / mean;
  }
  return weights;
}
