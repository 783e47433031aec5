// Each fold's Gram matrix of the trial's rows, under a recipe's column weights.

import type { Dense } from "../core/dense.js";
import { range } from "../core/dense.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import type { Weighting } from "../discriminant/column-weighting.js";
import { columnFactors, readsLabels } from "../discriminant/column-weighting.js";
import { scaleRows } from "../kernels/columns.js";
import { describeColumns, weightedGrams } from "../kernels/fold-columns.js";
import { gram } from "../kernels/product.js";
import { LEAST_RANGE, varyingColumns } from "../preprocess/varying-columns.js";
import { squaresOf } from "./dual-lda.js";
import type { Trial } from "./trial.js";
import { classByClass } from "./trial.js";

/** A column is negligible if its weighted variance is below this part of the mean. */
const NEGLIGIBLE = 0.02;
/** f32 serves for choosing only where this part of the rows' sum of squares lies within the classes. */
const LEAST_WITHIN_FOR_F32 = 0.05;

export interface FoldGrams {
  /** One for each fold. Folds with the same weights share one. */
  readonly grams: readonly Dense[];
  /** The columns that vary. */
  readonly dimension: number;
}

/**
 * A weighting that reads labels is learned again in each fold. Otherwise it would win every time, on noise too.
 * Deviations are of all the rows, so that a column which is nearly constant in a fold is not magnified.
 * `view` holds the trial's rows, and some column of it varies.
 */
export function* foldGrams(view: View, { kind, roots }: Weighting, { classOf, folds }: Trial): Steps<FoldGrams> {
  const rootFrom = roots === "never" ? null : (yield* varyingColumns(view)).low.reduce((a, b) => Math.min(a, b));
  const ones = new Float64Array(view.columns).fill(1);
  // Measuring from the first row keeps the digits that a large offset would swallow.
  const centre = scaleRows(view.selectRows([0]), {
    rootFrom,
    centre: new Float64Array(view.columns),
    factor: ones,
  }).values;
  const scaling = { rootFrom, centre, factor: ones };
  const all = classByClass(range(view.rows), classOf, folds[0].counts.length);
  const sets = readsLabels(kind) ? folds : [all];
  const { mean, variance, ratios } = yield* describeColumns(view, scaling, readsLabels(kind) ? [...folds, all] : sets);
  const deviation = new Float64Array(view.columns);
  let dimension = 0;
  for (let j = 0; j < view.columns; j++) {
    centre[j] += mean[j];
    if (variance[j] < (LEAST_RANGE * LEAST_RANGE) / (2 * view.rows)) continue;
    deviation[j] = Math.sqrt(variance[j]);
    dimension++;
  }
  const factors = sets.map(({ rows, counts }, at) => {
    const inflation = rows.length / Math.max(1, rows.length - counts.length);
    return columnFactors({ deviation, correlationRatio: ratios[at], inflation }, kind, dimension);
  });
  const exactly = (at: number): Steps<Dense> => gram({ view, scaling: { ...scaling, factor: factors[at] } });
  if (!readsLabels(kind)) return { grams: Array(folds.length).fill(yield* exactly(0)), dimension };

  for (const own of factors) lighten(own, variance, dimension);
  const grams = yield* weightedGrams(view, scaling, factors);
  for (const [at, fold] of folds.entries()) {
    const { within, total } = squaresOf(grams[at], fold);
    if (within < LEAST_WITHIN_FOR_F32 * total) grams[at] = yield* exactly(at);
  }
  return { grams, dimension };
}

/** Scales the factors to a mean variance of 1. Where most columns are negligible, as under sharp weights, theirs become 0. */
function lighten(factors: Float64Array, variance: Float64Array, dimension: number): void {
  let [total, heavy] = [0, 0];
  for (let j = 0; j < factors.length; j++) total += factors[j] * (factors[j] * variance[j]);
  const [least, scale] = [(NEGLIGIBLE * total) / dimension, Math.sqrt(dimension / (total || 1))];
  for (let j = 0; j < factors.length; j++) heavy += Number(factors[j] * (factors[j] * variance[j]) >= least);
  const cut = heavy < dimension / 2 ? least : 0;
  for (let j = 0; j < factors.length; j++) factors[j] *= scale * Number(factors[j] * (factors[j] * variance[j]) >= cut);
}
