// Open-set rejection by a rate: the limit is a quantile of the distances that held-out training rows had.
import { type Dense, rowOf } from "../data/dense.js";

/** A model keeps at most this many distances, evenly spaced in rank. */
const MOST_QUANTILES = 200;

/** Each row's distance to its nearest class. `distances` is rows × classes. */
export function nearestDistances(distances: Dense): Float64Array {
  return new Float64Array(distances.rows).map((_, row) => rowOf(distances, row).reduce((a, b) => Math.min(a, b)));
}

/** What a model keeps for `reject`: held-out rows' distances (rows × classes) to their nearest class, ascending. */
export function rejectionQuantiles(distances: Dense): Float64Array {
  const sorted = nearestDistances(distances).sort();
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
