// Gram matrices of one panel under several sets of column factors, in 16-bit fixed point. One instruction then makes
// eight products, against two in f64. The sums are exact, so the result is the true Gram matrix of slightly moved rows.
import { bytesOf } from "../algebra/vector";

const ONE: f64 = 32767;

/**
 * Rounds each column of a row-major f64 panel to i16, as a part of its largest size, which goes to `sizes`.
 * `levels` gets one column after another, each `stride` long. It reads one value past the panel, and may write one
 * column more than there are.
 */
export function quantizeColumns(panel: usize, rows: i32, columns: i32, sizes: usize, levels: usize, stride: i32): void {
  const width = bytesOf(columns);
  const end = panel + width * rows;
  // Adding 1.5·2^52 rounds to a whole number, and leaves it in the low bits.
  const rounder = f64x2.splat(6755399441055744.0);
  for (let at: usize = 0; at < width; at += 16, levels += 4 * stride) {
    let size = f64x2.splat(1e-300);
    for (let cell = panel + at; cell < end; cell += width) size = f64x2.pmax(size, f64x2.abs(v128.load(cell)));
    v128.store(sizes + at, size);
    const scale = f64x2.div(f64x2.splat(ONE), size);
    for (let cell = panel + at, to = levels; cell < end; cell += width, to += 2) {
      const rounded = f64x2.add(f64x2.mul(v128.load(cell), scale), rounder);
      v128.store16_lane(to, rounded, 0);
      v128.store16_lane(to + 2 * stride, rounded, 4);
    }
  }
}

/**
 * G += Z·Zᵀ, where Z is the panel that `quantizeColumns` rounded, with each column times its factor. Columns whose
 * factor is 0 are skipped. `sums` is row-major f64, `stride` a side, and only the lower triangle of its first `rows`
 * is sure to be filled. `stride` is a multiple of 8. `work` holds (columns + 1)·(2·stride + 16) bytes.
 */
export function addWeightedGram(
  levels: usize,
  rows: i32,
  columns: i32,
  sizes: usize,
  factors: usize,
  work: usize,
  sums: usize,
  stride: i32,
): void {
  // `work` begins with the address and the weight of each kept column.
  let last = work;
  let squares: f64 = 0;
  for (let at: usize = 0; at < bytesOf(columns); at += 8) {
    const weight = load<f64>(factors + at) * load<f64>(sizes + at);
    store<usize>(last, levels + (at >> 2) * stride);
    store<f64>(last, weight, 8);
    squares += weight * weight;
    last += (<usize>(weight !== 0)) << 4;
  }
  if (squares < 1e-290) return;
  store<usize>(last, levels);
  store<f64>(last, 0, 8);

  // No row is then longer than ONE, so no sum overflows. Each i32 lane holds one row's values in two columns.
  const scale = ONE / sqrt(squares);
  const packed = last + 16;
  const length = (last - work + 16) & ~31;
  for (let kept = work; kept < last; kept += 32) {
    const first = load<usize>(kept);
    const second = load<usize>(kept, 16);
    const firstWeight = i16x8.splat(<i16>nearest(scale * load<f64>(kept, 8)));
    const secondWeight = i16x8.splat(<i16>nearest(scale * load<f64>(kept, 24)));
    for (let at = 0, to = packed + (kept - work); at < 2 * stride; at += 16, to += length) {
      const x = i16x8.q15mulr_sat_s(v128.load(first + at), firstWeight);
      const y = i16x8.q15mulr_sat_s(v128.load(second + at), secondWeight);
      v128.store(to, v128.shuffle<i16>(x, y, 0, 8, 1, 9, 2, 10, 3, 11));
      v128.store(to, v128.shuffle<i16>(x, y, 4, 12, 5, 13, 6, 14, 7, 15), 16);
    }
  }
  const unit = 32768 / ONE / scale;
  for (let row = 0; row < rows; row += 4) {
    const own = packed + length * (row >> 3) + 4 * (row & 4);
    for (let band = 0; band <= row >> 3; band++) {
      multiplyTile(own, packed + length * band, length);
      addTile(unit * unit, sums + bytesOf(row * stride + 8 * band), bytesOf(stride));
    }
  }
}

/** Four rows by eight, of i32. Keeping it apart from the loop that makes it leaves that loop all the registers. */
const TILE = memory.data(128, 16);

/** The exit between the two steps has the same purpose as in `multiplyStrips`. */
function multiplyTile(a: usize, b: usize, length: usize): void {
  let c00 = i32x4.splat(0);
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
    c00 = i32x4.add(c00, i32x4.dot_i16x8_s(x, left));
    c01 = i32x4.add(c01, i32x4.dot_i16x8_s(x, right));
    x = v128.load32_splat(a, 4);
    c10 = i32x4.add(c10, i32x4.dot_i16x8_s(x, left));
    c11 = i32x4.add(c11, i32x4.dot_i16x8_s(x, right));
    x = v128.load32_splat(a, 8);
    c20 = i32x4.add(c20, i32x4.dot_i16x8_s(x, left));
    c21 = i32x4.add(c21, i32x4.dot_i16x8_s(x, right));
    x = v128.load32_splat(a, 12);
    c30 = i32x4.add(c30, i32x4.dot_i16x8_s(x, left));
    c31 = i32x4.add(c31, i32x4.dot_i16x8_s(x, right));
    a += 32;
    b += 32;
    if (a >= end) break;
    left = v128.load(b);
    right = v128.load(b, 16);
    x = v128.load32_splat(a);
    c00 = i32x4.add(c00, i32x4.dot_i16x8_s(x, left));
    c01 = i32x4.add(c01, i32x4.dot_i16x8_s(x, right));
    x = v128.load32_splat(a, 4);
    c10 = i32x4.add(c10, i32x4.dot_i16x8_s(x, left));
    c11 = i32x4.add(c11, i32x4.dot_i16x8_s(x, right));
    x = v128.load32_splat(a, 8);
    c20 = i32x4.add(c20, i32x4.dot_i16x8_s(x, left));
    c21 = i32x4.add(c21, i32x4.dot_i16x8_s(x, right));
    x = v128.load32_splat(a, 12);
    c30 = i32x4.add(c30, i32x4.dot_i16x8_s(x, left));
    c31 = i32x4.add(c31, i32x4.dot_i16x8_s(x, right));
    a += 32;
    b += 32;
  } while (a < end);
  v128.store(TILE, c00);
  v128.store(TILE, c01, 16);
  v128.store(TILE, c10, 32);
  v128.store(TILE, c11, 48);
  v128.store(TILE, c20, 64);
  v128.store(TILE, c21, 80);
  v128.store(TILE, c30, 96);
  v128.store(TILE, c31, 112);
}

function addTile(unit: f64, sums: usize, down: usize): void {
  const units = f64x2.splat(unit);
  for (let at: usize = 0; at < 128; at += 8) {
    const to = sums + down * (at >> 5) + 2 * (at & 31);
    v128.store(to, f64x2.add(v128.load(to), f64x2.mul(units, f64x2.convert_low_i32x4_s(v128.load64_zero(TILE + at)))));
  }
}
