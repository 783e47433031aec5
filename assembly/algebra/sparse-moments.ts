// Sums over compressed sparse lines, whose layout sparse.ts gives.
import { bytesOf } from "./vector";

/** Deals the entries out by their indices. `next` (i32) holds where each new line starts, and is left holding where it ends. */
export function transposeEntries(
  indptr: usize,
  indices: usize,
  values: usize,
  lines: i32,
  next: usize,
  newIndices: usize,
  newValues: usize,
): void {
  for (let line = 0; line < lines; line++) {
    for (let at = load<i32>(indptr + 4 * line), end = load<i32>(indptr + 4 * line, 4); at < end; at++) {
      const slot = next + 4 * load<i32>(indices + 4 * at);
      const to = load<i32>(slot);
      store<i32>(slot, to + 1);
      store<i32>(newIndices + 4 * to, line);
      store<f64>(newValues + bytesOf(to), load<f64>(values + bytesOf(at)));
    }
  }
}

/** Adds each line's entries s to row classOf[line] of `sums`, which is `width` wide, and (s + b)² − b² to `squares`, for the `baseline` b. */
export function addEntryMoments(
  indptr: usize,
  indices: usize,
  values: usize,
  lines: i32,
  classOf: usize,
  baseline: usize,
  width: i32,
  sums: usize,
  squares: usize,
): void {
  for (let line = 0; line < lines; line++) {
    const own = sums + bytesOf(width) * load<i32>(classOf + 4 * line);
    for (let at = load<i32>(indptr + 4 * line), end = load<i32>(indptr + 4 * line, 4); at < end; at++) {
      const column = bytesOf(load<i32>(indices + 4 * at));
      const s = load<f64>(values + bytesOf(at));
      store<f64>(own + column, load<f64>(own + column) + s);
      store<f64>(squares + column, load<f64>(squares + column) + s * (s + 2 * load<f64>(baseline + column)));
    }
  }
}

/** Adds weight·l·lᵀ for each line l, whose indices ascend, to the lower triangle of `sums` (size × size). */
export function addSparseGram(
  indptr: usize,
  indices: usize,
  values: usize,
  first: i32,
  last: i32,
  weights: usize,
  sums: usize,
  size: i32,
): void {
  for (let line = first; line < last; line++) {
    const weight = load<f64>(weights + bytesOf(line));
    if (weight === 0) continue;
    const start = load<i32>(indptr + 4 * line);
    for (let a = start, end = load<i32>(indptr + 4 * line, 4); a < end; a++) {
      const row = sums + bytesOf(size) * load<i32>(indices + 4 * a);
      const factor = weight * load<f64>(values + bytesOf(a));
      for (let b = start; b <= a; b++) {
        const cell = row + bytesOf(load<i32>(indices + 4 * b));
        store<f64>(cell, load<f64>(cell) + factor * load<f64>(values + bytesOf(b)));
      }
    }
  }
}
