import { bytesOf } from "../algebra/vector";

// Series here are f64, at 8-byte alignment.

/**
 * Writes the sum of some channels or, with `differenced`, the `length` − 1 steps of that sum. `channels` lists `count`
 * i32 offsets into `values`, in bytes. It may read and write one value past the end.
 */
export function sumChannels(
  values: usize,
  channels: usize,
  count: i32,
  length: i32,
  differenced: bool,
  target: usize,
): void {
  for (let at: usize = 0; at < bytesOf(length - <i32>differenced); at += 16) {
    let total = f64x2.splat(0);
    for (let channel = 0; channel < count; channel++) {
      const from = values + load<usize>(channels + 4 * channel) + at;
      total = f64x2.add(total, differenced ? f64x2.sub(v128.load(from, 8), v128.load(from)) : v128.load(from));
    }
    v128.store(target + at, total);
  }
}

/** The product of two complex numbers, each as its real and imaginary lane. */
function multiply(a: v128, b: v128): v128 {
  const crossed = f64x2.mul(v128.shuffle<i64>(a, a, 1, 0), v128.shuffle<i64>(b, b, 1, 1));
  return f64x2.add(f64x2.mul(a, v128.shuffle<i64>(b, b, 0, 0)), f64x2.mul(crossed, f64x2(-1, 1)));
}

/**
 * Writes the sizes of frequencies 1 to size / 2 in the Fourier transform of the centred values, padded with zeros to `size`,
 * a power of 2 from 2 up. `work` holds 2·size values. Its angles come by halving, since engines differ in their sines.
 */
export function spectrumOf(values: usize, length: i32, size: i32, work: usize, target: usize): void {
  let mean: f64 = 0;
  for (let j = 0; j < length; j++) mean += load<f64>(values + bytesOf(j)) / length;
  for (let j = 0, reversed = 0; j < size; j++) {
    v128.store(work + 16 * reversed, f64x2(j < length ? load<f64>(values + bytesOf(j)) - mean : 0, 0));
    let bit = size >> 1;
    for (; reversed & bit; bit >>= 1) reversed ^= bit;
    reversed |= bit;
  }
  let cosine: f64 = -1;
  let sine: f64 = 0;
  for (let half = 1; half < size; half <<= 1) {
    let turn = f64x2(1, 0);
    for (let k = 0; k < half; k++, turn = multiply(turn, f64x2(cosine, sine))) {
      for (let at = work + 16 * k; at < work + 16 * size; at += 32 * half) {
        const even = v128.load(at);
        const odd = multiply(v128.load(at + 16 * half), turn);
        v128.store(at, f64x2.add(even, odd));
        v128.store(at + 16 * half, f64x2.sub(even, odd));
      }
    }
    cosine = sqrt((1 + cosine) / 2);
    sine = half == 1 ? 1 : sine / (2 * cosine);
  }
  for (let k = 1; k <= size >> 1; k++) {
    const square = f64x2.mul(v128.load(work + 16 * k), v128.load(work + 16 * k));
    store<f64>(target + bytesOf(k - 1), sqrt(f64x2.extract_lane(square, 0) + f64x2.extract_lane(square, 1)));
  }
}

/**
 * Cuts the values into 2, 4, … 2^levels parts, at most one a value, and takes every two neighbouring parts for an interval. Of
 * one with n values it writes min(most, ⌈n / 4⌉) evenly spaced quantiles, or the median if that is 1, and takes its mean
 * from every second. `ranks` are those of `rankRow`, so nothing is sorted again. `work` needs 48·length + 16 bytes. It returns
 * the end of what it wrote.
 */
export function intervalQuantiles(
  values: usize,
  ranks: usize,
  length: i32,
  levels: i32,
  most: i32,
  work: usize,
  target: usize,
): usize {
  const sorted = work;
  const dealt = sorted + bytesOf(length);
  const parts = dealt + bytesOf(2 * length);
  const cursors = parts + 4 * length;

  // Twice a rank is a whole number, so counting puts the values in order, each with its part at the last level.
  memory.fill(cursors, 0, 8 * length + 8);
  for (let j = 0; j < length; j++) advance(cursors + 4 * <i32>(2 * load<f64>(ranks + bytesOf(j))), 1);
  for (let key = 0, before = 0; key <= 2 * length; key++) {
    const count = load<i32>(cursors + 4 * key);
    store<i32>(cursors + 4 * key, before);
    before += count;
  }
  for (let j = 0; j < length; j++) {
    const place = advance(cursors + 4 * <i32>(2 * load<f64>(ranks + bytesOf(j))), 1);
    store<f64>(sorted + bytesOf(place), load<f64>(values + bytesOf(j)));
    store<i32>(parts + 4 * place, (((j + 1) << levels) - 1) / length);
  }

  for (let level = 1; level <= levels; level++) {
    // Interval k − 1 starts where part k − 1 does, in the first half of `dealt` for an odd k and the second for an even one.
    for (let k = 0; k <= 1 << level; k++) store<usize>(cursors + 4 * k, intervalAt(dealt, length, level, k));
    for (let place = 0; place < length; place++) {
      const cursor = cursors + 4 * (load<i32>(parts + 4 * place) >> (levels - level));
      const value = load<f64>(sorted + bytesOf(place));
      store<f64>(<usize>advance(cursor, 8), value);
      store<f64>(<usize>advance(cursor + 4, 8), value);
    }
    for (let k = 1; k < 1 << level; k++) {
      const first = intervalAt(dealt, length, level, k);
      target = writeQuantiles(first, <i32>((load<usize>(cursors + 4 * k) - first) >> 3), most, target);
    }
  }
  return target;
}

/** Adds to an i32 in memory, and gives what it was. */
function advance(at: usize, by: i32): i32 {
  const before = load<i32>(at);
  store<i32>(at, before + by);
  return before;
}

function intervalAt(dealt: usize, length: i32, level: i32, k: i32): usize {
  return dealt + bytesOf(((max(k - 1, 0) * length) >> level) + (k & 1 ? 0 : length));
}

function writeQuantiles(sorted: usize, size: i32, most: i32, target: usize): usize {
  const count = min(most, (size + 3) >> 2);
  let total: f64 = 0;
  for (let at = 0; at < size; at++) total += load<f64>(sorted + bytesOf(at));
  for (let pick = 0; pick < count; pick++, target += 8) {
    const place = count == 1 ? size >> 1 : (2 * pick * (size - 1) + count - 1) / (2 * count - 2);
    store<f64>(target, load<f64>(sorted + bytesOf(place)) - (pick & 1 ? total / size : 0));
  }
  return target;
}
