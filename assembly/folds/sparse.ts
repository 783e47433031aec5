// What only a fit does with compressed sparse lines, whose layout algebra/sparse.ts gives.
import { addScaled, bytesOf } from "../algebra/vector";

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
