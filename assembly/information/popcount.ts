/** The bits set in both a and b, over a multiple of 16 bytes. */
export function countBoth(a: usize, b: usize, bytes: usize): i32 {
  let total = i32x4.splat(0);
  for (let at: usize = 0; at < bytes; ) {
    // A byte lane gains at most 8 a vector, so it holds 31 vectors.
    const end = min(bytes, at + 31 * 16);
    let lanes = i32x4.splat(0);
    for (; at < end; at += 16) lanes = i8x16.add(lanes, i8x16.popcnt(v128.and(v128.load(a + at), v128.load(b + at))));
    total = i32x4.add(total, i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(lanes)));
  }
  const halves = i64x2.extract_lane(total, 0) + i64x2.extract_lane(total, 1);
  return <i32>halves + <i32>(halves >> 32);
}

/**
 * The bits set in both a and b within each class, written as i32 to `counts`; returns their sum.
 * Rows are sorted by class, and the i32 `ends` say where each class stops. The word after the last row is read.
 */
export function countBothByClass(a: usize, b: usize, ends: usize, classes: i32, counts: usize): i32 {
  let at: usize = 0;
  let inWholeWords: i64 = 0;
  let before = 0;
  for (let c = 0; c < classes; c++, counts += 4) {
    const end = load<i32>(ends + (c << 2));
    for (const stop = <usize>((end >> 6) << 3); at < stop; at += 8) {
      inWholeWords += popcnt(load<i64>(a + at) & load<i64>(b + at));
    }
    const upToEnd = <i32>(inWholeWords + popcnt(load<i64>(a + at) & load<i64>(b + at) & (((<i64>1) << end) - 1)));
    store<i32>(counts, upToEnd - before);
    before = upToEnd;
  }
  return before;
}
