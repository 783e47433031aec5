// Ridge regression of a whole table, as weights that a model can hold.
import { type RadialFeatures, radialFeatures } from "../columns/radial-features.js";
import { batches } from "../data/batches.js";
import {
  addScaled,
  asRow,
  type Dense,
  dot,
  evenlySpaced,
  joinColumns,
  pickValues,
  range,
  rowOf,
  stack,
  tabulate,
  zeros,
} from "../data/dense.js";
import type { ClassRows } from "../data/labels.js";
import { pick } from "../data/labels.js";
import { centred, measuredOf } from "../data/measured.js";
import type { Steps } from "../data/steps.js";
import type { View } from "../data/view.js";
import { solveRows, solveRowsBack } from "../kernels/algebra/cholesky.js";
import { scaleRows } from "../kernels/algebra/columns.js";
import { gram, multiply, transposed } from "../kernels/algebra/product.js";
import type { Scaling } from "../kernels/panel.js";
import { among, meanRow, shiftRows } from "../linalg/rows.js";
import { fitLandmarks, type Landmarks } from "./landmarks.js";
import { landmarkRows } from "./radial-axes.js";
import { type Regression, regressByGram, regressByScatter, type Scattered } from "./regression.js";

/** Choosing the penalty costs several fits. Where the smaller side is longer than this, so many rows choose it. */
const MOST_SIDE_FOR_CHOICE = 1500;

const ROWS_PER_PRODUCT = 1024;

export interface RidgeSettings {
  /** Of the RBF kernel function, as a multiple of the rows' median squared distance. Null for a linear fit. */
  readonly width: number | null;
  /** Null has it chosen. */
  readonly penalty: number | null;
  /** The rows that may choose it, where some rows repeat a measurement. */
  readonly distinct?: Int32Array;
}

/** answer = scaled row · linear + its radial features · radial.weights + intercept */
export interface RidgeWeights {
  readonly linear: Float64Array;
  readonly radial?: { readonly features: RadialFeatures; readonly weights: Float64Array };
  readonly intercept: number;
}

export type Weighed = Pick<Regression, "penalty" | "errorsWithout"> & { readonly weights: RidgeWeights };

interface Rows {
  readonly view: View;
  readonly scaling: Scaling;
}

/**
 * The RBF kernel function through landmarks, which span only a third as many directions as the rows do. So the columns
 * themselves are features too, with the weight that they have in the kernel function's own series, 1 − γ·‖x − z‖² + ….
 */
function linearShare({ gamma }: Pick<Landmarks, "gamma">): number {
  return 2 * gamma;
}

/** The rows' inner products under the RBF kernel function, from their plain ones. */
export function* radialProducts(products: Dense, landmarks: Landmarks): Steps<Dense> {
  const centre = meanRow(landmarks.values);
  const result = yield* gram(
    yield* solveRows(
      landmarks.factor,
      shiftRows(landmarks.values, () => centre),
    ),
  );
  addScaled(result.values, products.values, linearShare(landmarks));
  return result;
}

/** Every row of a table, as the one class that landmarks are drawn from. */
export function allRows(count: number): ClassRows {
  return { rows: range(count), counts: Int32Array.of(count) };
}

/** The scaling must centre the rows. `known` is their Gram matrix, if it is at hand. */
export function* ridgeWeights(
  rows: Rows,
  values: Float64Array,
  { width, penalty: named, distinct = range(values.length) }: RidgeSettings,
  known?: Dense,
): Steps<Weighed> {
  const { view, scaling } = rows;
  const bend = width === null ? null : yield* findBend(rows, width, known);
  const isCostly = Math.min(distinct.length, featureCountOf(view, bend)) > MOST_SIDE_FOR_CHOICE;
  const some = isCostly ? pick(distinct, evenlySpaced(distinct.length, MOST_SIDE_FOR_CHOICE)) : distinct;
  if (named !== null || some.length === view.rows) return yield* weigh(rows, values, bend, named, known);
  // The penalty is a ratio of two variances, so it does not depend on how many distinct rows there are.
  const { penalty } = yield* weigh(
    { view: view.selectRows(some), scaling },
    pickValues(values, some),
    bend,
    null,
    known && among(known, some),
  );
  return yield* weigh(rows, values, bend, (penalty * view.rows) / distinct.length, known);
}

function featureCountOf({ columns }: View, bend: Bend | null): number {
  return columns + (bend?.features.squares.length ?? 0);
}

