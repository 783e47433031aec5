// Dilated filters of nine taps: three of 2 and six of −1, so output = 3·(sum of three) − (sum of all nine). A row is
// first rounded to LEVELS whole steps between its own extremes. All sums are then exact i32, four at a time.
import { bytesOf, extremes } from "../algebra/vector";

const LEVELS: f64 = <f64>(1 << 26);
/** Rounding moves an output by at most 6 steps. With this margin, one that equals its threshold is never above it. */
const MARGIN: f64 = 8;
/** Beyond every output, which is within ±6·LEVELS. */
const FARTHEST: f64 = <f64>(1 << 30);

/**
 * Writes an f64 row as i32 levels and as three times those, each with `padding` copies of the end values on both
 * sides. Returns the steps in one unit of the row.
 */
export function quantizeRow(row: usize, length: i32, padding: i32, levels: usize, tripled: usize): f64 {
  const range = extremes(row, length);
  const low = f64x2.extract_lane(range, 0);
  const scale = LEVELS / max(f64x2.extract_lane(range, 1) - low, 1e-290);
  for (let i = -padding; i < length + padding; i++, levels += 4, tripled += 4) {
    const level = <i32>((load<f64>(row + bytesOf(min(max(i, 0), length - 1))) - low) * scale);
    store<i32>(levels, level);
    store<i32>(tripled, 3 * level);
  }
  return scale;
}

/** A threshold in steps, in every lane. */
function inSteps(threshold: usize, scale: f64): v128 {
  return i32x4.splat(<i32>max(min(load<f64>(threshold) * scale + MARGIN, FARTHEST), -FARTHEST));
}

/**
 * For each of `filters` filters of one dilation, and each of its four f64 thresholds, writes the share of `length`
 * outputs that lie above the threshold. `levels` and `tripled` point at the first output's first tap, and are read three
 * values past the last output's last, which must be levels or 0.
 * `taps` has three bytes a filter: the taps that are 2. `totals` holds length + 4 i32.
 */
export function poolFilters(
  levels: usize,
  tripled: usize,
  scale: f64,
  length: i32,
  dilation: i32,
  filters: i32,
  taps: usize,
  thresholds: usize,
  totals: usize,
  shares: usize,
): void {
  const bytes = (<usize>length) << 2;
  const step = (<usize>dilation) << 2;
  for (let at: usize = 0; at < bytes; at += 16) {
    let total = v128.load(levels + at);
    for (let tap: usize = 1; tap < 9; tap++) total = i32x4.add(total, v128.load(levels + at + tap * step));
    v128.store(totals + at, total);
  }
  // Lanes past the last output fall below every threshold.
  v128.store(totals + bytes, i32x4.splat(i32.MAX_VALUE));

  const lengths = f64x2.splat(length);
  for (; filters > 0; filters--, taps += 3, thresholds += 32, shares += 32) {
    const a = tripled + step * load<u8>(taps);
    const b = tripled + step * load<u8>(taps, 1);
    const c = tripled + step * load<u8>(taps, 2);
    const t0 = inSteps(thresholds, scale);
    const t1 = inSteps(thresholds + 8, scale);
    const t2 = inSteps(thresholds + 16, scale);
    const t3 = inSteps(thresholds + 24, scale);
    let n0 = i32x4.splat(0);
    let n1 = n0;
    let n2 = n0;
    let n3 = n0;
    let at: usize = 0;
    do {
      const output = i32x4.add(
        i32x4.add(v128.load(a + at), v128.load(b + at)),
        i32x4.sub(v128.load(c + at), v128.load(totals + at)),
      );
      n0 = i32x4.sub(n0, i32x4.gt_s(output, t0));
      n1 = i32x4.sub(n1, i32x4.gt_s(output, t1));
      n2 = i32x4.sub(n2, i32x4.gt_s(output, t2));
      n3 = i32x4.sub(n3, i32x4.gt_s(output, t3));
      at += 16;
    } while (at < bytes);
    v128.store(shares, f64x2.div(sumLanes(n0, n1), lengths));
    v128.store(shares, f64x2.div(sumLanes(n2, n3), lengths), 16);
  }
}

/** The sums of two vectors' i32 lanes, as two f64. */
function sumLanes(x: v128, y: v128): v128 {
  const pairs = i32x4.add(v128.shuffle<i32>(x, y, 0, 4, 1, 5), v128.shuffle<i32>(x, y, 2, 6, 3, 7));
  return f64x2.convert_low_i32x4_s(i32x4.add(pairs, v128.shuffle<i32>(pairs, pairs, 2, 3, 2, 3)));
}
