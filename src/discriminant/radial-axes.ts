// Kernel PCA under an RBF kernel function. A tall table is seen through a sample of landmark rows (Nyström's method).

import { batches } from "../core/batches.js";
import { type Dense, diagonalOf, pickRows, rowOf, rowRange, stack, sum, tabulate, zeros } from "../core/dense.js";
import type { Encoded } from "../core/labels.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { scaleRows } from "../kernels/columns.js";
import { eigen } from "../kernels/eigen.js";
import type { Scaling } from "../kernels/panel.js";
import { gram, multiply, transposed } from "../kernels/product.js";
import { radial } from "../kernels/svm.js";
import { evenSample } from "../linalg/calibrate.js";
import { type PrincipalAxes, RANK_TOLERANCE } from "../linalg/principal-axes.js";
import { coordinates, meanRow, meansByClass, scaleEachColumn, scaleEachRow, shiftRows } from "../linalg/rows.js";
import { type RadialFeatures, radialFeatures } from "../models/radial-features.js";

export const MOST_LANDMARKS = 1000;
/** The model holds its landmarks, so very wide tables get fewer: at most this many numbers in all. */
const MOST_LANDMARK_CELLS = 1 << 25;

type Counted = Pick<Encoded, "classOf" | "counts">;

export interface RadialAxes {
  readonly radial: RadialFeatures;
  /** `lift` gives a basis of landmarks × features. */
  readonly axes: Omit<PrincipalAxes, "means">;
  /** Classes × axes. */
  readonly means: Dense;
}

/** Kernel features, and the axes as combinations of them (axes × landmarks). */
interface Decomposed {
  readonly radial: RadialFeatures;
  readonly eigenvalues: Float64Array;
  readonly weights: Dense;
}

/** The principal axes of the scaled rows in the kernel's feature space. Its width is the median squared distance. */
export function* radialAxes(view: View, scaling: Scaling, labels: Counted): Steps<RadialAxes> {
  const { classOf, counts } = labels;
  const most = Math.min(MOST_LANDMARKS, Math.floor(MOST_LANDMARK_CELLS / view.columns));
  const landmarks = view.selectRows(evenSample(classOf, counts.length, most));
  const { scores, ...ofLandmarks } = yield* decomposeLandmarks(landmarks, scaling);
  const isExact = landmarks.rows === view.rows || scores.columns === 0;
  const { means, ...decomposed } = isExact
    ? { ...ofLandmarks, means: yield* meansByClass(scores, classOf.subarray(0, scores.rows), counts.length) }
    : yield* decomposeAll(view, scaling, labels, ofLandmarks);
  const { radial, eigenvalues, weights } = decomposed;
  function* place(rows: View): Steps<Dense> {
    const parts = [];
    for (const batch of batches(rows))
      parts.push(yield* coordinates(radialFeatures(radial, batch.rows, scaling), weights));
    return stack(parts);
  }
  const axes = {
    eigenvalues,
    place,
    *scores(rows: Int32Array): Steps<Dense> {
      return isExact ? pickRows(scores, rows) : yield* place(view.selectRows(rows));
    },
    lift: (combinations: Dense) =>
      multiply(transposed(rowRange(weights, 0, combinations.columns)), transposed(combinations)),
  };
  return { radial, axes, means };
}

