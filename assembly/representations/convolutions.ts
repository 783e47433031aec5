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

/** Two thresholds in steps, as the first two i32 lanes. */
function inSteps(thresholds: v128, scales: v128): v128 {
  const steps = f64x2.add(f64x2.mul(thresholds, scales), f64x2.splat(MARGIN));
  const bounded = f64x2.pmax(f64x2.pmin(steps, f64x2.splat(FARTHEST)), f64x2.splat(-FARTHEST));
  // Adding 1.5·2^52 leaves a whole number in the low bits.
  const shifted = f64x2.add(f64x2.trunc(bounded), f64x2.splat(6755399441055744.0));
  return v128.shuffle<i32>(shifted, shifted, 0, 2, 0, 2);
}

/**
 * For each of `filters` filters of one dilation, and each of its four f64 thresholds, writes the share of `length`
 * outputs that lie above the threshold. `levels` and `tripled` point at the first output's first tap, and are read seven
 * values past the last output's last, which must be levels or 0.
 * `taps` has three bytes a filter: the taps that are 2. `totals` holds length + 8 i32.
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
    v128.store(
      totals + at,
      i32x4.add(
        i32x4.add(sumThree(levels + at, step), sumThree(levels + at + 3 * step, step)),
        sumThree(levels + at + 6 * step, step),
      ),
    );
  }
  // Lanes past the last output fall below every threshold.
  v128.store(totals + bytes, i32x4.splat(i32.MAX_VALUE));
  v128.store(totals + bytes, i32x4.splat(i32.MAX_VALUE), 16);

  const lengths = f64x2.splat(length);
  const scales = f64x2.splat(scale);
  for (; filters > 0; filters--, taps += 3, thresholds += 32, shares += 32) {
    let a = tripled + step * load<u8>(taps);
    let b = tripled + step * load<u8>(taps, 1);
    let c = tripled + step * load<u8>(taps, 2);
    const low = inline.always(inSteps(v128.load(thresholds), scales));
    const high = inline.always(inSteps(v128.load(thresholds, 16), scales));
    const t0 = v128.shuffle<i32>(low, low, 0, 0, 0, 0);
    const t1 = v128.shuffle<i32>(low, low, 1, 1, 1, 1);
    const t2 = v128.shuffle<i32>(high, high, 0, 0, 0, 0);
    const t3 = v128.shuffle<i32>(high, high, 1, 1, 1, 1);
    let n0 = i32x4.splat(0);
    let n1 = n0;
    let n2 = n0;
    let n3 = n0;
    let total = totals;
    do {
      const x = i32x4.add(i32x4.add(v128.load(a), v128.load(b)), i32x4.sub(v128.load(c), v128.load(total)));
      const y = i32x4.add(
        i32x4.add(v128.load(a, 16), v128.load(b, 16)),
        i32x4.sub(v128.load(c, 16), v128.load(total, 16)),
      );
      n0 = i32x4.sub(i32x4.sub(n0, i32x4.gt_s(x, t0)), i32x4.gt_s(y, t0));
      n1 = i32x4.sub(i32x4.sub(n1, i32x4.gt_s(x, t1)), i32x4.gt_s(y, t1));
      n2 = i32x4.sub(i32x4.sub(n2, i32x4.gt_s(x, t2)), i32x4.gt_s(y, t2));
      n3 = i32x4.sub(i32x4.sub(n3, i32x4.gt_s(x, t3)), i32x4.gt_s(y, t3));
      a += 32;
      b += 32;
      c += 32;
      total += 32;
    } while (total < totals + bytes);
    v128.store(shares, f64x2.div(sumLanes(n0, n1), lengths));
    v128.store(shares, f64x2.div(sumLanes(n2, n3), lengths), 16);
  }
}

function sumThree(first: usize, step: usize): v128 {
  return i32x4.add(i32x4.add(v128.load(first), v128.load(first + step)), v128.load(first + 2 * step));
}

/** The sums of two vectors' i32 lanes, as two f64. */
function sumLanes(x: v128, y: v128): v128 {
  const pairs = i32x4.add(v128.shuffle<i32>(x, y, 0, 4, 1, 5), v128.shuffle<i32>(x, y, 2, 6, 3, 7));
  return f64x2.convert_low_i32x4_s(i32x4.add(pairs, v128.shuffle<i32>(pairs, pairs, 2, 3, 2, 3)));
}
