// Open-set rejection by a rate: the limit is a quantile of the distances that held-out training rows had.
import { type Dense, pickRows, range, rowOf } from "../data/dense.js";
import type { Distance } from "../kernels/prototypes/distances.js";
import { scaleEachRow } from "../linalg/rows.js";

/** A model keeps at most this many distances, evenly spaced in rank. */
const MOST_QUANTILES = 200;

/** Each row's distance to its nearest class. `distances` is rows × classes. */
export function nearestDistances(distances: Dense): Float64Array {
  return new Float64Array(distances.rows).map((_, row) => rowOf(distances, row).reduce((a, b) => Math.min(a, b)));
}

/** What a model keeps for `reject`: held-out rows' distances (rows × classes) to their nearest class, ascending. */
export function rejectionQuantiles(distances: Dense): Float64Array {
  return evenQuantiles(nearestDistances(distances));
}

/** The values in ascending order or, of many, some that are evenly spaced in rank. */
export function evenQuantiles(values: Float64Array): Float64Array {
  const sorted = values.toSorted();
  const count = Math.min(sorted.length, MOST_QUANTILES);
  return new Float64Array(count).map((_, at) => sorted[Math.round(((at + 1) * (sorted.length + 1)) / (count + 1)) - 1]);
}

/**
 * The distance that a new genuine row exceeds with probability `rate`. Of n sorted distances, it exceeds the k-th with
 * probability 1 − k/(n + 1), and the limit is interpolated between those. A rate below 1/(n + 1) gets the largest.
 */
export function rejectLimit(sorted: ArrayLike<number>, rate: number): number {
  if (rate === 0 || sorted.length === 0) return Number.POSITIVE_INFINITY;
  if (rate === 1) return Number.NEGATIVE_INFINITY;
  const place = Math.min(Math.max((1 - rate) * (sorted.length + 1), 1), sorted.length) - 1;
  const below = Math.floor(place);
  return sorted[below] + (place - below) * (sorted[Math.ceil(place)] - sorted[below]);
}

/** Held-out rows that are hundreds of orders of magnitude from the rest overflow, and then say nothing. */
export function ifFinite(values: Float64Array | undefined): Float64Array | undefined {
  return values?.every(Number.isFinite) ? values : undefined;
}

/**
 * Held-out rows' distances (rows × classes) as they would be to prototypes of all rows, whose classes have these
 * `counts`. The squared distance to a mean of n rows is in proportion to 1 + 1/n, and a held-out row met a mean of one
 * row fewer; cosine distance is a square already. A class's only row is left out, and null stands for no rows.
 */
export function genuineDistances(
  distances: Dense,
  truth: Int32Array,
  counts: Int32Array,
  distance: Distance,
): Dense | null {
  const rows = range(distances.rows).filter((row) => counts[truth[row]] > 1);
  if (rows.length === 0) return null;
  return scaleEachRow(pickRows(distances, rows), (at) => {
    const ratio = 1 - 1 / (counts[truth[rows[at]]] * counts[truth[rows[at]]]);
    return distance === "cosine" ? ratio : Math.sqrt(ratio);
  });
}
