// Each fold's Gram matrix of the rows, under some column weights. The table is read twice, however many folds there are.

import { LEAST_RANGE, varyingColumns } from "../columns/varying-columns.js";
import { columnFactors, inflationOf, NEGLIGIBLE, readsLabels, type Weighting } from "../columns/weighting.js";
import { type Dense, diagonalOf, range } from "../data/dense.js";
import { type ClassRows, classByClass } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import { scaleRows } from "../kernels/algebra/columns.js";
import { gram } from "../kernels/algebra/product.js";
import { describeColumns, weightedGrams } from "../kernels/folds/columns.js";
import { squaresOf } from "../ridge/fold-products.js";
import type { Folds } from "./folds.js";

/** Rounded rows serve for choosing only where more than this part of their sum of squares lies within the classes… */
const LEAST_WITHIN = 0.05;
/** …and most rows' squared distance to the next is more than this part of the largest squared length. */
const LEAST_DISTANCE = 1e-3;

export interface FoldGrams {
  /** One for each fold. Folds with the same weights share one. */
  readonly grams: readonly Dense[];
  /** The columns that vary. */
  readonly dimension: number;
}

/**
 * A weighting that reads labels is learned again in each fold. Otherwise it would win every time, on noise too.
 * Deviations are of all the rows, so that a column which is nearly constant in a fold is not magnified.
 * Some column of the sample must vary.
 */
export function* foldGrams({ sample, folds }: Folds, { kind, roots }: Weighting): Steps<FoldGrams> {
  const { view, target } = sample;
  const rootFrom = roots === "never" ? null : (yield* varyingColumns(view)).low.reduce((a, b) => Math.min(a, b));
  const ones = new Float64Array(view.columns).fill(1);
  // Measuring from the first row keeps the digits that a large offset would swallow.
  const centre = scaleRows(view.selectRows([0]), {
    rootFrom,
    centre: new Float64Array(view.columns),
    factor: ones,
  }).values;
  const scaling = { rootFrom, centre, factor: ones };
  const all = classByClass(range(view.rows), target.classOf, target.counts.length);
  const sets = readsLabels(kind) ? folds : [all];
  const { mean, variance, ratios } = yield* describeColumns(view, scaling, readsLabels(kind) ? [...folds, all] : sets);
  const { deviation, dimension } = recentre(centre, mean, variance, view.rows);
  const factors = sets.map(({ counts }, at) => {
    const spreads = { deviation, correlationRatio: ratios[at], inflation: inflationOf(counts) };
    return columnFactors(spreads, kind, dimension, readsLabels(kind) ? NEGLIGIBLE : 0);
  });
  const grams = yield* weightedGrams(view, scaling, factors);
  for (const [at, set] of sets.entries()) {
    if (bearsRounding(grams[at], set)) continue;
    grams[at] = yield* gram({ view, scaling: { ...scaling, factor: factors[at] } });
  }
  return { grams: folds.map((_, at) => grams[at] ?? grams[0]), dimension };
}

/** Moves `centre` by the columns' means, and gives their deviations: 0 for a constant column, which is no dimension. */
function recentre(
  centre: Float64Array,
  mean: Float64Array,
  variance: Float64Array,
  rows: number,
): { deviation: Float64Array; dimension: number } {
  const deviation = new Float64Array(centre.length);
  let dimension = 0;
  for (let j = 0; j < centre.length; j++) {
    centre[j] += mean[j];
    if (variance[j] < (LEAST_RANGE * LEAST_RANGE) / (2 * rows)) continue;
    deviation[j] = Math.sqrt(variance[j]);
    dimension++;
  }
  return { deviation, dimension };
}

/** False where far classes, or far rows, are so large that the differences which matter may have been rounded away. */
function bearsRounding(gram: Dense, set: ClassRows): boolean {
  const { within, total } = squaresOf(gram, set);
  const squares = diagonalOf(gram);
  const least = LEAST_DISTANCE * Math.max(...squares);
  let apart = 0;
  for (let i = 1; i < gram.rows; i++) {
    apart += Number(squares[i - 1] + squares[i] - 2 * gram.values[i * gram.rows + i - 1] > least);
  }
  return within > LEAST_WITHIN * total && apart > gram.rows / 2;
}
