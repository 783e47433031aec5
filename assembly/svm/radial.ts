import { bytesOf } from "../algebra/vector";

/** Added to a whole number k, it leaves k + 1023, the exponent bits of 2^k, at the low end of the result. */
const EXPONENT_SHIFT = 4503599627371519.0;

function horner(sum: v128, x: v128, coefficient: f64): v128 {
  return f64x2.add(f64x2.mul(sum, x), f64x2.splat(coefficient));
}

/** e^x for −700 ≤ x ≤ 0, to 1e-13 of its size: 2^k·e^r with |r| ≤ ln 2 / 2, and e^r by its series. */
function exponentials(x: v128): v128 {
  const k = f64x2.nearest(f64x2.mul(x, f64x2.splat(Math.LOG2E)));
  const r = f64x2.sub(x, f64x2.mul(k, f64x2.splat(Math.LN2)));
  let sum = horner(f64x2.splat(1.0 / 39916800), r, 1.0 / 3628800);
  sum = horner(horner(horner(sum, r, 1.0 / 362880), r, 1.0 / 40320), r, 1.0 / 5040);
  sum = horner(horner(horner(sum, r, 1.0 / 720), r, 1.0 / 120), r, 1.0 / 24);
  sum = horner(horner(horner(horner(sum, r, 1.0 / 6), r, 0.5), r, 1), r, 1);
  return f64x2.mul(sum, i64x2.shl(f64x2.add(k, f64x2.splat(EXPONENT_SHIFT)), 52));
}

/**
 * Turns the products a_i·b_j into exp(−gamma·‖a_i − b_j‖²), in place, given the squared lengths of the a and the b.
 * `products` is row-major f64 with `stride` values a row. `stride` is even, `rightSquares` is that long, and both lie
 * on 16-byte boundaries. Values under e^−700 become 0.
 */
export function radialRows(
  products: usize,
  rows: i32,
  stride: i32,
  leftSquares: usize,
  rightSquares: usize,
  gamma: f64,
): void {
  const end = bytesOf(stride);
  const least = f64x2.splat(-700);
  for (let i = 0; i < rows; i++, products += end) {
    const left = v128.load64_splat(leftSquares + bytesOf(i));
    for (let at: usize = 0; at < end; at += 16) {
      const product = v128.load(products + at);
      const distance = f64x2.sub(f64x2.add(left, v128.load(rightSquares + at)), f64x2.add(product, product));
      const power = f64x2.pmin(f64x2.mul(distance, f64x2.splat(-gamma)), f64x2.splat(0));
      const value = inline.always(exponentials(f64x2.pmax(least, power)));
      v128.store(products + at, v128.and(value, f64x2.gt(power, least)));
    }
  }
}
