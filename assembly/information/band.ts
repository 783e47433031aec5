// A band of up to 32 three-state columns against many others, by the method of four Russians. The band has 64 planes,
// and a vector of 64 bytes holds one count for each: lane k for state 1 of its column k, lane 32 + k for state 2.
// For every 8 rows, that vector is tabled for all 256 subsets of them. A byte of any other plane then names a subset,
// so one lookup counts 8 rows of 64 pairs of planes. Planes, `margins`, `sums`, `table` and `unit` are as in
// mutual-information.ts, and the results are the same to the last bit. No pointer needs aligning.
import { toBits } from "./mutual-information";

export const BAND = 32;
/** Of one plane's 64 counts, as u16. */
export const COUNT_BYTES = 128;
const ENTRY_BYTES = 64;
const GROUP_BYTES = 256 * ENTRY_BYTES;

/** Tables `groups` runs of 8 rows, 16 KiB each. `band` points at the byte of its first plane that holds the first run. */
export function tableSubsets(band: usize, words: i32, width: i32, groups: i32, subsets: usize): void {
  const planeBytes = (<usize>words) << 3;
  const ones = i8x16.splat(1);
  for (let group = 0; group < groups; group++, band++, subsets += GROUP_BYTES) {
    // The last entry is written last, so until then it can hold the planes' bytes.
    const bytes = subsets + GROUP_BYTES - ENTRY_BYTES;
    for (let k = 0, plane = band; k < BAND; k++, plane += 2 * planeBytes) {
      store<u8>(bytes + k, k < width ? load<u8>(plane) : 0);
      store<u8>(bytes + k, k < width ? load<u8>(plane + planeBytes) : 0, BAND);
    }
    for (let at = 0; at < ENTRY_BYTES; at += 16) v128.store(subsets + at, i8x16.splat(0));
    for (let row = 0; row < 8; row++) {
      const a = v128.and(i16x8.shr_u(v128.load(bytes), row), ones);
      const b = v128.and(i16x8.shr_u(v128.load(bytes, 16), row), ones);
      const c = v128.and(i16x8.shr_u(v128.load(bytes, 32), row), ones);
      const d = v128.and(i16x8.shr_u(v128.load(bytes, 48), row), ones);
      const end = subsets + (ENTRY_BYTES << row);
      for (let without = subsets, to = end; without < end; without += ENTRY_BYTES, to += ENTRY_BYTES) {
        v128.store(to, i8x16.add(v128.load(without), a));
        v128.store(to, i8x16.add(v128.load(without, 16), b), 16);
        v128.store(to, i8x16.add(v128.load(without, 32), c), 32);
        v128.store(to, i8x16.add(v128.load(without, 48), d), 48);
      }
    }
  }
}

/**
 * Adds to 64 u16 `counts` for each of `count` planes the tabled rows that it shares with each plane of the band.
 * `plane` points at the byte that holds the first run. `groups` is even, and at most 30 so that a count fits a
 * byte. `isFirst` starts from zero.
 */
export function countSubsets(
  plane: usize,
  words: i32,
  count: i32,
  groups: i32,
  subsets: usize,
  isFirst: bool,
  counts: usize,
): void {
  for (const last = counts + COUNT_BYTES * count; counts < last; counts += COUNT_BYTES, plane += words << 3) {
    let a = i8x16.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let at = plane;
    let group = subsets;
    const end = plane + groups;
    do {
      const one = group + <usize>load<u8>(at) * ENTRY_BYTES;
      const two = group + <usize>load<u8>(at, 1) * ENTRY_BYTES;
      a = i8x16.add(a, i8x16.add(v128.load(one), v128.load(two, GROUP_BYTES)));
      b = i8x16.add(b, i8x16.add(v128.load(one, 16), v128.load(two, GROUP_BYTES + 16)));
      c = i8x16.add(c, i8x16.add(v128.load(one, 32), v128.load(two, GROUP_BYTES + 32)));
      d = i8x16.add(d, i8x16.add(v128.load(one, 48), v128.load(two, GROUP_BYTES + 48)));
      group += 2 * GROUP_BYTES;
      at += 2;
    } while (at < end);
    inline.always(addWidened(counts, a, isFirst));
    inline.always(addWidened(counts + 32, b, isFirst));
    inline.always(addWidened(counts + 64, c, isFirst));
    inline.always(addWidened(counts + 96, d, isFirst));
  }
}

