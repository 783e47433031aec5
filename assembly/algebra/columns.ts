// Column by column over a row-major f64 panel, at 8-byte alignment.
import { addScaled, bytesOf } from "./vector";

/** x ← (f(x) − centre)·factor, where f(x) is x, or with `root` sign(x − origin)·√|x − origin|. */
export function scaleColumns(
  panel: usize,
  rows: i32,
  columns: i32,
  root: bool,
  origin: f64,
  centre: usize,
  factor: usize,
): void {
  const origins = f64x2.splat(origin);
  const signs = f64x2.splat(-0.0);
  const paired = bytesOf(columns & ~1);
  for (let i = 0; i < rows; i++, panel += bytesOf(columns)) {
    for (let at: usize = 0; at < paired; at += 16) {
      let x = v128.load(panel + at);
      if (root) {
        x = f64x2.sub(x, origins);
        x = v128.or(f64x2.sqrt(f64x2.abs(x)), v128.and(x, signs));
      }
      v128.store(panel + at, f64x2.mul(f64x2.sub(x, v128.load(centre + at)), v128.load(factor + at)));
    }
    if (columns & 1) {
      let x = load<f64>(panel + paired);
      if (root) x = copysign(sqrt(abs(x - origin)), x - origin);
      store<f64>(panel + paired, (x - load<f64>(centre + paired)) * load<f64>(factor + paired));
    }
  }
}

/**
 * A value outside its column's [low, high] becomes the nearer of the two, or the column's `fallback` unless that is NaN.
 */
export function boundColumns(panel: usize, rows: i32, columns: i32, low: usize, high: usize, fallback: usize): void {
  const paired = bytesOf(columns & ~1);
  for (let i = 0; i < rows; i++, panel += bytesOf(columns)) {
    for (let at: usize = 0; at < paired; at += 16) {
      const x = v128.load(panel + at);
      const clamped = f64x2.pmin(f64x2.pmax(x, v128.load(low + at)), v128.load(high + at));
      const other = v128.load(fallback + at);
      v128.store(panel + at, v128.bitselect(other, clamped, v128.and(f64x2.ne(clamped, x), f64x2.eq(other, other))));
    }
    if (columns & 1) {
      const x = load<f64>(panel + paired);
      const clamped = min(max(x, load<f64>(low + paired)), load<f64>(high + paired));
      const other = load<f64>(fallback + paired);
      store<f64>(panel + paired, clamped !== x && !Number.isNaN(other) ? other : clamped);
    }
  }
}

/** Lowers `low` and raises `high` to take in each column's values. */
export function widenRanges(panel: usize, rows: i32, columns: i32, low: usize, high: usize): void {
  const paired = bytesOf(columns & ~1);
  for (let i = 0; i < rows; i++, panel += bytesOf(columns)) {
    for (let at: usize = 0; at < paired; at += 16) {
      const x = v128.load(panel + at);
      v128.store(low + at, f64x2.pmin(v128.load(low + at), x));
      v128.store(high + at, f64x2.pmax(v128.load(high + at), x));
    }
    if (columns & 1) {
      const x = load<f64>(panel + paired);
      store<f64>(low + paired, min(load<f64>(low + paired), x));
      store<f64>(high + paired, max(load<f64>(high + paired), x));
    }
  }
}

/** Adds row i to row classOf[i] (i32) of `sums`, which has `stride` values a row, and its squares to `squares`. */
export function addMoments(
  panel: usize,
  rows: i32,
  columns: i32,
  classOf: usize,
  sums: usize,
  stride: i32,
  squares: usize,
): void {
  const paired = bytesOf(columns & ~1);
  for (let i = 0; i < rows; i++, panel += bytesOf(columns)) {
    addScaled(sums + bytesOf(stride) * load<i32>(classOf + 4 * i), panel, 1, columns);
    for (let at: usize = 0; at < paired; at += 16) {
      const x = v128.load(panel + at);
      v128.store(squares + at, f64x2.add(v128.load(squares + at), f64x2.mul(x, x)));
    }
    if (columns & 1) {
      const x = load<f64>(panel + paired);
      store<f64>(squares + paired, load<f64>(squares + paired) + x * x);
    }
  }
}

/** totals[j] += (x[j + gap] − x[j])², for each row x and each j below columns − gap. */
export function addGapSquares(panel: usize, rows: i32, columns: i32, gap: i32, totals: usize): void {
  for (let i = 0; i < rows; i++, panel += bytesOf(columns)) {
    for (let at: usize = 0; at < bytesOf(columns - gap); at += 8) {
      const step = load<f64>(panel + at + bytesOf(gap)) - load<f64>(panel + at);
      store<f64>(totals + at, load<f64>(totals + at) + step * step);
    }
  }
}

/** Lists (i32) the columns whose width high − low is at least `least` and below `most`, and gives their number. */
export function findWidths(low: usize, high: usize, columns: i32, least: f64, most: f64, found: usize): i32 {
  let count = 0;
  for (let column = 0; column < columns; column++) {
    const width = load<f64>(high + bytesOf(column)) - load<f64>(low + bytesOf(column));
    store<i32>(found + 4 * count, column);
    count += <i32>(width >= least) & <i32>(width < most);
  }
  return count;
}

/** target[j] = line[index[j]] for `count` values, where `index` is i32. */
export function gatherCells(line: usize, index: usize, count: i32, target: usize): void {
  for (const end = target + bytesOf(count); target < end; target += 8, index += 4) {
    store<f64>(target, load<f64>(line + bytesOf(load<i32>(index))));
  }
}
