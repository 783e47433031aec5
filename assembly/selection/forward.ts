// Forward selection. A row is `width` f64, `width` being even, and is named by its address. No pointer needs aligning.
import { addScaled, bytesOf } from "../algebra/vector";

/** The overlap of two classes is (1 + D² ÷ OVERLAP_SCALE)⁻⁴, for a Mahalanobis distance D. */
const OVERLAP_SCALE: f64 = 32;
/** Of a row, in bytes. The sums of one tile stay in the first-level cache while the pairs go by. */
const TILE: usize = 2048;

/** out ← out + Σ weights[k]·rows[k], for `count` f64 weights and u32 addresses. */
export function addRows(rows: usize, weights: usize, count: i32, width: i32, out: usize): void {
  for (; count >= 4; count -= 4, rows += 16, weights += 32) {
    const a = <usize>load<u32>(rows);
    const b = <usize>load<u32>(rows, 4);
    const c = <usize>load<u32>(rows, 8);
    const d = <usize>load<u32>(rows, 12);
    const ofA = v128.load64_splat(weights);
    const ofB = v128.load64_splat(weights, 8);
    const ofC = v128.load64_splat(weights, 16);
    const ofD = v128.load64_splat(weights, 24);
    for (let at: usize = 0; at < bytesOf(width); at += 16) {
      const first = f64x2.add(f64x2.mul(ofA, v128.load(a + at)), f64x2.mul(ofB, v128.load(b + at)));
      const second = f64x2.add(f64x2.mul(ofC, v128.load(c + at)), f64x2.mul(ofD, v128.load(d + at)));
      v128.store(out + at, f64x2.add(v128.load(out + at), f64x2.add(first, second)));
    }
  }
  for (; count > 0; count--, rows += 4, weights += 8) addScaled(out, load<u32>(rows), load<f64>(weights), width);
}

/**
 * The summed overlap of some pairs of classes, were each column added to the panel:
 *     out[j] = Σ (1 + (D² + (m_a[j] − m_b[j])² ÷ variance[j]) ÷ 32)⁻⁴.
 * `pairs` holds the two u32 addresses of each pair's means, and `distances` its f64 D² so far. `scratch` holds 2 KiB.
 */
export function overlapOfColumns(
  pairs: usize,
  distances: usize,
  count: i32,
  variance: usize,
  width: i32,
  scratch: usize,
  out: usize,
): void {
  const one = f64x2.splat(1);
  memory.fill(out, 0, bytesOf(width));
  for (let tile: usize = 0; tile < bytesOf(width); tile += TILE) {
    const bytes = min(TILE, bytesOf(width) - tile);
    const sums = out + tile;
    for (let at: usize = 0; at < bytes; at += 16) {
      v128.store(scratch + at, f64x2.div(f64x2.splat(1 / OVERLAP_SCALE), v128.load(variance + tile + at)));
    }
    for (let pair = 0; pair < count; pair++) {
      const a = <usize>load<u32>(pairs + 8 * pair) + tile;
      const b = <usize>load<u32>(pairs + 8 * pair, 4) + tile;
      const before = f64x2.splat(1 + load<f64>(distances + 8 * pair) / OVERLAP_SCALE);
      for (let at: usize = 0; at < bytes; at += 16) {
        const gap = f64x2.sub(v128.load(a + at), v128.load(b + at));
        const root = f64x2.div(one, f64x2.add(before, f64x2.mul(f64x2.mul(gap, gap), v128.load(scratch + at))));
        const square = f64x2.mul(root, root);
        v128.store(sums + at, f64x2.add(v128.load(sums + at), f64x2.mul(square, square)));
      }
    }
  }
}

/**
 * One step of a Cholesky decomposition: takes a picked column's `factor` out of every other column.
 *     variance ← max(variance − factor², least),   means[c] ← means[c] − positions[c]·factor.
 * The rows of `means` follow one another, and `positions` holds one f64 a class.
 */
export function eliminateColumn(
  factor: usize,
  positions: usize,
  classes: i32,
  width: i32,
  least: f64,
  variance: usize,
  means: usize,
): void {
  for (let at: usize = 0; at < bytesOf(width); at += 16) {
    const own = v128.load(factor + at);
    v128.store(variance + at, f64x2.pmax(f64x2.sub(v128.load(variance + at), f64x2.mul(own, own)), f64x2.splat(least)));
  }
  for (let c = 0; c < classes; c++) addScaled(means + bytesOf(width) * c, factor, -load<f64>(positions + 8 * c), width);
}
