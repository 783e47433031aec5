import { bytesOf } from "../algebra/vector";

/**
 * Turns `lines` rows of products with a table's rows (row-major f64, `width` a line) into products with a fold's
 * Helmert contrasts, then its class means, then its held-out rows, times `factor`. The last two are taken about the mean
 * of the class means. `fold` (i32) lists the training rows class by class and then the `held` others, and `counts` (i32)
 * says how many each class has. `weights` (f64) holds 1/k and √((k − 1)/k) for k = 1, 2, … up to the largest count.
 * The result is transposed, so that a second call does the same on the other side.
 */
export function combineColumns(
  products: usize,
  lines: i32,
  width: i32,
  fold: usize,
  counts: usize,
  classCount: i32,
  contrasts: i32,
  held: i32,
  weights: usize,
  factor: f64,
  result: usize,
): void {
  const down = bytesOf(lines);
  const factors = f64x2.splat(factor);
  // Two lines go side by side. A last, odd one is its own partner.
  for (let line = 0; line < lines; line += 2, products += bytesOf(2 * width), result += 16) {
    const next: usize = line + 1 < lines ? 8 : 0;
    const across = next * width;
    const means = result + down * contrasts;
    let row = fold;
    let to = result;
    let centre = f64x2.splat(0);
    for (let own = 0; own < classCount; own++) {
      let total = loadPair(products + bytesOf(load<i32>(row)), across);
      let mean = total;
      const end = row + 4 * load<i32>(counts + 4 * own);
      row += 4;
      for (let weight = weights + 16; row < end; row += 4, weight += 16, to += down) {
        const value = loadPair(products + bytesOf(load<i32>(row)), across);
        storePair(to, next, f64x2.mul(f64x2.sub(value, mean), f64x2.mul(v128.load64_splat(weight, 8), factors)));
        total = f64x2.add(total, value);
        mean = f64x2.mul(total, v128.load64_splat(weight));
      }
      storePair(means + down * own, next, mean);
      centre = f64x2.add(centre, mean);
    }
    centre = f64x2.div(centre, f64x2.splat(classCount));
    for (let at = -classCount; at < held; at++, to += down) {
      const value = at < 0 ? loadPair(to, next) : loadPair(products + bytesOf(load<i32>(row + 4 * at)), across);
      storePair(to, next, f64x2.mul(f64x2.sub(value, centre), factors));
    }
  }
}

function loadPair(at: usize, gap: usize): v128 {
  return v128.load64_lane(at + gap, v128.load64_zero(at), 1);
}

function storePair(at: usize, gap: usize, pair: v128): void {
  v128.store64_lane(at, pair, 0);
  v128.store64_lane(at + gap, pair, 1);
}

/** Σ over the classes of the sum of their block of a Gram matrix, over their size. `rows` and `counts` are as above. */
export function betweenSquares(products: usize, width: i32, rows: usize, counts: usize, classCount: i32): f64 {
  let between: f64 = 0;
  for (let own = 0; own < classCount; own++) {
    const count = load<i32>(counts + 4 * own);
    const end = rows + 4 * count;
    let total: f64 = 0;
    for (let row = rows; row < end; row += 4) {
      const line = products + bytesOf(width * load<i32>(row));
      for (let other = rows; other < end; other += 4) total += load<f64>(line + bytesOf(load<i32>(other)));
    }
    between += total / <f64>count;
    rows = end;
  }
  return between;
}
