// Compressed sparse lines, laid out as SciPy does: line i has the entries from indptr[i] up to indptr[i + 1]. An entry is an
// i32 in `indices` and an f64 in `values`. No line has an index twice. All at their own alignment.
import { addScaled, bytesOf } from "./vector";

/**
 * Each entry becomes what `boundColumns` and `scaleColumns` would make of it, less its column's `baseline`. `scaling` holds
 * `width` centres and factors and, if `bounded`, as many lower limits, upper limits and fallbacks.
 */
export function scaleEntries(
  indices: usize,
  values: usize,
  count: i32,
  root: bool,
  origin: f64,
  scaling: usize,
  width: i32,
  bounded: bool,
  baseline: usize,
): void {
  const part = bytesOf(width);
  for (const end = values + bytesOf(count); values < end; values += 8, indices += 4) {
    const column = bytesOf(load<i32>(indices));
    const own = scaling + column;
    let x = load<f64>(values);
    if (bounded) {
      const clamped = min(max(x, load<f64>(own + 2 * part)), load<f64>(own + 3 * part));
      const other = load<f64>(own + 4 * part);
      x = clamped !== x && !Number.isNaN(other) ? other : clamped;
    }
    if (root) x = copysign(sqrt(abs(x - origin)), x - origin);
    store<f64>(values, (x - load<f64>(own)) * load<f64>(own + part) - load<f64>(baseline + column));
  }
}

/** Adds 1 to `counts` (i32) at each index. */
export function countEntries(indices: usize, count: i32, counts: usize): void {
  for (const end = indices + 4 * <usize>count; indices < end; indices += 4) {
    const at = counts + 4 * load<i32>(indices);
    store<i32>(at, load<i32>(at) + 1);
  }
}

/** Lowers `low` and raises `high` to take in each entry. */
export function widenByEntries(indices: usize, values: usize, count: i32, low: usize, high: usize): void {
  for (const end = values + bytesOf(count); values < end; values += 8, indices += 4) {
    const column = bytesOf(load<i32>(indices));
    const x = load<f64>(values);
    if (x < load<f64>(low + column)) store<f64>(low + column, x);
    if (x > load<f64>(high + column)) store<f64>(high + column, x);
  }
}

/** result += S·dense, or with `transposed` Sᵀ·dense. Both of those are row-major, with `width` values a row. */
export function addSparseProduct(
  indptr: usize,
  indices: usize,
  values: usize,
  first: i32,
  last: i32,
  transposed: bool,
  dense: usize,
  width: i32,
  result: usize,
): void {
  const stride = bytesOf(width);
  for (let line = first; line < last; line++) {
    const own = stride * line;
    for (let at = load<i32>(indptr + 4 * line), end = load<i32>(indptr + 4 * line, 4); at < end; at++) {
      const other = stride * load<i32>(indices + 4 * at);
      const value = load<f64>(values + bytesOf(at));
      inline.always(addScaled(result + (transposed ? other : own), dense + (transposed ? own : other), value, width));
    }
  }
}
