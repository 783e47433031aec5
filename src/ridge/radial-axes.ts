// Kernel PCA under an RBF kernel function. A tall table is seen through a sample of landmark rows (Nyström's method).

import { type RadialFeatures, radialFeatures } from "../columns/radial-features.js";
import { batches } from "../data/batches.js";
import { type Dense, diagonalOf, identity, pickRows, rowRange, stack, tabulate, zeros } from "../data/dense.js";
import { type Encoded, evenSample } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import type { View } from "../data/view.js";
import { cholesky, solveRows } from "../kernels/algebra/cholesky.js";
import { scaleRows } from "../kernels/algebra/columns.js";
import { eigen } from "../kernels/algebra/eigen.js";
import { gram, multiply, transposed } from "../kernels/algebra/product.js";
import type { Scaling } from "../kernels/panel.js";
import { median } from "../kernels/representations/medians.js";
import { radial } from "../kernels/svm/pairs.js";
import { type PrincipalAxes, RANK_TOLERANCE } from "../linalg/principal-axes.js";
import {
  coordinates,
  doublyCentred,
  meanRow,
  meansByClass,
  scaleEachColumn,
  scaleEachRow,
  shiftRows,
  summingToZero,
  transpose,
} from "../linalg/rows.js";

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
  /** Classes × axes. */
  readonly means: Dense;
  /** Rows × axes, where the decomposition gives them for nothing. */
  readonly scores?: Dense;
}

interface LandmarkKernel {
  readonly radial: RadialFeatures;
  /** Landmarks × landmarks: their inner products in the feature space, about their mean. */
  readonly centred: Dense;
}

/** About how many rows become landmarks, of a table with this many columns. */
export function mostLandmarks(columns: number): number {
  return Math.min(MOST_LANDMARKS, Math.floor(MOST_LANDMARK_CELLS / columns));
}

/** The principal axes of the scaled rows in the kernel's feature space. Its width is the median squared distance. */
export function* radialAxes(view: View, scaling: Scaling, labels: Counted): Steps<RadialAxes> {
  const { classOf, counts } = labels;
  const landmarks = view.selectRows(evenSample(classOf, counts.length, mostLandmarks(view.columns)));
  const kernel = yield* landmarkKernel(landmarks, scaling, yield* gram({ view: landmarks, scaling }));
  const { radial, eigenvalues, weights, means, scores } =
    landmarks.rows === view.rows
      ? yield* decomposeExactly(kernel, labels)
      : yield* decomposeAll(view, scaling, labels, kernel);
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
      return scores ? pickRows(scores, rows) : yield* place(view.selectRows(rows));
    },
    lift: (combinations: Dense) =>
      multiply(transposed(rowRange(weights, 0, combinations.columns)), transposed(combinations)),
  };
  return { radial, axes, means };
}

/** The kernel with these rows as its landmarks. `products` is their Gram matrix, after the scaling. */
export function* landmarkKernel(view: View, scaling: Scaling, products: Dense): Steps<LandmarkKernel> {
  const { rows: count, columns } = view;
  const landmarks = zeros(columns, count);
  for (const { first, rows } of batches(view)) {
    writeAsColumns(scaleRows(rows, scaling), landmarks, first);
    yield;
  }
  const squares = diagonalOf(products);
  const gamma = 1 / medianSquaredDistance(products, squares);
  const kernel = radial(products, squares, squares, gamma);
  return { radial: { gamma, landmarks, squares, centre: meanRow(kernel) }, centred: doublyCentred(kernel) };
}

/** Kernel PCA, where every row is a landmark. */
function* decomposeExactly({ radial, centred }: LandmarkKernel, { classOf, counts }: Counted): Steps<Decomposed> {
  const { eigenvalues, vectors } = yield* positiveAxes(centred);
  const lengths = eigenvalues.map(Math.sqrt);
  const scores = scaleEachColumn(transpose(vectors), lengths);
  // A new row's features rely on the weights' summing to zero.
  const weights = summingToZero(scaleEachRow(vectors, (axis) => 1 / lengths[axis]));
  return { radial, eigenvalues, weights, scores, means: yield* meansByClass(scores, classOf, counts.length) };
}

/** Any orthonormal basis of the landmarks' span (basis × landmarks). Cholesky gives one far sooner than eigenvectors. */
function* spanOf({ centred }: LandmarkKernel): Steps<Dense> {
  const factor = yield* cholesky(centred, RANK_TOLERANCE * centred.rows);
  return summingToZero(transpose(yield* solveRows(factor, identity(centred.rows))));
}

/** Writes the rows as columns of the target, from `first` on. */
function writeAsColumns({ rows, columns, values }: Dense, target: Dense, first: number): Dense {
  const { columns: width, values: cells } = target;
  for (let j = 0; j < columns; j++) {
    for (let from = j, to = j * width + first, end = to + rows; to < end; from += columns) cells[to++] = values[from];
  }
  return target;
}

/** The principal axes of all rows within the landmarks' span, from sums over batches, and the class means in them. */
function* decomposeAll(
  view: View,
  scaling: Scaling,
  { classOf, counts }: Counted,
  kernel: LandmarkKernel,
): Steps<Decomposed> {
  const { radial } = kernel;
  const weights = yield* spanOf(kernel);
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
  return count === 0 ? 1 : median(distances.subarray(0, count));
}
