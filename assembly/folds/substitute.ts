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

/** Lays the rows of a row-major f64 matrix out in bands of eight, as `expandBand` takes them. */
export function packBands(matrix: usize, rows: i32, columns: i32, bands: usize): void {
  for (let row = 0; row < rows; row++) {
    let to = bands + bytesOf((row & ~7) * columns + (row & 7));
    for (const end = matrix + bytesOf(columns); matrix < end; matrix += 8, to += 64) store<f64>(to, load<f64>(matrix));
  }
}

/**
 * For each of `count` penalties λ, tᵀ·(T + λ·I)⁻¹·t and log det (T + λ·I), side by side in `measures`. T is as above,
 * with eigenvalues not far from 1, and `band` holds t as the first of its eight rows.
 */
export function measureBand(
  band: usize,
  n: i32,
  diagonal: usize,
  offDiagonal: usize,
  penalties: usize,
  count: i32,
  measures: usize,
): void {
  for (const end = penalties + bytesOf(count); penalties < end; penalties += 8, measures += 16) {
    const penalty = load<f64>(penalties);
    let square: f64 = 0;
    let solved: f64 = 0;
    let pivot: f64 = 1;
    let product: f64 = 1;
    let logarithm: f64 = 0;
    for (let at: usize = 0; at < bytesOf(n); at += 8) {
      const link = at > 0 ? load<f64>(offDiagonal + at - 8) : 0;
      const ratio = link / pivot;
      // No pivot is below the penalty, but for rounding.
      pivot = max(penalty, load<f64>(diagonal + at) + penalty - ratio * link);
      solved = load<f64>(band + 8 * at) - ratio * solved;
      square += (solved * solved) / pivot;
      product *= pivot;
      if (product > 1e-200 && product < 1e200) continue;
      logarithm += Math.log(product);
      product = 1;
    }
    store<f64>(measures, square);
    store<f64>(measures, logarithm + Math.log(product), 8);
  }
}
