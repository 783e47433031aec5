// An RBF model sees a row through its likeness to landmarks (Nyström's method). The model holds them, so none is a
// training row: each is the mean of several.

import { MOST_COPIES, NEAR } from "../data/copies.js";
import { argmax, type Dense, diagonalOf, evenlySpaced, rowOf, sum, zeros } from "../data/dense.js";
import { type ClassRows, pick } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import { cholesky } from "../kernels/algebra/cholesky.js";
import { median } from "../kernels/representations/medians.js";
import { radial } from "../kernels/svm/pairs.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";
import { transpose } from "../linalg/rows.js";

const LANDMARK_ROWS = 3;
/** The width of the kernel function is measured among about this many rows. */
const WIDTH_ROWS = 100;

/** An RBF kernel function, and the landmarks that it is taken against. */
export interface Landmarks {
  readonly gamma: number;
  /** Landmarks × rows: each as a mean of the rows. */
  readonly shares: Dense;
  /** Their squared lengths. */
  readonly squares: Float64Array;
  /** Rows × landmarks: the values of the kernel function. */
  readonly values: Dense;
  /** The Cholesky factor of those among the landmarks. Solving by it turns values into orthonormal coordinates. */
  readonly factor: Dense;
}

/** From the inner products of some rows (rows × rows), of which only the `known` go into landmarks. */
export function* findLandmarks(products: Dense, known: ClassRows): Steps<Landmarks> {
  const groups = mergeNeighbours(products, known);
  const shares = zeros(groups.length, products.rows);
  for (const [at, rows] of groups.entries()) for (const row of rows) rowOf(shares, at)[row] = 1 / rows.length;
  const toRows = transpose(meansOf(products, groups));
  const among = meansOf(toRows, groups);
  const [squares, gamma] = [diagonalOf(among), 1 / medianSquaredDistance(products, known.rows)];
  const factor = yield* cholesky(radial(among, squares, squares, gamma), RANK_TOLERANCE * groups.length);
  return { gamma, shares, squares, values: radial(toRows, diagonalOf(products), squares, gamma), factor };
}

function meansOf({ columns, values }: Dense, groups: readonly number[][]): Dense {
  const means = zeros(groups.length, columns);
  for (const [at, rows] of groups.entries()) {
    const mean = rowOf(means, at);
    for (const row of rows) for (let j = 0; j < columns; j++) mean[j] += values[row * columns + j] / rows.length;
  }
  return means;
}

/**
 * Groups of neighbouring rows: within each class, and then among the classes that are too small for one. A class's last
 * rows join its nearest groups, since a mean with rows outside them would seem less noisy than it is.
 */
function mergeNeighbours(products: Dense, { rows, counts }: ClassRows): number[][] {
  const groups: number[][] = [];
  const unplaced: number[] = [];
  function merge(some: number[]): void {
    const own: number[][] = [];
    for (const row of mergeAmong(products, some, own)) {
      const nearness = own.map((group) => -sum(distancesFrom(products, row, group)) / group.length);
      (own[argmax(nearness)] ?? unplaced).push(row);
    }
    groups.push(...own);
  }
  let first = 0;
  for (const count of counts) {
    merge(Array.from(rows.subarray(first, first + count)));
    first += count;
  }
  merge(unplaced.splice(0));
  return groups.length > 0 ? groups : [Array.from(rows)];
}

/**
 * Adds to `groups`, and gives the rows that are left over. The row farthest from the rest goes first, with its nearest.
 * A copy of one of those is used up with it, and does not count.
 */
function mergeAmong(products: Dense, rows: readonly number[], groups: number[][]): number[] {
  const remoteness = new Map(rows.map((row) => [row, sum(distancesFrom(products, row, rows))]));
  let free = rows.toSorted((a, b) => (remoteness.get(b) as number) - (remoteness.get(a) as number));
  while (free.length >= LANDMARK_ROWS) {
    const [seed] = free;
    const near = NEAR * distancesFrom(products, seed, rows).sort()[Math.min(MOST_COPIES, rows.length - 1)];
    const group = [seed];
    const distances = distancesFrom(products, seed, free);
    for (;;) {
      const fromLast = distancesFrom(products, group[group.length - 1], free);
      for (let at = 0; at < free.length; at++) if (fromLast[at] <= near) distances[at] = Number.POSITIVE_INFINITY;
      if (group.length === LANDMARK_ROWS) break;
      let nearest = 0;
      for (let at = 1; at < free.length; at++) if (distances[at] < distances[nearest]) nearest = at;
      if (distances[nearest] === Number.POSITIVE_INFINITY) return group;
      group.push(free[nearest]);
    }
    groups.push(group);
    free = free.filter((_, at) => distances[at] < Number.POSITIVE_INFINITY);
  }
  return free;
}

/** Squared distances. What is only rounding is 0. */
function distancesFrom({ columns, values }: Dense, row: number, others: ArrayLike<number>): Float64Array {
  const distances = new Float64Array(others.length);
  for (let at = 0; at < others.length; at++) {
    const lengths = values[row * (columns + 1)] + values[others[at] * (columns + 1)];
    const squared = lengths - 2 * values[row * columns + others[at]];
    if (squared > RANK_TOLERANCE * lengths) distances[at] = squared;
  }
  return distances;
}

/** Over the pairs of rows that differ. 1 if no two do. */
function medianSquaredDistance(products: Dense, rows: Int32Array): number {
  const some = pick(rows, evenlySpaced(rows.length, WIDTH_ROWS));
  const all = new Float64Array((some.length * (some.length - 1)) / 2);
  for (let at = 1; at < some.length; at++)
    all.set(distancesFrom(products, some[at], some.subarray(0, at)), (at * (at - 1)) / 2);
  const distances = all.includes(0) ? all.filter((squared) => squared > 0) : all;
  return distances.length === 0 ? 1 : median(distances);
}
