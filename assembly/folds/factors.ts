import { bytesOf, laneSum } from "../algebra/vector";

/** The divisor is at most this many of the column's own deviations, since it may only be in smaller units than the others. */
const MOST_DEVIATIONS: f64 = 10;
/** One far class inflates a column's deviation, which would hide how it separates the others. So the deviation counts as at most this many within-class deviations… */
const MOST_WITHIN_DEVIATIONS: f64 = 3;
/** …and as no less than this fraction of itself. */
const LEAST_DEVIATION_FRACTION: f64 = 1.0 / 30;

/**
 * Each column's factor η^power / (deviation + floor), for a power of 0, 1 or 4, or 0 where the deviation is 0.
 * `ratios` holds η², and `inflation` makes the variance within the classes unbiased. The floor starts to fall at an
 * η² of `outstanding`, and is gone at twice that. A column gets 0 if it would hold less than the part `negligible` of all
 * the weighted variance. All are f64, and each list has one more value at its end, where the deviation is 0.
 */
export function weighColumns(
  deviations: usize,
  ratios: usize,
  columns: i32,
  power: i32,
  inflation: f64,
  floor: f64,
  outstanding: f64,
  negligible: f64,
  factors: usize,
): void {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  let variance = zero;
  for (let at: usize = 0; at < bytesOf(columns); at += 16) {
    const deviation = v128.load(deviations + at);
    const ratio = v128.load(ratios + at);
    const within = f64x2.sqrt(f64x2.mul(f64x2.splat(inflation), f64x2.pmax(zero, f64x2.sub(one, ratio))));
    const part = f64x2.pmax(
      f64x2.splat(LEAST_DEVIATION_FRACTION),
      f64x2.mul(f64x2.splat(MOST_WITHIN_DEVIATIONS), within),
    );
    const counted = f64x2.mul(deviation, f64x2.pmin(one, part));
    const fall = f64x2.sub(f64x2.add(one, one), f64x2.div(ratio, f64x2.splat(outstanding)));
    const floored = f64x2.add(counted, f64x2.mul(f64x2.splat(floor), f64x2.pmax(zero, f64x2.pmin(one, fall))));
    const divisor = f64x2.pmin(floored, f64x2.mul(f64x2.splat(MOST_DEVIATIONS), counted));
    const weight = power == 0 ? one : power == 1 ? f64x2.sqrt(ratio) : f64x2.mul(ratio, ratio);
    const factor = v128.and(f64x2.div(weight, divisor), f64x2.gt(deviation, zero));
    v128.store(factors + at, factor);
    const weighted = f64x2.mul(factor, deviation);
    variance = f64x2.add(variance, f64x2.mul(weighted, weighted));
  }
  const least = f64x2.splat(sqrt(negligible * laneSum(variance)));
  for (let at: usize = 0; at < bytesOf(columns); at += 16) {
    const factor = v128.load(factors + at);
    v128.store(factors + at, v128.and(factor, f64x2.ge(f64x2.mul(factor, v128.load(deviations + at)), least)));
  }
}

/**
 * Moves each column's `low` and `high` outward by `allowance` times its width, or times `typical` / factor if that is more
 * and the factor is positive. With `root`, widths are those of √(x − origin). All are f64, and stay finite.
 */
export function widenBounds(
  low: usize,
  high: usize,
  factors: usize,
  columns: i32,
  root: bool,
  origin: f64,
  typical: f64,
  allowance: f64,
): void {
  for (let at: usize = 0; at < bytesOf(columns); at += 8) {
    const from = load<f64>(low + at);
    const to = load<f64>(high + at);
    const factor = load<f64>(factors + at);
    let least = root ? sqrt(from - origin) : from;
    let most = root ? sqrt(to - origin) : to;
    const margin = allowance * max(most - least, factor > 0 ? typical / factor : 0);
    least -= margin;
    most += margin;
    // Rounding in the root must not leave a training value outside.
    store<f64>(low + at, max(-f64.MAX_VALUE, min(from, root ? origin + least * max(0, least) : least)));
    store<f64>(high + at, min(f64.MAX_VALUE, max(to, root ? origin + most * most : most)));
  }
}
