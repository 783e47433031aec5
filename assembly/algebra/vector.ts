// Building blocks on f64 vectors of any length, at 8-byte alignment.

export function bytesOf(count: i32): usize {
  return (<usize>count) << 3;
}

export function laneSum(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** Σ x_i·y_i */
export function dot(x: usize, y: usize, length: i32): f64 {
  let low = f64x2.splat(0);
  let high = low;
  let at: usize = 0;
  for (const end = bytesOf(length & ~3); at < end; at += 32) {
    low = f64x2.add(low, f64x2.mul(v128.load(x + at), v128.load(y + at)));
    high = f64x2.add(high, f64x2.mul(v128.load(x + at, 16), v128.load(y + at, 16)));
  }
  let total = laneSum(f64x2.add(low, high));
  for (const end = bytesOf(length); at < end; at += 8) total += load<f64>(x + at) * load<f64>(y + at);
  return total;
}

/** y ← y + factor·x */
export function addScaled(y: usize, x: usize, factor: f64, length: i32): void {
  const factors = f64x2.splat(factor);
  let at: usize = 0;
  for (const end = bytesOf(length & ~1); at < end; at += 16) {
    v128.store(y + at, f64x2.add(v128.load(y + at), f64x2.mul(factors, v128.load(x + at))));
  }
  if (length & 1) store<f64>(y + at, load<f64>(y + at) + factor * load<f64>(x + at));
}

/** x ← factor·x */
export function scale(x: usize, factor: f64, length: i32): void {
  for (const end = x + bytesOf(length); x < end; x += 8) store<f64>(x, factor * load<f64>(x));
}

/** The least of some f64 values in lane 0, and the greatest in lane 1. */
export function extremes(values: usize, length: i32): v128 {
  let low = v128.load64_splat(values + bytesOf(length - 1));
  let high = low;
  for (const end = values + bytesOf(length & ~1); values < end; values += 16) {
    const x = v128.load(values);
    low = f64x2.pmin(x, low);
    high = f64x2.pmax(x, high);
  }
  return f64x2(
    min(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1)),
    max(f64x2.extract_lane(high, 0), f64x2.extract_lane(high, 1)),
  );
}

/** The largest absolute value. */
export function largestSize(x: usize, length: i32): f64 {
  const range = extremes(x, length);
  return max(-f64x2.extract_lane(range, 0), f64x2.extract_lane(range, 1));
}

/** Rounds each value to a whole multiple of `step`, a power of two. */
export function roundToStep(x: usize, length: i32, step: f64): void {
  const inverse = 1 / step;
  // Adding 0 turns −0 into 0, which a whole number could not tell apart.
  for (const end = x + bytesOf(length); x < end; x += 8) store<f64>(x, step * nearest(load<f64>(x) * inverse) + 0);
}
