import { bytesOf } from "../algebra/vector";

// What shapelets and patches share. A window at place p is the f32 values x[p + offsets[t]], for i32 offsets in bytes.

/** A value is held to this many deviations, so that no square overflows an f32. */
const FARTHEST: f64 = 1e4;

/** Writes (source[j·step] − centre)·factor for j below `length`, as f64 to `doubles` and as f32 to `singles`. */
export function gatherChannel(
  source: usize,
  step: i32,
  length: i32,
  centre: f64,
  factor: f64,
  doubles: usize,
  singles: usize,
): void {
  for (let j = 0; j < length; j++, source += bytesOf(step)) {
    const value = min(max((load<f64>(source) - centre) * factor, -FARTHEST), FARTHEST);
    store<f64>(doubles + bytesOf(j), value);
    store<f32>(singles + 4 * j, <f32>value);
  }
}

/**
 * For each of `count` windows, writes its scale s and the sum of its scaled squares, both f32. With a positive `floor`, the
 * window is centred and s = 1 / √(variance + floor). With 0 it stays as it is, and s = 1. It may read and write three places
 * past the end.
 */
export function describeWindows(
  values: usize,
  count: i32,
  offsets: usize,
  taps: i32,
  floor: f32,
  scales: usize,
  squares: usize,
): void {
  const share = f32x4.splat(1 / <f32>taps);
  const end = offsets + 4 * taps;
  for (let at: usize = 0; at < <usize>(4 * count); at += 16) {
    let mean = f32x4.splat(0);
    if (floor > 0)
      for (let tap = offsets; tap < end; tap += 4) mean = f32x4.add(mean, v128.load(values + at + load<usize>(tap)));
    mean = f32x4.mul(mean, share);
    let total = f32x4.splat(0);
    for (let tap = offsets; tap < end; tap += 4) {
      const gap = f32x4.sub(v128.load(values + at + load<usize>(tap)), mean);
      total = f32x4.add(total, f32x4.mul(gap, gap));
    }
    const one = f32x4.splat(1);
    const scale = floor > 0 ? f32x4.div(one, f32x4.sqrt(f32x4.add(f32x4.mul(total, share), f32x4.splat(floor)))) : one;
    v128.store(scales + at, scale);
    v128.store(squares + at, f32x4.mul(total, f32x4.mul(scale, scale)));
  }
}
