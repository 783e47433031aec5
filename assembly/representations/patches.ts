import { bytesOf } from "../algebra/vector";

// A picture is taken a line at a time. Each place in the line gets some f32 responses, which `poolLine` adds to 3 × 3 cells.

/**
 * Scales `lines` lines of `from` f64 values to `to` values each, by the mean of what each covers, and writes them as columns.
 * Twice over, that scales a picture both ways.
 */
export function shrinkLines(source: usize, lines: i32, from: i32, to: i32, target: usize): void {
  for (let x = 0; x < to; x++) {
    // In units of 1 / to of an old value, every edge is a whole number.
    const left = x * from;
    const right = left + from;
    const first = left / to;
    for (let line = 0; line < lines; line++, target += 8) {
      let total: f64 = 0;
      for (let old = first; old * to < right; old++) {
        total += load<f64>(source + bytesOf(line * from + old)) * (min(right, (old + 1) * to) - max(left, old * to));
      }
      store<f64>(target, total / from);
    }
  }
}

function rectify(target: usize, product: v128, scale: v128, bias: v128, threshold: v128): void {
  const response = f32x4.add(f32x4.mul(product, scale), bias);
  v128.store(target, f32x4.pmax(f32x4.sub(response, threshold), f32x4.splat(0)));
  v128.store(target, f32x4.pmax(f32x4.sub(f32x4.neg(response), threshold), f32x4.splat(0)), 16);
}

/**
 * For `count` windows of `describeWindows` and 16 filters, r = scale·(window·filter) + bias. `block` is f32: the 16 biases, and
 * then taps × 16 weights, which sum to 0 in each filter. A place gets 32 f32: for each four filters, max(r − threshold, 0) and
 * then max(−r − threshold, 0).
 */
export function respondToPatches(
  values: usize,
  scales: usize,
  count: i32,
  offsets: usize,
  taps: i32,
  block: usize,
  threshold: f32,
  target: usize,
): void {
  const thresholds = f32x4.splat(threshold);
  for (const end = values + 4 * count; values < end; values += 4, scales += 4, target += 128) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let tap = offsets, weights = block + 64; tap < offsets + 4 * taps; tap += 4, weights += 64) {
      const x = v128.load32_splat(values + load<usize>(tap));
      a = f32x4.add(a, f32x4.mul(x, v128.load(weights)));
      b = f32x4.add(b, f32x4.mul(x, v128.load(weights, 16)));
      c = f32x4.add(c, f32x4.mul(x, v128.load(weights, 32)));
      d = f32x4.add(d, f32x4.mul(x, v128.load(weights, 48)));
    }
    const scale = v128.load32_splat(scales);
    inline.always(rectify(target, a, scale, v128.load(block), thresholds));
    inline.always(rectify(target + 32, b, scale, v128.load(block, 16), thresholds));
    inline.always(rectify(target + 64, c, scale, v128.load(block, 32), thresholds));
    inline.always(rectify(target + 96, d, scale, v128.load(block, 48), thresholds));
  }
}

/** How near a level is to each of 0, 1, 2 and 3. The four sum to 1. */
function nearness(at: usize, low: f32, factor: f32): v128 {
  const level = f32x4.splat(min<f32>(max<f32>((load<f32>(at) - low) * factor, 0), 3));
  return f32x4.pmax(f32x4.sub(f32x4.splat(1), f32x4.abs(f32x4.sub(level, f32x4(0, 1, 2, 3)))), f32x4.splat(0));
}

/**
 * Shares each of `count` f32 pixels among 4 × 4 × 4 colours, blue running fastest. Its green and blue lie `plane` and
 * 2·`plane` bytes after its red, and a level is (value − low)·factor, from 0 to 3.
 */
export function shareColours(red: usize, plane: usize, count: i32, low: f32, factor: f32, target: usize): void {
  for (const end = red + 4 * count; red < end; red += 4) {
    let reds = nearness(red, low, factor);
    let greens = nearness(red + plane, low, factor);
    const blues = nearness(red + 2 * plane, low, factor);
    for (let r = 0; r < 4; r++, reds = v128.shuffle<i32>(reds, reds, 1, 2, 3, 0)) {
      const mixed = f32x4.mul(blues, v128.shuffle<i32>(reds, reds, 0, 0, 0, 0));
      for (let g = 0; g < 4; g++, target += 16, greens = v128.shuffle<i32>(greens, greens, 1, 2, 3, 0)) {
        v128.store(target, f32x4.mul(mixed, v128.shuffle<i32>(greens, greens, 0, 0, 0, 0)));
      }
    }
  }
}

/**
 * Adds a line of `count` places, each with `width` f32, a multiple of 4, to 3 × 3 × width f32 `sums`. `across` has each place's
 * weights for the three columns of cells, and `down` the line's for their three rows, all f32.
 */
export function poolLine(responses: usize, count: i32, width: i32, across: usize, down: usize, sums: usize): void {
  const bytes = (<usize>width) << 2;
  for (let column: usize = 0; column < bytes; column += 16) {
    let left = f32x4.splat(0);
    let middle = left;
    let right = left;
    for (let weights = across, at = responses + column; weights < across + 12 * count; weights += 12, at += bytes) {
      const x = v128.load(at);
      left = f32x4.add(left, f32x4.mul(x, v128.load32_splat(weights)));
      middle = f32x4.add(middle, f32x4.mul(x, v128.load32_splat(weights, 4)));
      right = f32x4.add(right, f32x4.mul(x, v128.load32_splat(weights, 8)));
    }
    for (let row = 0, cell = sums + column; row < 3; row++, cell += 3 * bytes) {
      const weight = v128.load32_splat(down + 4 * row);
      v128.store(cell, f32x4.add(v128.load(cell), f32x4.mul(weight, left)));
      v128.store(cell + bytes, f32x4.add(v128.load(cell + bytes), f32x4.mul(weight, middle)));
      v128.store(cell + 2 * bytes, f32x4.add(v128.load(cell + 2 * bytes), f32x4.mul(weight, right)));
    }
  }
}

/** Writes the roots of an even `count` of f32 sums as f64, and sets the sums back to 0. */
export function takeRoots(sums: usize, count: i32, target: usize): void {
  for (const end = sums + 4 * count; sums < end; sums += 8, target += 16) {
    v128.store(target, f64x2.sqrt(f64x2.promote_low_f32x4(v128.load64_zero(sums))));
    store<u64>(sums, 0);
  }
}
