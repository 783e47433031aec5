// φ = F ÷ S = m · Σ I(a, class) ÷ Σ I(a, b) for a slice of m columns (eq. 1-3), the second sum over ordered pairs.
// Informations are whole numbers here, so a sum that is updated by differences never drifts from one made afresh.
// A slicing's record is one u8 slice number a column, padded to `labelBytes` (a multiple of 64), then two i64 for each
// slice: its two sums. No pointer needs aligning.

/** Rounds f64 × scale to u32, for results from 0 to 2³² − 1. An odd count reads and writes one more. */
export function toFixedPoint(values: usize, count: i32, scale: f64, out: usize): void {
  // Adding 2⁵² leaves the nearest whole number in the low bits.
  const shift = f64x2.splat(4503599627370496);
  const factor = f64x2.splat(scale);
  for (let j = 0; j < count; j += 2) {
    const rounded = f64x2.add(f64x2.mul(v128.load(values + (j << 3)), factor), shift);
    v128.store64_lane(out + (j << 2), i32x4.shuffle(rounded, rounded, 0, 2, 0, 2), 0);
  }
}

/** Copies rows `from` up to `to` of a square i32 matrix's lower triangle into the upper one. */
export function mirrorRows(matrix: usize, size: i32, from: i32, to: i32): void {
  for (let j = 0; j < to; j++) {
    for (let i = max(from, j + 1); i < to; i++) {
      store<i32>(matrix + ((<usize>(j * size + i)) << 2), load<i32>(matrix + ((<usize>(i * size + j)) << 2)));
    }
  }
}

/** The four rows' entries at byte offset j. Four of at most 5 × 2²⁷ fit in 32 bits. */
function sumOfFour(first: usize, second: usize, third: usize, fourth: usize, j: usize): i64 {
  return <i64>(load<u32>(first + j) + load<u32>(second + j) + (load<u32>(third + j) + load<u32>(fourth + j)));
}

function sumOfRow(row: usize, at: usize, end: usize): i64 {
  let sum: i64 = 0;
  for (; at + 8 <= end; at += 8) {
    const half = load<u32>(row + <usize>load<u16>(at)) + load<u32>(row + <usize>load<u16>(at, 2));
    sum += <i64>(half + load<u32>(row + <usize>load<u16>(at, 4)) + load<u32>(row + <usize>load<u16>(at, 6)));
  }
  for (; at < end; at += 2) sum += <i64>load<u32>(row + <usize>load<u16>(at));
  return sum;
}

/** The rows of the four offsets at `rows` share each load of an offset from the list. */
function sumOfFourRows(matrix: usize, size: usize, rows: usize, at: usize, end: usize): i64 {
  const a = matrix + size * <usize>load<u16>(rows);
  const b = matrix + size * <usize>load<u16>(rows, 2);
  const c = matrix + size * <usize>load<u16>(rows, 4);
  const d = matrix + size * <usize>load<u16>(rows, 6);
  let sum: i64 = 0;
  for (; at + 8 <= end; at += 8) {
    sum += inline.always(sumOfFour(a, b, c, d, <usize>load<u16>(at)));
    sum += inline.always(sumOfFour(a, b, c, d, <usize>load<u16>(at, 2)));
    sum += inline.always(sumOfFour(a, b, c, d, <usize>load<u16>(at, 4)));
    sum += inline.always(sumOfFour(a, b, c, d, <usize>load<u16>(at, 6)));
  }
  for (; at < end; at += 2) sum += inline.always(sumOfFour(a, b, c, d, <usize>load<u16>(at)));
  return sum;
}

/**
 * What the columns of list a add to the redundancy of list b: Σ M[i][j] over the ordered pairs of both lists that have
 * a member in a. A list holds u16 byte offsets into a row. Each pair is read once.
 */
function addedRedundancy(matrix: usize, size: usize, a: usize, aEnd: usize, b: usize, bEnd: usize): i64 {
  let once: i64 = 0;
  let twice: i64 = 0;
  for (; a + 8 <= aEnd; a += 8) {
    once += inline.always(sumOfFourRows(matrix, size, a, a, a + 8));
    twice += inline.always(sumOfFourRows(matrix, size, a, a + 8, aEnd));
    twice += inline.always(sumOfFourRows(matrix, size, a, b, bEnd));
  }
  for (let at = a; at < aEnd; at += 2) {
    const row = matrix + size * <usize>load<u16>(at);
    once += inline.always(sumOfRow(row, a, aEnd));
    twice += inline.always(sumOfRow(row, b, bEnd));
  }
  return once + 2 * twice;
}

function sumRelevance(relevance: usize, list: usize, end: usize): i64 {
  let sum: i64 = 0;
  for (; list < end; list += 2) sum += load<i64>(relevance + ((<usize>load<u16>(list)) << 1));
  return sum;
}

function append(cursor: usize, column: i32): void {
  const end = load<u32>(cursor);
  store<u16>(end, column << 2);
  store<u32>(cursor, end + 2);
}

