import { bytesOf } from "../algebra/vector";

/** A variance below this part of the mean square is rounding: the column is constant in these rows. */
const ROUNDING: f64 = 1e-12;

/**
 * Over some rows of a row-major f64 panel, each column's mean, its variance, and η²: the part of that variance which
 * lies between the classes. `rows` (i32) lists them class by class, and `counts` (i32) says how many each class has.
 * It reads up to three values past the panel, and writes as many past each result.
 */
export function describeColumns(
  panel: usize,
  columns: i32,
  rows: usize,
  counts: usize,
  classCount: i32,
  means: usize,
  variances: usize,
  ratios: usize,
): void {
  const width = bytesOf(columns);
  const zero = f64x2.splat(0);
  for (let at: usize = 0; at < width; at += 32) {
    let total = zero;
    let between = zero;
    let squares = zero;
    let nextTotal = zero;
    let nextBetween = zero;
    let nextSquares = zero;
    let row = rows;
    for (let own = 0; own < classCount; own++) {
      const count = load<i32>(counts + 4 * own);
      let sum = zero;
      let nextSum = zero;
      for (const end = row + 4 * count; row < end; row += 4) {
        const cell = panel + at + width * load<i32>(row);
        const x = v128.load(cell);
        const y = v128.load(cell, 16);
        sum = f64x2.add(sum, x);
        squares = f64x2.add(squares, f64x2.mul(x, x));
        nextSum = f64x2.add(nextSum, y);
        nextSquares = f64x2.add(nextSquares, f64x2.mul(y, y));
      }
      const share = f64x2.splat(1 / <f64>count);
      total = f64x2.add(total, sum);
      between = f64x2.add(between, f64x2.mul(f64x2.mul(sum, sum), share));
      nextTotal = f64x2.add(nextTotal, nextSum);
      nextBetween = f64x2.add(nextBetween, f64x2.mul(f64x2.mul(nextSum, nextSum), share));
    }
    const share = f64x2.splat(4 / <f64>(row - rows));
    for (let pair = at; pair < at + 32; pair += 16) {
      const mean = f64x2.mul(total, share);
      const offset = f64x2.mul(total, mean);
      const spread = f64x2.sub(squares, offset);
      const varies = f64x2.gt(spread, f64x2.mul(squares, f64x2.splat(ROUNDING)));
      v128.store(means + pair, mean);
      v128.store(variances + pair, v128.and(f64x2.mul(spread, share), varies));
      v128.store(ratios + pair, v128.and(f64x2.pmax(zero, f64x2.div(f64x2.sub(between, offset), spread)), varies));
      total = nextTotal;
      between = nextBetween;
      squares = nextSquares;
    }
  }
}
