// What only a fit does with compressed sparse lines, whose layout algebra/sparse.ts gives.
import { addScaled, bytesOf } from "../algebra/vector";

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

/** result += Sᵀ·(S·dense), a line at a time. Both have `width` values a row, and `work` has room for one such row. */
export function addGramProduct(
  indptr: usize,
  indices: usize,
  values: usize,
  first: i32,
  last: i32,
  dense: usize,
  width: i32,
  work: usize,
  result: usize,
): void {
  const stride = bytesOf(width);
  for (let line = first; line < last; line++) {
    const start = load<i32>(indptr + 4 * line);
    const end = load<i32>(indptr + 4 * line, 4);
    for (let at: usize = 0; at < stride; at += 8) store<f64>(work + at, 0);
    for (let at = start; at < end; at++) {
      inline.always(
        addScaled(work, dense + stride * load<i32>(indices + 4 * at), load<f64>(values + bytesOf(at)), width),
      );
    }
    for (let at = start; at < end; at++) {
      inline.always(
        addScaled(result + stride * load<i32>(indices + 4 * at), work, load<f64>(values + bytesOf(at)), width),
      );
    }
  }
}

/**
 * Each line is a column of a table. Gives its mean, its variance and its η² among a set of `rows` rows. `classOf` is −1 for a row
 * outside the set, and `counts` has each class's rows. `sums` has a zero for each class, and is left so.
 */
export function describeEntries(
  indptr: usize,
  indices: usize,
  values: usize,
  lines: i32,
  classOf: usize,
  counts: usize,
  rows: f64,
  sums: usize,
  means: usize,
  variances: usize,
  ratios: usize,
): void {
  for (let line = 0; line < lines; line++) {
    const start = load<i32>(indptr + 4 * line);
    const end = load<i32>(indptr + 4 * line, 4);
    let total: f64 = 0;
    let squares: f64 = 0;
    let between: f64 = 0;
    for (let at = start; at < end; at++) {
      const own = load<i32>(classOf + 4 * load<i32>(indices + 4 * at));
      if (own < 0) continue;
      const x = load<f64>(values + bytesOf(at));
      total += x;
      squares += x * x;
      store<f64>(sums + bytesOf(own), load<f64>(sums + bytesOf(own)) + x);
    }
    for (let at = start; at < end; at++) {
      const own = load<i32>(classOf + 4 * load<i32>(indices + 4 * at));
      if (own < 0) continue;
      const sum = load<f64>(sums + bytesOf(own));
      between += (sum * sum) / <f64>load<i32>(counts + 4 * own);
      store<f64>(sums + bytesOf(own), 0);
    }
    const mean = total / rows;
    const variance = max(0, squares / rows - mean * mean);
    store<f64>(means + bytesOf(line), mean);
    store<f64>(variances + bytesOf(line), variance);
    // Below this a variance is the rounding of the mean square.
    const varies = variance > (1e-12 * squares) / rows;
    store<f64>(ratios + bytesOf(line), varies ? min(1, max(0, between / rows - mean * mean) / variance) : 0);
  }
}