/** For each byte, the list of its set bits, padded to eight. */
const LISTS_OF_BYTES = memory.data(256 * 16, 16);
for (let byte = 0; byte < 256; byte++) {
  let at = LISTS_OF_BYTES + 16 * byte;
  for (let left = byte; left != 0; left &= left - 1, at += 2) store<u16>(at, ctz(left) << 2);
}

/** Lists those of 16 columns whose bits are set, and gives the list's end. It writes up to eight too many. */
function appendAll(at: usize, first: v128, bits: u32): usize {
  v128.store(at, i16x8.add(first, v128.load((<usize>(bits & 255)) << 4, LISTS_OF_BYTES)));
  const second = i16x8.add(first, i16x8.splat(8 << 2));
  v128.store(
    at + ((<usize>popcnt(bits & 255)) << 1),
    i16x8.add(second, v128.load((<usize>(bits >> 8)) << 4, LISTS_OF_BYTES)),
  );
  return at + ((<usize>popcnt(bits)) << 1);
}

function bitsOf(a: v128, b: v128, c: v128, d: v128): i64 {
  const low = <u32>(i8x16.bitmask(a) | (i8x16.bitmask(b) << 16));
  return <i64>low | ((<i64>(i8x16.bitmask(c) | (i8x16.bitmask(d) << 16))) << 32);
}

/**
 * Fills in a record's sums and writes each slice's φ as f64, from the columns in which it differs from `parent`, a
 * scored record. A record that is its own parent is scored afresh. `matrix` is i32 [size][size] with entries of at most
 * 5 × 2²⁷, `relevance` is i64, and `unit` is the ratio of their scales. `size` is at most 16,384, so that an
 * offset into a row fits a u16. `scratch` holds (slices + 1) × (size + 10) u32.
 */
export function scoreSlicing(
  matrix: usize,
  relevance: usize,
  unit: f64,
  size: i32,
  slices: i32,
  labelBytes: i32,
  record: usize,
  parent: usize,
  scratch: usize,
  quality: usize,
): void {
  // Each slice has two lists, of the columns that came and left, and a cursor at the end of each. One more list serves
  // each slice in turn for those that stayed, and `kept` has a bit for each column that did.
  const listBytes = (<usize>(size + 8)) << 1;
  const lists = scratch + 8 * slices;
  const stayed = lists + listBytes * 2 * slices;
  const kept = stayed + listBytes;
  for (let k = 0; k < 2 * slices; k++) store<u32>(scratch + (k << 2), <u32>(lists + listBytes * k));
  for (let block = 0; block < size; block += 64) {
    const inside = size - block < 64 ? ((<i64>1) << (size - block)) - 1 : -1;
    const same = inline.always(
      bitsOf(
        i8x16.eq(v128.load(record + block), v128.load(parent + block)),
        i8x16.eq(v128.load(record + block, 16), v128.load(parent + block, 16)),
        i8x16.eq(v128.load(record + block, 32), v128.load(parent + block, 32)),
        i8x16.eq(v128.load(record + block, 48), v128.load(parent + block, 48)),
      ),
    );
    store<i64>(kept + (block >> 3), inside & same);
    for (let moved = inside & ~same; moved != 0; moved &= moved - 1) {
      const j = block + <i32>ctz(moved);
      inline.always(append(scratch + 8 * <i32>load<u8>(record + j), j));
      inline.always(append(scratch + 8 * <i32>load<u8>(parent + j) + 4, j));
    }
  }
  for (let s = 0; s < slices; s++) {
    const came = lists + listBytes * 2 * s;
    const left = came + listBytes;
    const cameEnd = <usize>load<u32>(scratch + 8 * s);
    const leftEnd = <usize>load<u32>(scratch + 8 * s, 4);
    const name = i8x16.splat(<i8>s);
    let stayedEnd = stayed;
    let first = i16x8.splat(0);
    for (let j = 0; j < size; j += 16, first = i16x8.add(first, i16x8.splat(16 << 2))) {
      const members = <u32>load<u16>(kept + (j >> 3)) & <u32>i8x16.bitmask(i8x16.eq(v128.load(record + j), name));
      stayedEnd = inline.always(appendAll(stayedEnd, first, members));
    }
    const sums = labelBytes + (s << 4);
    let relevant = sumRelevance(relevance, came, cameEnd);
    let redundant = addedRedundancy(matrix, size, came, cameEnd, stayed, stayedEnd);
    // Taking away the columns that left is the cheaper way while they are under √2 − 1 of those that stayed.
    if (record != parent && (leftEnd - left) * 5 < (stayedEnd - stayed) * 2) {
      relevant += load<i64>(parent + sums) - sumRelevance(relevance, left, leftEnd);
      redundant += load<i64>(parent + sums, 8) - addedRedundancy(matrix, size, left, leftEnd, stayed, stayedEnd);
    } else {
      relevant += sumRelevance(relevance, stayed, stayedEnd);
      redundant += addedRedundancy(matrix, size, stayed, stayedEnd, 0, 0);
    }
    store<i64>(record + sums, relevant);
    store<i64>(record + sums, redundant, 8);
    const columns = <f64>((stayedEnd - stayed + cameEnd - came) >> 1);
    store<f64>(quality + (s << 3), redundant > 0 ? (columns * <f64>relevant * unit) / <f64>redundant : 0);
  }
}
