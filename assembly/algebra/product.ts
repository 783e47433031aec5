// C += A·Bᵀ on f64. Both factors are first packed into strips: four lines side by side, one step of depth after
// another, so that the inner loop reads two streams in order. Each cell of C adds its terms in order of depth, so a
// row's result does not depend on the rows beside it or on how the work is cut into panels.
import { bytesOf } from "./vector";

/**
 * Packs `lines` vectors of `depth` values, where value k of line i is source[i·lineStride + k·depthStride].
 * Strips begin `stripDepth` steps apart, so that several calls can each pack a part of the depth. The last strip is
 * filled up with zeros. `strips` needs 16-byte alignment.
 */
export function packStrips(
  source: usize,
  lines: i32,
  depth: i32,
  lineStride: i32,
  depthStride: i32,
  strips: usize,
  stripDepth: i32,
): void {
  const across = bytesOf(lineStride);
  const along = bytesOf(depthStride);
  for (let line = 0; line < lines; line += 4, strips += bytesOf(4 * (stripDepth - depth))) {
    let from = source + across * line;
    const end = strips + bytesOf(4 * depth);
    if (line + 4 <= lines) {
      for (; strips < end; strips += 32, from += along) {
        v128.store(strips, v128.load64_lane(from + across, v128.load64_zero(from), 1));
        v128.store(strips, v128.load64_lane(from + 3 * across, v128.load64_zero(from + 2 * across), 1), 16);
      }
    } else {
      for (; strips < end; strips += 32, from += along) {
        store<f64>(strips, load<f64>(from));
        store<f64>(strips, line + 1 < lines ? load<f64>(from + across) : 0, 8);
        store<f64>(strips, line + 2 < lines ? load<f64>(from + 2 * across) : 0, 16);
        store<f64>(strips, 0, 24);
      }
    }
  }
}

/**
 * Adds the products of one strip of A with the first `count` strips of B to four rows of C. C is row-major, `stride`
 * values a row, with room for 4·count columns.
 */
export function multiplyStrips(a: usize, b: usize, count: i32, depth: i32, c: usize, stride: i32): void {
  const down = bytesOf(stride);
  const end = a + bytesOf(4 * depth);
  for (let strip = 0; strip < count; strip++, c += 32) {
    let c00 = v128.load(c);
    let c01 = v128.load(c, 16);
    let c10 = v128.load(c + down);
    let c11 = v128.load(c + down, 16);
    let c20 = v128.load(c + 2 * down);
    let c21 = v128.load(c + 2 * down, 16);
    let c30 = v128.load(c + 3 * down);
    let c31 = v128.load(c + 3 * down, 16);
    let at = a;
    let left: v128;
    let right: v128;
    let x: v128;
    // One step of depth, four times over, since V8 checks the stack on each turn of a loop. The exits between the steps
    // also keep it from starting all their loads at once, for which there are too few registers.
    do {
      left = v128.load(b);
      right = v128.load(b, 16);
      x = v128.load64_splat(at);
      c00 = f64x2.add(c00, f64x2.mul(x, left));
      c01 = f64x2.add(c01, f64x2.mul(x, right));
      x = v128.load64_splat(at, 8);
      c10 = f64x2.add(c10, f64x2.mul(x, left));
      c11 = f64x2.add(c11, f64x2.mul(x, right));
      x = v128.load64_splat(at, 16);
      c20 = f64x2.add(c20, f64x2.mul(x, left));
      c21 = f64x2.add(c21, f64x2.mul(x, right));
      x = v128.load64_splat(at, 24);
      c30 = f64x2.add(c30, f64x2.mul(x, left));
      c31 = f64x2.add(c31, f64x2.mul(x, right));
      at += 32;
      b += 32;
      if (at >= end) break;
      left = v128.load(b);
      right = v128.load(b, 16);
      x = v128.load64_splat(at);
      c00 = f64x2.add(c00, f64x2.mul(x, left));
      c01 = f64x2.add(c01, f64x2.mul(x, right));
      x = v128.load64_splat(at, 8);
      c10 = f64x2.add(c10, f64x2.mul(x, left));
      c11 = f64x2.add(c11, f64x2.mul(x, right));
      x = v128.load64_splat(at, 16);
      c20 = f64x2.add(c20, f64x2.mul(x, left));
      c21 = f64x2.add(c21, f64x2.mul(x, right));
      x = v128.load64_splat(at, 24);
      c30 = f64x2.add(c30, f64x2.mul(x, left));
      c31 = f64x2.add(c31, f64x2.mul(x, right));
      at += 32;
      b += 32;
      if (at >= end) break;
      left = v128.load(b);
      right = v128.load(b, 16);
      x = v128.load64_splat(at);
      c00 = f64x2.add(c00, f64x2.mul(x, left));
      c01 = f64x2.add(c01, f64x2.mul(x, right));
      x = v128.load64_splat(at, 8);
      c10 = f64x2.add(c10, f64x2.mul(x, left));
      c11 = f64x2.add(c11, f64x2.mul(x, right));
      x = v128.load64_splat(at, 16);
      c20 = f64x2.add(c20, f64x2.mul(x, left));
      c21 = f64x2.add(c21, f64x2.mul(x, right));
      x = v128.load64_splat(at, 24);
      c30 = f64x2.add(c30, f64x2.mul(x, left));
      c31 = f64x2.add(c31, f64x2.mul(x, right));
      at += 32;
      b += 32;
      if (at >= end) break;
      left = v128.load(b);
      right = v128.load(b, 16);
      x = v128.load64_splat(at);
      c00 = f64x2.add(c00, f64x2.mul(x, left));
      c01 = f64x2.add(c01, f64x2.mul(x, right));
      x = v128.load64_splat(at, 8);
      c10 = f64x2.add(c10, f64x2.mul(x, left));
      c11 = f64x2.add(c11, f64x2.mul(x, right));
      x = v128.load64_splat(at, 16);
      c20 = f64x2.add(c20, f64x2.mul(x, left));
      c21 = f64x2.add(c21, f64x2.mul(x, right));
      x = v128.load64_splat(at, 24);
      c30 = f64x2.add(c30, f64x2.mul(x, left));
      c31 = f64x2.add(c31, f64x2.mul(x, right));
      at += 32;
      b += 32;
    } while (at < end);
    v128.store(c, c00);
    v128.store(c, c01, 16);
    v128.store(c + down, c10);
    v128.store(c + down, c11, 16);
    v128.store(c + 2 * down, c20);
    v128.store(c + 2 * down, c21, 16);
    v128.store(c + 3 * down, c30);
    v128.store(c + 3 * down, c31, 16);
  }
}

/** Fills the upper triangle of a row-major matrix, `stride` values a row, from its lower one. */
export function mirrorLower(matrix: usize, side: i32, stride: i32): void {
  const down = bytesOf(stride);
  for (let i = 1; i < side; i++) {
    let to = matrix + bytesOf(i);
    for (let from = matrix + down * i, end = from + bytesOf(i); from < end; from += 8, to += down)
      store<f64>(to, load<f64>(from));
  }
}
