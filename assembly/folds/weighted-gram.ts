import { bytesOf } from "../algebra/vector";

/**
 * G += Z·Zᵀ, where Z is a panel with each column times its factor. The products are taken in f32, eight at a time, and
 * columns whose factor is 0 are skipped. `strips` is the panel as `packStrips` leaves it: `count` strips of `depth`.
 * `sums` is row-major f64 with `stride` values a row, a multiple of 8, and only its lower triangle is sure to be filled.
 * `work` holds depth·(stride + 4) f32, at 16-byte alignment.
 */
export function addWeightedGram(
  strips: usize,
  count: i32,
  depth: i32,
  factors: usize,
  work: usize,
  sums: usize,
  stride: i32,
): void {
  let last = work;
  for (let at: usize = 0; at < bytesOf(depth); at += 8) {
    store<usize>(last, at);
    last += (<usize>(load<f64>(factors + at) !== 0)) << 2;
  }
  if (last == work) return;
  // Two strips lie side by side, so that one stream gives eight rows.
  const packed = work + 16 * depth;
  const length = (last - work) << 3;
  for (let strip = 0; strip < count; strip++, strips += bytesOf(4 * depth)) {
    const own = packed + length * (strip >> 1) + 16 * (strip & 1);
    for (let kept = work, to = own; kept < last; kept += 4, to += 32) {
      const at = load<usize>(kept);
      const factor = v128.load64_splat(factors + at);
      v128.store64_lane(to, f32x4.demote_f64x2_zero(f64x2.mul(v128.load(strips + 4 * at), factor)), 0);
      v128.store64_lane(to, f32x4.demote_f64x2_zero(f64x2.mul(v128.load(strips + 4 * at, 16), factor)), 0, 8);
    }
    for (let pair = 0; pair <= strip >> 1; pair++) {
      addTile(own, packed + length * pair, length, sums + bytesOf(4 * strip * stride + 8 * pair), bytesOf(stride));
    }
  }
}

/** Four rows by eight. The exit between the two steps has the same purpose as in `multiplyStrips`. */
function addTile(a: usize, b: usize, length: usize, sums: usize, down: usize): void {
  let c00 = f32x4.splat(0);
  let c01 = c00;
  let c10 = c00;
  let c11 = c00;
  let c20 = c00;
  let c21 = c00;
  let c30 = c00;
  let c31 = c00;
  let left: v128;
  let right: v128;
  let x: v128;
  const end = a + length;
  do {
    left = v128.load(b);
    right = v128.load(b, 16);
    x = v128.load32_splat(a);
    c00 = f32x4.add(c00, f32x4.mul(x, left));
    c01 = f32x4.add(c01, f32x4.mul(x, right));
    x = v128.load32_splat(a, 4);
    c10 = f32x4.add(c10, f32x4.mul(x, left));
    c11 = f32x4.add(c11, f32x4.mul(x, right));
    x = v128.load32_splat(a, 8);
    c20 = f32x4.add(c20, f32x4.mul(x, left));
    c21 = f32x4.add(c21, f32x4.mul(x, right));
    x = v128.load32_splat(a, 12);
    c30 = f32x4.add(c30, f32x4.mul(x, left));
    c31 = f32x4.add(c31, f32x4.mul(x, right));
    a += 32;
    b += 32;
    if (a >= end) break;
    left = v128.load(b);
    right = v128.load(b, 16);
    x = v128.load32_splat(a);
    c00 = f32x4.add(c00, f32x4.mul(x, left));
    c01 = f32x4.add(c01, f32x4.mul(x, right));
    x = v128.load32_splat(a, 4);
    c10 = f32x4.add(c10, f32x4.mul(x, left));
    c11 = f32x4.add(c11, f32x4.mul(x, right));
    x = v128.load32_splat(a, 8);
    c20 = f32x4.add(c20, f32x4.mul(x, left));
    c21 = f32x4.add(c21, f32x4.mul(x, right));
    x = v128.load32_splat(a, 12);
    c30 = f32x4.add(c30, f32x4.mul(x, left));
    c31 = f32x4.add(c31, f32x4.mul(x, right));
    a += 32;
    b += 32;
  } while (a < end);
  addEight(sums, c00, c01);
  addEight(sums + down, c10, c11);
  addEight(sums + 2 * down, c20, c21);
  addEight(sums + 3 * down, c30, c31);
}

/** Adds two vectors of f32 to eight f64. */
function addEight(sums: usize, x: v128, y: v128): void {
  v128.store(sums, f64x2.add(v128.load(sums), f64x2.promote_low_f32x4(x)));
  v128.store(sums, f64x2.add(v128.load(sums, 16), f64x2.promote_low_f32x4(v128.shuffle<i64>(x, x, 1, 1))), 16);
  v128.store(sums, f64x2.add(v128.load(sums, 32), f64x2.promote_low_f32x4(y)), 32);
  v128.store(sums, f64x2.add(v128.load(sums, 48), f64x2.promote_low_f32x4(v128.shuffle<i64>(y, y, 1, 1))), 48);
}