/** Kernel PCA of the landmarks alone, with their own coordinates (landmarks × axes). */
function* decomposeLandmarks(view: View, scaling: Scaling): Steps<Decomposed & { scores: Dense }> {
  const { rows: count, columns } = view;
  const landmarks = zeros(columns, count);
  for (const { first, rows } of batches(view)) {
    const { values } = scaleRows(rows, scaling);
    for (let j = 0; j < columns; j++) {
      for (let i = 0; i < rows.rows; i++) landmarks.values[j * count + first + i] = values[i * columns + j];
    }
    yield;
  }
  const products = yield* gram(transposed(landmarks));
  const squares = diagonalOf(products);
  const gamma = 1 / medianSquaredDistance(products, squares);
  const kernel = radial(products, squares, squares, gamma);
  const centre = meanRow(kernel);
  const overall = sum(centre) / count;
  const centred = tabulate(count, count, (i, j) => kernel.values[i * count + j] - centre[i] - centre[j] + overall);
  const { eigenvalues, vectors } = yield* positiveAxes(centred);
  // The eigenvectors sum to zero but for rounding, and a new row's features rely on that.
  const rounding = new Float64Array(vectors.rows).map((_, axis) => sum(rowOf(vectors, axis)) / count);
  const lengths = eigenvalues.map(Math.sqrt);
  return {
    radial: { gamma, landmarks, squares, centre },
    eigenvalues,
    weights: tabulate(
      vectors.rows,
      count,
      (axis, i) => (vectors.values[axis * count + i] - rounding[axis]) / lengths[axis],
    ),
    scores: scaleEachColumn(
      tabulate(count, vectors.rows, (i, axis) => vectors.values[axis * count + i]),
      lengths,
    ),
  };
}

/** The principal axes of all rows within the landmarks' span, from sums over batches, and the class means in them. */
function* decomposeAll(
  view: View,
  scaling: Scaling,
  { classOf, counts }: Counted,
  { radial, weights }: Decomposed,
): Steps<Decomposed & { means: Dense }> {
  const scatter = zeros(weights.rows, weights.rows);
  const sums = zeros(counts.length, weights.columns);
  for (const { first, rows } of batches(view)) {
    const features = radialFeatures(radial, rows, scaling);
    for (let i = 0, at = 0; i < rows.rows; i++) {
      const own = classOf[first + i] * sums.columns;
      for (let j = 0; j < sums.columns; j++) sums.values[own + j] += features.values[at++];
    }
    const { values } = yield* gram(transposed(yield* coordinates(features, weights)));
    for (let at = 0; at < values.length; at++) scatter.values[at] += values[at];
  }
  const featureMeans = scaleEachRow(sums, (own) => 1 / (counts[own] || 1));
  const shift = meanRow(featureMeans, counts);
  const { values: mean } = yield* coordinates({ rows: 1, columns: shift.length, values: shift }, weights);
  const centred = tabulate(
    mean.length,
    mean.length,
    (i, j) => scatter.values[i * mean.length + j] - view.rows * mean[i] * mean[j],
  );
  const { eigenvalues, vectors } = yield* positiveAxes(centred);
  const rotated = yield* multiply(vectors, weights);
  return {
    radial: { ...radial, centre: radial.centre.map((value, at) => value + shift[at]) },
    eigenvalues,
    weights: rotated,
    means: yield* coordinates(
      shiftRows(featureMeans, () => shift),
      rotated,
    ),
  };
}

function* positiveAxes(symmetric: Dense): Steps<{ eigenvalues: Float64Array; vectors: Dense }> {
  const { values, vectors } = yield* eigen(symmetric);
  // The kernel function is at most 1, so rounding is measured against that too.
  const eigenvalues = values.filter((value) => value > RANK_TOLERANCE * Math.max(1, values[0]));
  return { eigenvalues, vectors: rowRange(vectors, 0, eigenvalues.length) };
}

/** Over the pairs of rows that differ, from their inner products (rows × rows). 1 if no two differ. */
export function medianSquaredDistance({ rows, values }: Dense, squares: Float64Array): number {
  const distances = new Float64Array((rows * (rows - 1)) / 2);
  let count = 0;
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < i; j++) {
      const squared = squares[i] + squares[j] - 2 * values[i * rows + j];
      if (squared > RANK_TOLERANCE * (squares[i] + squares[j])) distances[count++] = squared;
    }
  }
  const sorted = distances.subarray(0, count).sort();
  return count === 0 ? 1 : (sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2;
}
