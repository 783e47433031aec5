// Linear filters on f64 values, at 8-byte alignment.
import { addScaled, bytesOf, dot } from "../algebra/vector";

/**
 * target[i] = Σ_k taps[k]·source[i + k·stride], for i below `count`. It works eight values at a time, so it may read
 * and write seven past the end.
 */
export function correlate(source: usize, count: i32, taps: usize, tapCount: i32, stride: i32, target: usize): void {
  const step = bytesOf(stride);
  const tapsEnd = taps + bytesOf(tapCount);
  for (const end = target + bytesOf(count); target < end; target += 64, source += 64) {
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let tap = taps, at = source; tap < tapsEnd; tap += 8, at += step) {
      const weight = v128.load64_splat(tap);
      s0 = f64x2.add(s0, f64x2.mul(weight, v128.load(at)));
      s1 = f64x2.add(s1, f64x2.mul(weight, v128.load(at, 16)));
      s2 = f64x2.add(s2, f64x2.mul(weight, v128.load(at, 32)));
      s3 = f64x2.add(s3, f64x2.mul(weight, v128.load(at, 48)));
    }
    v128.store(target, s0);
    v128.store(target, s1, 16);
    v128.store(target, s2, 32);
    v128.store(target, s3, 48);
  }
}

/**
 * Fits `terms` orthonormal functions to a window of values, and writes `count` values of the same combination of other
 * functions: target = Σ_t (basis_t · values)·shapes_t. `basis` and `shapes` have a row of `window` values for each term.
 */
export function fitEnd(
  values: usize,
  window: i32,
  terms: i32,
  basis: usize,
  shapes: usize,
  count: i32,
  target: usize,
): void {
  memory.fill(target, 0, bytesOf(count));
  for (let term = 0; term < terms; term++) {
    const row = bytesOf(term * window);
    addScaled(target, shapes + row, dot(basis + row, values, window), count);
  }
}
