import { bytesOf } from "../algebra/vector";

/**
 * Multiplies rows by L⁻ᵀ, where L·Lᵀ = T + ridge·I for a positive semi-definite, tridiagonal T of side n. Two results
 * then have the inner product aᵀ·(T + ridge·I)⁻¹·b. The rows come as `count` bands of `expandBand`, `spacing` bytes apart, and leave as twice
 * as many strips of `packStrips`. offDiagonal[i] joins i and i + 1.
 */
export function substituteBands(
  bands: usize,
  count: i32,
  spacing: usize,
  n: i32,
  diagonal: usize,
  offDiagonal: usize,
  ridge: f64,
  strips: usize,
): void {
  const length = bytesOf(4 * n);
  let below: f64 = 0;
  for (let i = 0; i < n; i++, bands += 64, strips += 32) {
    // No squared pivot is below the ridge, but for rounding.
    const reciprocal = 1 / sqrt(max(ridge, load<f64>(diagonal + bytesOf(i)) + ridge - below * below));
    const belows = f64x2.splat(below);
    const reciprocals = f64x2.splat(reciprocal);
    for (let pair = 0; pair < 4 * count; pair++) {
      const to = strips + length * (pair >> 1) + 16 * (pair & 1);
      let x = v128.load(bands + spacing * (pair >> 2) + 16 * (pair & 3));
      if (i > 0) x = f64x2.sub(x, f64x2.mul(belows, v128.load(to - 32)));
      v128.store(to, f64x2.mul(x, reciprocals));
    }
    below = load<f64>(offDiagonal + bytesOf(i)) * reciprocal;
  }
}
