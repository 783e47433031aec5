// An RBF model sees a row through its likeness to landmarks (Nyström's method). The model holds them, so none is a
// training row: each is the mean of several.

import type { RadialFeatures } from "../columns/radial-features.js";
import { type Dense, diagonalOf, evenlySpaced, rowOf, zeros } from "../data/dense.js";
import type { ClassRows } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import type { View } from "../data/view.js";
import { cholesky } from "../kernels/algebra/cholesky.js";
import { gram, multiply, transposed } from "../kernels/algebra/product.js";
import { groupNeighbours, type Neighbours, roundTo16Bits } from "../kernels/folds/landmarks.js";
import type { Scaling } from "../kernels/panel.js";
import { median } from "../kernels/representations/medians.js";
import { radial } from "../kernels/svm/pairs.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";
import { meanRow } from "../linalg/rows.js";

const LANDMARK_ROWS = 3;
/** The width of the kernel function is measured among about this many rows. */
const WIDTH_ROWS = 100;
/** A model holds its landmarks in 16 bits where that moves them by less than this part of a usual distance. */
const MOST_ROUNDING = 0.01;

/** An RBF kernel function, taken against some landmarks. */
export interface Landmarks {
  readonly gamma: number;
  /** Rows × landmarks: the values of the kernel function. */
  readonly values: Dense;
  /** The Cholesky factor of those among the landmarks. Solving by it turns values into orthonormal coordinates. */
  readonly factor: Dense;
}

/**
 * From the inner products of some rows (rows × rows), of which only the `known` go into landmarks. It gives the same landmarks
 * under any width of the kernel function, as a multiple of the rows' median squared distance.
 */
export function landmarksByWidth(products: Dense, known: ClassRows): (width: number) => Steps<Landmarks> {
  const { toRows, among, usual } = neighboursOf(products, known);
  return function* (width) {
    const gamma = 1 / (width * usual);
    return {
      gamma,
      values: radial(toRows, diagonalOf(products), diagonalOf(among), gamma),
      factor: yield* factorAmong(among, gamma),
    };
  };
}

/** The same for a model, which holds the landmarks themselves. `gramOfRows` may be given where it is at hand. */
export function* fitLandmarks(
  rows: { readonly view: View; readonly scaling: Scaling },
  known: ClassRows,
  width: number,
  gramOfRows: Dense | undefined,
): Steps<Landmarks & { readonly radial: RadialFeatures }> {
  const products = gramOfRows?.rows === rows.view.rows ? gramOfRows : yield* gram(rows);
  const { groupOf, shares, usual } = neighboursOf(products, known);
  const members = zeros(groupOf.length, shares.length);
  for (const [row, group] of groupOf.entries()) if (group >= 0) rowOf(members, row)[group] = shares[group];
  const means = yield* multiply(transposed(rows), members);
  // Rounding to a step s moves a point by about s·√(columns / 12).
  const rounded = roundTo16Bits(means.values, MOST_ROUNDING * Math.sqrt((12 * usual) / means.rows));
  const landmarks = { ...means, values: rounded ?? means.values };
  const among = yield* gram(transposed(landmarks));
  const [gamma, squares] = [1 / (width * usual), diagonalOf(among)];
  const values = radial(yield* multiply(rows, landmarks), diagonalOf(products), squares, gamma);
  return {
    gamma,
    values,
    factor: yield* factorAmong(among, gamma),
    radial: { gamma, landmarks, squares, centre: meanRow(values) },
  };
}

/** `usual` is the median squared distance of the pairs of rows that differ, or 1 if no two do. */
function neighboursOf(products: Dense, known: ClassRows): Neighbours & { readonly usual: number } {
  const found = groupNeighbours(products, known, LANDMARK_ROWS, evenlySpaced(products.rows, WIDTH_ROWS));
  return { ...found, usual: found.distances.length === 0 ? 1 : median(found.distances) };
}

function factorAmong(among: Dense, gamma: number): Steps<Dense> {
  const squares = diagonalOf(among);
  return cholesky(radial(among, squares, squares, gamma), RANK_TOLERANCE * among.rows);
}
