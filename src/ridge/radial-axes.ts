// Kernel PCA under an RBF kernel function, within the span of some landmarks.

import { type RadialFeatures, radialFeatures } from "../columns/radial-features.js";
import { batches } from "../data/batches.js";
import {
  addScaled,
  asRow,
  type Dense,
  evenlySpaced,
  pickRows,
  range,
  rowOf,
  rowRange,
  stack,
  tabulate,
  zeros,
} from "../data/dense.js";
import { classByClass, type Encoded, evenSample, pick } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import type { View } from "../data/view.js";
import { solveRows, solveRowsBack } from "../kernels/algebra/cholesky.js";
import { eigen } from "../kernels/algebra/eigen.js";
import { gram, multiply, transposed } from "../kernels/algebra/product.js";
import type { Scaling } from "../kernels/panel.js";
import { type PrincipalAxes, RANK_TOLERANCE } from "../linalg/principal-axes.js";
import { coordinates, meanRow, scaleEachRow, shiftRows } from "../linalg/rows.js";
import { fitLandmarks } from "./landmarks.js";

/** At most this many rows go into landmarks… */
export const MOST_LANDMARK_ROWS = 2100;
/** …or fewer of a very wide table, since the model holds a third as many numbers as these rows have. */
const MOST_LANDMARK_CELLS = 3 << 25;
/** A longer table keeps a quarter of its rows out of the landmarks, so that they can be left out honestly. */
const MOST_ROWS_FOR_ALL = 500;

type Counted = Pick<Encoded, "classOf" | "counts">;

export interface RadialAxes {
  readonly radial: RadialFeatures;
  /** `lift` gives a basis of landmarks × features. */
  readonly axes: Omit<PrincipalAxes, "means">;
  /** Classes × axes. */
  readonly means: Dense;
}

/** The rows that go into landmarks, of a table with this many columns. */
export function landmarkRows({ classOf, counts }: Counted, columns: number): Int32Array {
  const rows = classOf.length > MOST_ROWS_FOR_ALL ? (3 * classOf.length) >> 2 : classOf.length;
  const sample = evenSample(classOf, counts.length, Math.min(rows, MOST_LANDMARK_ROWS, MOST_LANDMARK_CELLS / columns));
  return pick(sample, evenlySpaced(sample.length, 2 * MOST_LANDMARK_ROWS));
}

/** The principal axes of the scaled rows in the kernel's feature space. `known` is their Gram matrix, if it is at hand. */
export function* radialAxes(view: View, scaling: Scaling, labels: Counted, known?: Dense): Steps<RadialAxes> {
  const { classOf, counts } = labels;
  const picked = landmarkRows(labels, view.columns);
  const rows = { view: view.selectRows(picked), scaling };

  const byClass = classByClass(range(picked.length), pick(classOf, picked), counts.length);
  const { radial, values, factor } = yield* fitLandmarks(rows, byClass, 1, known);
  const { squares } = radial;
  const own = picked.length === view.rows ? shiftRows(values, () => radial.centre) : null;
  const featuresOf = (some: View): Dense => radialFeatures(radial, some, scaling);

  const [scatter, sums] = [zeros(squares.length, squares.length), zeros(counts.length, squares.length)];
  for (const { first, rows: batch } of batches(view)) {
    const features = own ? rowRange(own, first, first + batch.rows) : featuresOf(batch);
    for (let row = 0; row < batch.rows; row++) addScaled(rowOf(sums, classOf[first + row]), rowOf(features, row));
    addScaled(scatter.values, (yield* gram(transposed(yield* solveRows(factor, features)))).values);
  }
  const means = scaleEachRow(sums, (at) => 1 / (counts[at] || 1));
  const shift = meanRow(means, counts);
  addScaled(radial.centre, shift);
  const { values: mean } = yield* solveRows(factor, asRow(shift));
  addScaled(scatter.values, tabulate(mean.length, mean.length, (i, j) => -view.rows * mean[i] * mean[j]).values);

  const found = yield* eigen(scatter);
  // The kernel function is at most 1, so rounding is measured against that too.
  const eigenvalues = found.values.filter((value) => value > RANK_TOLERANCE * Math.max(1, found.values[0]));
  const weights = solveRowsBack(factor, rowRange(found.vectors, 0, eigenvalues.length));
  function* place(unseen: View): Steps<Dense> {
    const parts = [];
    for (const batch of batches(unseen)) parts.push(yield* coordinates(featuresOf(batch.rows), weights));
    return stack(parts);
  }
  const axes = {
    eigenvalues,
    place,
    scores: (some: Int32Array) => (own ? coordinates(pickRows(own, some), weights) : place(view.selectRows(some))),
    lift: (combinations: Dense) =>
      multiply(transposed(rowRange(weights, 0, combinations.columns)), transposed(combinations)),
  };
  const centred = shiftRows(means, () => shift);
  return { radial, axes, means: yield* coordinates(centred, weights) };
}
