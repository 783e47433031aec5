// Histograms of gradient directions. A pixel's weight is shared between its two nearest directions and its four
// nearest cell centres. The pixels between four centres make a patch, which keeps one f32 lane for each of the four.
import { bytesOf, extremes } from "../algebra/vector";

/** atan(t) / 2π ≈ t·Σ ARCTANGENT[k]·t^2k for t from 0 to 1, within 1e-7 of a turn: a least-squares fit at Chebyshev nodes. */
const ARCTANGENT = memory.data<f32>([
  0.159154247, -0.053024064, 0.0315077322, -0.0210019307, 0.012573214, -0.00526886433, 0.00105969971,
]);
/** A cell is divided by its own weight plus this much of the mean cell's, so that a nearly flat cell stays faint. */
const DAMPING: f64 = 0.3;

/**
 * target[y][x] = picture[lineOf[y]][columnOf[x]], on f64 pixels with i32 indices. Returns 1 over the picture's range,
 * or 0 if it has none to speak of.
 */
export function gatherPixels(
  picture: usize,
  width: i32,
  height: i32,
  columnOf: usize,
  columns: i32,
  lineOf: usize,
  lines: i32,
  target: usize,
): f64 {
  const range = extremes(picture, width * height);
  const low = f64x2.extract_lane(range, 0);
  for (let y = 0; y < lines; y++) {
    const line = picture + bytesOf(width * load<i32>(lineOf + 4 * y));
    for (let at = columnOf, end = columnOf + 4 * columns; at < end; at += 4, target += 8) {
      store<f64>(target, load<f64>(line + bytesOf(load<i32>(at))) - low);
    }
  }
  const size = f64x2.extract_lane(range, 1) - low;
  return size > 1e-290 ? 1 / size : 0;
}

/** (after − before)·scale for four f64 pixels, as f32. */
function slopes(before: usize, after: usize, scale: v128): v128 {
  const low = f64x2.mul(f64x2.sub(v128.load(after), v128.load(before)), scale);
  const high = f64x2.mul(f64x2.sub(v128.load(after, 16), v128.load(before, 16)), scale);
  return v128.shuffle<i64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2);
}

function horner(total: v128, square: v128, term: usize): v128 {
  return f32x4.add(f32x4.mul(total, square), v128.load32_splat(ARCTANGENT + 4 * term));
}

/**
 * For `count` f64 pixels in lines of `stride`, each with neighbours on all sides, writes the bin at or before the
 * gradient's direction (i32), and the parts of the weight √|gradient| that go to that bin and to the next (f32).
 * Bin 0 points along the line. It may read and write three values past the end.
 */
export function binDirections(
  pixels: usize,
  count: i32,
  stride: i32,
  scale: f64,
  binCount: i32,
  bins: usize,
  nearer: usize,
  further: usize,
): void {
  const line = bytesOf(stride);
  const scales = f64x2.splat(scale);
  const zero = f32x4.splat(0);
  const binCounts = f32x4.splat(<f32>binCount);
  const lastBin = f32x4.splat(<f32>(binCount - 1));
  for (let at: usize = 0, end = (<usize>count) << 2; at < end; at += 16, pixels += 32) {
    const x = slopes(pixels - 8, pixels + 8, scales);
    const y = slopes(pixels - line, pixels + line, scales);
    const across = f32x4.abs(x);
    const down = f32x4.abs(y);
    const t = f32x4.div(f32x4.pmin(across, down), f32x4.pmax(f32x4.pmax(across, down), f32x4.splat(1e-30)));
    const t2 = f32x4.mul(t, t);
    let turn = v128.load32_splat(ARCTANGENT, 24);
    turn = f32x4.mul(t, horner(horner(horner(horner(horner(horner(turn, t2, 5), t2, 4), t2, 3), t2, 2), t2, 1), t2, 0));
    // Three reflections take the first eighth of a turn to the whole: |c − turn| where the mask holds, else |0 − turn|.
    turn = f32x4.abs(f32x4.sub(v128.and(f32x4.gt(down, across), f32x4.splat(0.25)), turn));
    turn = f32x4.abs(f32x4.sub(v128.and(f32x4.lt(x, zero), f32x4.splat(0.5)), turn));
    turn = f32x4.abs(f32x4.sub(v128.and(f32x4.lt(y, zero), f32x4.splat(1)), turn));
    const position = f32x4.mul(turn, binCounts);
    const bin = f32x4.pmin(f32x4.floor(position), lastBin);
    const weight = f32x4.sqrt(f32x4.sqrt(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y))));
    const passedOn = f32x4.mul(weight, f32x4.sub(position, bin));
    v128.store(bins + at, i32x4.trunc_sat_f32x4_s(bin));
    v128.store(nearer + at, f32x4.sub(weight, passedOn));
    v128.store(further + at, passedOn);
  }
}

/**
 * Adds the results of `binDirections` to `patches`: (cells + 1)² × (binCount + 1) × 4 f32, whose last bin is bin 0 again.
 * `columns` and `lines` have 32 bytes for each column and line of the picture: its four f32 weights for the centres at
 * top left, top right, bottom left and bottom right, then the bytes that it adds to its patch's address (i32).
 */
export function poolDirections(
  bins: usize,
  nearer: usize,
  further: usize,
  stride: i32,
  columns: usize,
  width: i32,
  lines: usize,
  height: i32,
  patches: usize,
): void {
  const columnsEnd = columns + 32 * width;
  for (let y = 0; y < height; y++, lines += 32) {
    const lineWeights = v128.load(lines);
    const band = patches + load<usize>(lines, 16);
    for (let column = columns, at: usize = 4 * y * stride; column < columnsEnd; column += 32, at += 4) {
      const weights = f32x4.mul(lineWeights, v128.load(column));
      const sums = band + load<usize>(column, 16) + (load<usize>(bins + at) << 4);
      v128.store(sums, f32x4.add(v128.load(sums), f32x4.mul(weights, v128.load32_splat(nearer + at))));
      v128.store(sums, f32x4.add(v128.load(sums, 16), f32x4.mul(weights, v128.load32_splat(further + at))), 16);
    }
  }
}

/** Gathers each cell's histogram h from its four patches, and writes √(h / (Σh + DAMPING·mean Σh)): cells² × binCount f64. */
export function normalizeCells(patches: usize, cells: i32, binCount: i32, target: usize): void {
  const right = (<usize>(binCount + 1)) << 4;
  const below = right * (cells + 1);
  const cellBytes = bytesOf(binCount);
  let all: f64 = 0;
  let end = target;
  for (let y = 0; y < cells; y++, patches += right) {
    for (let x = 0; x < cells; x++, patches += right, end += cellBytes) {
      // Backwards, so that the extra bin is at hand when bin 0 is written.
      let extra: f64 = 0;
      for (let bin = binCount; bin >= 0; bin--) {
        const at = patches + 16 * bin;
        const sum = <f64>(
          (load<f32>(at, 12) + load<f32>(at + right, 8) + load<f32>(at + below, 4) + load<f32>(at + below + right))
        );
        all += sum;
        if (bin == binCount) extra = sum;
        else store<f64>(end + bytesOf(bin), bin == 0 ? sum + extra : sum);
      }
    }
  }
  if (all == 0) return;
  for (; target < end; target += cellBytes) {
    let weight = (DAMPING * all) / (cells * cells);
    for (let at = target; at < target + cellBytes; at += 8) weight += load<f64>(at);
    for (let at = target; at < target + cellBytes; at += 8) store<f64>(at, sqrt(load<f64>(at) / weight));
  }
}