function addWidened(counts: usize, bytes: v128, isFirst: bool): void {
  const low = i16x8.extend_low_i8x16_u(bytes);
  const high = i16x8.extend_high_i8x16_u(bytes);
  if (isFirst) {
    v128.store(counts, low);
    v128.store(counts, high, 16);
  } else {
    v128.store(counts, i16x8.add(low, v128.load(counts)));
    v128.store(counts, i16x8.add(high, v128.load(counts, 16)), 16);
  }
}

/**
 * Writes I(first + k, j) as f64 to row k of `out`, `stride` bytes a row, for k below `width` and j from `from` up to `to`,
 * from the counts of those columns' planes. `counts` and `out` start at column `from`. `scratch` holds 13 × 32 i32.
 */
export function informationOfBand(
  counts: usize,
  rows: i32,
  margins: usize,
  sums: usize,
  table: usize,
  unit: f64,
  first: i32,
  width: i32,
  from: i32,
  to: i32,
  scratch: usize,
  out: usize,
  stride: usize,
): void {
  // Arrays of 32: the addresses of a pair's nine terms, the band's two margins as offsets, and its part of the sum.
  for (let k = 0; k < width; k++) {
    const column = first + k;
    store<i32>(scratch + 4 * k, load<i32>(margins + 12 * column, 4) << 3, 9 * 128);
    store<i32>(scratch + 4 * k, load<i32>(margins + 12 * column, 8) << 3, 10 * 128);
    store<i64>(scratch + 8 * k, load<i64>(table + (rows << 3)) - load<i64>(sums + (column << 3)), 11 * 128);
  }
  const origin = i32x4.splat(<i32>table);
  for (let j = from; j < to; j++, counts += 2 * COUNT_BYTES, out += 8) {
    const m0 = i32x4.splat(<i32>table + (load<i32>(margins + 12 * j) << 3));
    const m1 = i32x4.splat(<i32>table + (load<i32>(margins + 12 * j, 4) << 3));
    const m2 = i32x4.splat(<i32>table + (load<i32>(margins + 12 * j, 8) << 3));
    for (let at = scratch, lanes = counts; at < scratch + 4 * BAND; at += 16, lanes += 8) {
      const n11 = i32x4.shl(v128.load16x4_u(lanes), 3);
      const n12 = i32x4.shl(v128.load16x4_u(lanes, 64), 3);
      const n21 = i32x4.shl(v128.load16x4_u(lanes, 128), 3);
      const n22 = i32x4.shl(v128.load16x4_u(lanes, 192), 3);
      const n01 = i32x4.sub(v128.load(at, 9 * 128), i32x4.add(n11, n21));
      const n02 = i32x4.sub(v128.load(at, 10 * 128), i32x4.add(n12, n22));
      v128.store(at, i32x4.sub(m0, i32x4.add(n01, n02)));
      v128.store(at, i32x4.add(origin, n01), 128);
      v128.store(at, i32x4.add(origin, n02), 2 * 128);
      v128.store(at, i32x4.sub(m1, i32x4.add(n11, n12)), 3 * 128);
      v128.store(at, i32x4.add(origin, n11), 4 * 128);
      v128.store(at, i32x4.add(origin, n12), 5 * 128);
      v128.store(at, i32x4.sub(m2, i32x4.add(n21, n22)), 6 * 128);
      v128.store(at, i32x4.add(origin, n21), 7 * 128);
      v128.store(at, i32x4.add(origin, n22), 8 * 128);
    }
    const own = load<i64>(sums + (j << 3));
    const end = scratch + 4 * width;
    for (let at = scratch, base = scratch, cell = out; at < end; at += 4, base += 8, cell += stride) {
      let sum = load<i64>(base, 11 * 128) - own;
      sum += load<i64>(load<u32>(at)) + load<i64>(load<u32>(at, 128)) + load<i64>(load<u32>(at, 2 * 128));
      sum += load<i64>(load<u32>(at, 3 * 128)) + load<i64>(load<u32>(at, 4 * 128)) + load<i64>(load<u32>(at, 5 * 128));
      sum += load<i64>(load<u32>(at, 6 * 128)) + load<i64>(load<u32>(at, 7 * 128)) + load<i64>(load<u32>(at, 8 * 128));
      store<f64>(cell, toBits(sum, unit));
    }
  }
}
