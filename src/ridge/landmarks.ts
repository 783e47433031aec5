// An RBF model sees a row through its likeness to landmarks (Nyström's method). The model holds them, so none is a
// training row: each is the mean of several.

import { MOST_COPIES, NEAR } from "../data/copies.js";
import { type Dense, diagonalOf, evenlySpaced, rowOf, transpose, zeros } from "../data/dense.js";
import type { ClassRows } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import { cholesky } from "../kernels/algebra/cholesky.js";
import { median } from "../kernels/representations/medians.js";
import { radial } from "../kernels/svm/pairs.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";

const LANDMARK_ROWS = 3;
/** The width of the kernel function is measured among about this many rows. */
const WIDTH_ROWS = 100;
/** Counts have many equal distances. Those this near count as equal, so that rounding does not choose among them. */
const TIE = 1e-10;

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
export function findLandmarks(products: Dense, known: ClassRows): Steps<Landmarks> {
  return landmarksByWidth(products, known)(1);
}

/** The same landmarks under any width of the kernel function, as a multiple of the rows' median squared distance. */
export function landmarksByWidth(products: Dense, known: ClassRows): (width: number) => Steps<Landmarks> {
  const groups = mergeNeighbours(products, known);
  const shares = zeros(groups.length, products.rows);
  for (const [at, rows] of groups.entries()) for (const row of rows) rowOf(shares, at)[row] = 1 / rows.length;
  const toRows = transpose(meansOf(products, groups));
  const among = meansOf(toRows, groups);
  const [squares, usual] = [diagonalOf(among), medianSquaredDistance(products)];
  return function* (width) {
    const gamma = 1 / (width * usual);
    const factor = yield* cholesky(radial(among, squares, squares, gamma), RANK_TOLERANCE * groups.length);
    return { gamma, shares, squares, values: radial(toRows, diagonalOf(products), squares, gamma), factor };
  };
}

function meansOf({ columns, values }: Dense, groups: readonly number[][]): Dense {
  const means = zeros(groups.length, columns);
  for (const [at, rows] of groups.entries()) {
    const [mean, share] = [rowOf(means, at), 1 / rows.length];
    for (const row of rows) for (let j = 0; j < columns; j++) mean[j] += share * values[row * columns + j];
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
      const distances = own.map((group) => totalDistance(products, row, group) / group.length);
      const least = Math.min(...distances);
      (own[distances.findIndex((distance) => compareSizes(distance, least) === 0)] ?? unplaced).push(row);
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
  const remoteness = new Map(rows.map((row) => [row, totalDistance(products, row, rows)]));
  let free = rows.toSorted((a, b) => compareSizes(remoteness.get(b) as number, remoteness.get(a) as number));
  const fromSeed = new Float64Array(rows.length);
  while (free.length >= LANDMARK_ROWS) {
    const [seed] = free;
    for (let at = 0; at < rows.length; at++) fromSeed[at] = squaredDistance(products, seed, rows[at]);
    const near = NEAR * fromSeed.sort()[Math.min(MOST_COPIES, rows.length - 1)];
    const group: number[] = [];
    while (group.length < LANDMARK_ROWS) {
      if (free.length === 0) return group;
      const next = nearestTo(products, seed, free);
      group.push(next);
      free = free.filter((row) => row !== next && squaredDistance(products, next, row) > near);
    }
    groups.push(group);
  }
  return free;
}

function compareSizes(a: number, b: number): number {
  return Math.abs(a - b) <= TIE * a ? 0 : a - b;
}

function nearestTo(products: Dense, seed: number, rows: readonly number[]): number {
  let [nearest, least] = [rows[0], Number.POSITIVE_INFINITY];
  for (const row of rows) {
    const distance = squaredDistance(products, seed, row);
    if (distance < least * (1 - TIE)) [nearest, least] = [row, distance];
  }
  return nearest;
}

function totalDistance(products: Dense, row: number, others: readonly number[]): number {
  let total = 0;
  for (const other of others) total += squaredDistance(products, row, other);
  return total;
}

/** What is only rounding is 0. */
function squaredDistance({ columns, values }: Dense, first: number, second: number): number {
  const lengths = values[first * (columns + 1)] + values[second * (columns + 1)];
  const squared = lengths - 2 * values[first * columns + second];

  return squared > RANK_TOLERANCE * lengths ? squared : 0;
}

/** Over the pairs of rows that differ. 1 if no two do. */
function medianSquaredDistance(products: Dense): number {
  const rows = evenlySpaced(products.rows, WIDTH_ROWS);
  const distances = new Float64Array((rows.length * (rows.length - 1)) / 2);
  let count = 0;
  for (let i = 1; i < rows.length; i++) {
    for (let j = 0; j < i; j++) {
      distances[count] = squaredDistance(products, rows[i], rows[j]);
      if (distances[count] > 0) count++;
    }
  }
  return count === 0 ? 1 : median(distances.subarray(0, count));
}