/** The radial features of a fit, and what makes them orthonormal. */
interface Bend {
  readonly features: RadialFeatures;
  readonly factor: Dense;
}

function* findBend({ view, scaling }: Rows, width: number, known: Dense | undefined): Steps<Bend> {
  const picked = landmarkRows(measuredOf(new Float64Array(view.rows)), view.columns);
  const rows = { view: view.selectRows(picked), scaling };
  const { radial, factor } = yield* fitLandmarks(rows, allRows(picked.length), width, known);
  return { features: radial, factor };
}

function* weigh(
  rows: Rows,
  values: Float64Array,
  bend: Bend | null,
  penalty: number | null,
  known?: Dense,
): Steps<Weighed> {
  const isTall = rows.view.rows > featureCountOf(rows.view, bend) && known === undefined;
  const { linear, bent, ...fit } = yield* isTall
    ? byColumns(rows, values, bend, penalty)
    : byRows(rows, values, bend, penalty, known);
  const radial = bend && { features: bend.features, weights: solveRowsBack(bend.factor, asRow(bent)).values };
  return { ...fit, weights: { linear, radial: radial ?? undefined, intercept: fit.intercept } };
}

/** `bent` has the weights of the orthonormal radial features. */
type Solved = Regression & { readonly linear: Float64Array; readonly bent: Float64Array };

function* bentFeatures({ view, scaling }: Rows, { features, factor }: Bend): Steps<Dense> {
  const parts = [];
  for (const { rows } of batches(view)) parts.push(yield* solveRows(factor, radialFeatures(features, rows, scaling)));
  return stack(parts);
}

function* byRows(
  rows: Rows,
  values: Float64Array,
  bend: Bend | null,
  penalty: number | null,
  known?: Dense,
): Steps<Solved> {
  const share = bend ? linearShare(bend.features) : 1;
  const plain = known ?? (yield* gram(rows));
  const bent = bend && (yield* bentFeatures(rows, bend));
  const products = bent ? yield* gram(bent) : plain;
  if (bent) addScaled(products.values, plain.values, share);
  const fit = yield* regressByGram(products, values, penalty);
  const dual = asRow(fit.coefficients);
  return {
    ...fit,
    linear: (yield* multiply(dual, rows)).values.map((value) => share * value),
    bent: bent ? (yield* multiply(dual, bent)).values : new Float64Array(0),
  };
}

function* byColumns(
  { view, scaling }: Rows,
  values: Float64Array,
  bend: Bend | null,
  penalty: number | null,
): Steps<Solved> {
  const root = bend ? Math.sqrt(linearShare(bend.features)) : 1;
  const scaled = { ...scaling, factor: scaling.factor.map((factor) => root * factor) };
  function* featuresOf(some: View): Steps<Dense> {
    const plain = scaleRows(some, scaled);
    return bend ? joinColumns([plain, yield* bentFeatures({ view: some, scaling }, bend)]) : plain;
  }
  // With the targets and a constant as two more columns, one product gives every sum.
  const y = centred(values);
  const side = featureCountOf(view, bend);
  const sums = zeros(side + 2, side + 2);
  for (let first = 0; first < view.rows; first += ROWS_PER_PRODUCT) {
    const some = range(Math.min(ROWS_PER_PRODUCT, view.rows - first)).map((row) => first + row);
    const more = tabulate(some.length, 2, (at, isConstant) => isConstant || y[some[at]]);
    addScaled(
      sums.values,
      (yield* gram(transposed(joinColumns([yield* featuresOf(view.selectRows(some)), more])))).values,
    );
  }
  const mean = rowOf(sums, side + 1)
    .slice(0, side)
    .map((total) => total / view.rows);
  const scatter = tabulate(side, side, (i, j) => sums.values[i * sums.columns + j] - view.rows * mean[i] * mean[j]);
  const scattered: Scattered = {
    scatter,
    products: rowOf(sums, side).slice(0, side),
    *featuresOf(some) {
      return shiftRows(yield* featuresOf(view.selectRows(some)), () => mean);
    },
  };
  const fit = yield* regressByScatter(scattered, values, penalty);
  return {
    ...fit,
    intercept: fit.intercept - dot(mean, fit.coefficients),
    linear: fit.coefficients.slice(0, view.columns).map((value) => root * value),
    bent: fit.coefficients.slice(view.columns),
  };
}
