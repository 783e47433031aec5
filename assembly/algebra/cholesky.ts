// Matrices here are row-major f64 with `stride` values a row. `stride` is a multiple of 4, and they lie on 16-byte
// boundaries. The factor L is lower triangular, and what lies above its diagonal is never read.
import { addScaled, bytesOf, dot, laneSum } from "./vector";

/** Solves for two neighbouring values of a row, given their products with the values before them. */
function finishPair(pair: usize, corner: usize, width: usize, first: v128, second: v128): void {
  const value = (load<f64>(pair) - laneSum(first)) / load<f64>(corner);
  const rest = load<f64>(pair, 8) - laneSum(second) - value * load<f64>(corner + width);
  store<f64>(pair, value);
  store<f64>(pair, rest / load<f64>(corner + width, 8), 8);
}

/**
 * Forward substitution on the first `count` values of four rows, in place: x_j ← (x_j − Σ_{k<j} L_jk·x_k) / L_jj.
 * `count` is even.
 */
export function substituteRows(factor: usize, stride: i32, rows: usize, count: i32): void {
  const width = bytesOf(stride);
  for (let end: usize = 0; end < bytesOf(count); end += 16, factor += 2 * width) {
    let a0 = f64x2.splat(0);
    let a1 = a0;
    let b0 = a0;
    let b1 = a0;
    let c0 = a0;
    let c1 = a0;
    let d0 = a0;
    let d1 = a0;
    for (let at: usize = 0; at < end; at += 16) {
      const upper = v128.load(factor + at);
      const lower = v128.load(factor + width + at);
      let x = v128.load(rows + at);
      a0 = f64x2.add(a0, f64x2.mul(x, upper));
      a1 = f64x2.add(a1, f64x2.mul(x, lower));
      x = v128.load(rows + width + at);
      b0 = f64x2.add(b0, f64x2.mul(x, upper));
      b1 = f64x2.add(b1, f64x2.mul(x, lower));
      x = v128.load(rows + 2 * width + at);
      c0 = f64x2.add(c0, f64x2.mul(x, upper));
      c1 = f64x2.add(c1, f64x2.mul(x, lower));
      x = v128.load(rows + 3 * width + at);
      d0 = f64x2.add(d0, f64x2.mul(x, upper));
      d1 = f64x2.add(d1, f64x2.mul(x, lower));
    }
    inline.always(finishPair(rows + end, factor + end, width, a0, a1));
    inline.always(finishPair(rows + width + end, factor + end, width, b0, b1));
    inline.always(finishPair(rows + 2 * width + end, factor + end, width, c0, c1));
    inline.always(finishPair(rows + 3 * width + end, factor + end, width, d0, d1));
  }
}

/**
 * Turns rows `first` to `first` + 3 of a symmetric matrix A into those of its Cholesky factor, A = L·Lᵀ, in place.
 * The rows before them are already L's, and `first` is a multiple of 4. A squared pivot is at least `least`.
 */
export function factorRows(matrix: usize, stride: i32, first: i32, least: f64): void {
  const width = bytesOf(stride);
  substituteRows(matrix, stride, matrix + width * first, first);
  for (let i = first; i < first + 4; i++) {
    const row = matrix + width * i;
    for (let j = first; j <= i; j++) {
      const other = matrix + width * j;
      const rest = load<f64>(row + bytesOf(j)) - dot(row, other, j);
      store<f64>(row + bytesOf(j), j == i ? sqrt(max(rest, least)) : rest / load<f64>(other + bytesOf(j)));
    }
  }
}

/** Back substitution on a row of `count` values, in place: x ← L⁻ᵀ·x. */
export function substituteBack(factor: usize, stride: i32, row: usize, count: i32): void {
  for (let i = count - 1; i >= 0; i--) {
    const line = factor + bytesOf(stride) * i;
    const solved = load<f64>(row + bytesOf(i)) / load<f64>(line + bytesOf(i));
    store<f64>(row + bytesOf(i), solved);
    addScaled(row, line, -solved, i);
  }
}
