// Ranks with no full sort. Values are dealt into buckets of equal width, about one bucket a value. A value in a small
// bucket is ranked by comparing it with the bucket's WINDOW values at once, and a large bucket is dealt out again.
import { bytesOf, extremes } from "../algebra/vector";

const WINDOW = 8;

/**
 * Writes each f64 value's rank from 1 up, equal values sharing the mean of their ranks. It overwrites `values`, and may
 * read one past their end. `work` needs 32·length + 160 bytes, at 8-byte alignment.
 */
export function rankRow(values: usize, length: i32, ranks: usize, work: usize): void {
  const words = (<usize>(length + 4)) << 2;
  const dealt = work;
  const places = dealt + bytesOf(length + WINDOW);
  const dealtPlaces = places + words;
  const buckets = dealtPlaces + words;
  const bounds = buckets + words;
  const stack = bounds + words;
  for (let i = 0; i < length; i++) store<usize>(places + 4 * i, ranks + bytesOf(i));

  // The stack holds the first position and the size of each bucket that is still to be ranked.
  store<i32>(stack, 0);
  store<i32>(stack, length, 4);
  for (let top = stack + 8; top > stack; ) {
    top -= 8;
    const first = load<i32>(top);
    const size = load<i32>(top, 4);
    const own = values + bytesOf(first);
    const ownPlaces = places + 4 * first;
    const end = (<usize>size) << 2;
    if (!findBuckets(own, size, buckets)) {
      const rank = <f64>first + <f64>(size + 1) / 2;
      for (let at: usize = 0; at < end; at += 4) store<f64>(load<usize>(ownPlaces + at), rank);
      continue;
    }

    // bounds[b] is first the size of bucket b, then its end, and after dealing its start.
    memory.fill(bounds, 0, end + 8);
    for (let at: usize = 0; at < end; at += 4) {
      const bound = bounds + load<usize>(buckets + at);
      store<i32>(bound, load<i32>(bound) + 1);
    }
    const oldTop = top;
    for (let at: usize = 0, total = 0; at <= end + 4; at += 4) {
      const count = load<i32>(bounds + at);
      if (count > WINDOW) {
        store<i32>(top, first + total);
        store<i32>(top, count, 4);
        top += 8;
      }
      total += count;
      store<i32>(bounds + at, total);
    }
    for (let at: usize = 0; at < end; at += 4) {
      const bound = bounds + load<usize>(buckets + at);
      const position = load<i32>(bound) - 1;
      store<i32>(bound, position);
      store<f64>(dealt + bytesOf(position), load<f64>(own + 2 * at));
      store<usize>(dealtPlaces + 4 * position, load<usize>(ownPlaces + at));
    }
    for (let i = 0; i < WINDOW; i++) store<f64>(dealt + bytesOf(size + i), Infinity);

    for (let at: usize = 0; at < end; at += 4) {
      const bound = bounds + load<usize>(buckets + at);
      const start = load<i32>(bound);
      if (load<i32>(bound, 4) - start > WINDOW) continue;
      const halves = 2 * (first + start) + 1 + countBelowAndUpTo(dealt + bytesOf(start), own + 2 * at);
      store<f64>(load<usize>(ownPlaces + at), 0.5 * halves);
    }
    if (top > oldTop) {
      memory.copy(own, dealt, 2 * end);
      memory.copy(ownPlaces, dealtPlaces, end);
    }
  }
}

/** Writes 4 × each value's bucket, from 0 for the least to `count` for the greatest. False if all are equal. */
function findBuckets(values: usize, count: i32, buckets: usize): bool {
  const range = extremes(values, count);
  const low = f64x2.splat(f64x2.extract_lane(range, 0));
  const width = f64x2.extract_lane(range, 1) - f64x2.extract_lane(range, 0);
  if (width == 0) return false;
  const widths = f64x2.splat(width);
  const counts = f64x2.splat(count);
  // Adding 2^52 rounds a float to a whole number, and leaves that number in its low bits.
  const rounder = f64x2.splat(4503599627370496.0);
  for (const end = values + bytesOf(count); values < end; values += 16, buckets += 8) {
    const whole = f64x2.add(f64x2.mul(f64x2.div(f64x2.sub(v128.load(values), low), widths), counts), rounder);
    v128.store64_lane(buckets, i32x4.shl(v128.shuffle<i32>(whole, whole, 0, 2, 0, 2), 2), 0);
  }
  return true;
}

/** Of the WINDOW values at `window`, how many are below the value, plus how many are not above it. */
function countBelowAndUpTo(window: usize, value: usize): i32 {
  const x = v128.load64_splat(value);
  const masks = i64x2.add(
    i64x2.add(compare(v128.load(window), x), compare(v128.load(window, 16), x)),
    i64x2.add(compare(v128.load(window, 32), x), compare(v128.load(window, 48), x)),
  );
  return -(i32x4.extract_lane(masks, 0) + i32x4.extract_lane(masks, 2));
}

function compare(pair: v128, x: v128): v128 {
  return i64x2.add(f64x2.lt(pair, x), f64x2.le(pair, x));
}
