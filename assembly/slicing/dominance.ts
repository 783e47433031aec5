/**
 * Adds to each point's i32 count how many of the 128 points from `first` on it dominates: it is at least as high in
 * every dimension, and not equal in all. `ranks` is i32 [dimension][point], each below `points`, equal values sharing
 * a rank. One vector holds a set of those 128 points, so the cost is O(points × dimensions) and no pair is visited.
 * `scratch` holds 3 × points + 1 vectors. No pointer needs aligning.
 */
export function countDominated(
  ranks: usize,
  points: i32,
  dimensions: i32,
  first: i32,
  scratch: usize,
  counts: usize,
): void {
  // lower[r] is the set with a rank below r. Then come two sets a point: those it covers, and those it equals.
  const lower = scratch;
  const sets = lower + ((points + 1) << 4);
  memory.fill(sets, 0xff, points << 5);
  for (let k = 0; k < dimensions; k++, ranks += points << 2) {
    memory.fill(lower, 0, sets - lower);
    for (let bit = 0; bit < min(128, points - first); bit++) {
      const byte = lower + ((load<i32>(ranks + ((first + bit) << 2)) + 1) << 4) + (bit >> 3);
      store<u8>(byte, <i32>load<u8>(byte) | (1 << (bit & 7)));
    }
    let running = i64x2.splat(0);
    for (let at = lower; at < sets; at += 16) {
      running = v128.or(running, v128.load(at));
      v128.store(at, running);
    }
    for (let point = 0, at = sets; point < points; point++, at += 32) {
      const entry = lower + (load<i32>(ranks + (point << 2)) << 4);
      const covered = v128.load(entry, 16);
      v128.store(at, v128.and(v128.load(at), covered));
      v128.store(at, v128.and(v128.load(at, 16), v128.andnot(covered, v128.load(entry))), 16);
    }
  }
  for (let point = 0, at = sets; point < points; point++, at += 32, counts += 4) {
    const dominated = v128.andnot(v128.load(at), v128.load(at, 16));
    const count = popcnt(i64x2.extract_lane(dominated, 0)) + popcnt(i64x2.extract_lane(dominated, 1));
    store<i32>(counts, load<i32>(counts) + <i32>count);
  }
}
