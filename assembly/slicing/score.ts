// φ = F ÷ S = m · Σ I(a, class) ÷ Σ I(a, b) for a slice of m columns (eq. 1-3), the second sum over ordered pairs.
// Informations are whole numbers here, so a sum that is updated by differences never drifts from one made afresh.
// A slicing's record is one u8 slice number a column, padded to `labelBytes` (a multiple of 16), then two i64 for each
// slice: its two sums. No pointer needs aligning.

/** Rounds f64 × scale to i32, for results from 0 to 2³¹ − 1. An odd count reads and writes one more. */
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

/** Σ M[a][b] over two lists of u32 byte offsets into a row. Four rows share each load of an offset. */
function sumBetween(matrix: usize, size: usize, a: usize, aEnd: usize, b: usize, bEnd: usize): i64 {
  let sum: i64 = 0;
  for (; a + 16 <= aEnd; a += 16) {
    const first = matrix + size * load<u32>(a);
    const second = matrix + size * load<u32>(a, 4);
    const third = matrix + size * load<u32>(a, 8);
    const fourth = matrix + size * load<u32>(a, 12);
    for (let at = b; at < bEnd; at += 4) {
      const j = <usize>load<u32>(at);
      // Four entries of at most 5 × 2²⁷ fit in 32 bits.
      sum += <i64>(load<u32>(first + j) + load<u32>(second + j) + (load<u32>(third + j) + load<u32>(fourth + j)));
    }
  }
  for (; a < aEnd; a += 4) {
    const row = matrix + size * load<u32>(a);
    for (let at = b; at < bEnd; at += 4) sum += <i64>load<u32>(row + load<u32>(at));
  }
  return sum;
}

/** Σ M[a][b] over the ordered pairs of one list, reading half of them. */
function sumWithin(matrix: usize, size: usize, list: usize, end: usize): i64 {
  let sum: i64 = 0;
  for (; list < end; list += 16) {
    const next = min(list + 16, end);
    sum += sumBetween(matrix, size, list, next, list, next) + 2 * sumBetween(matrix, size, list, next, next, end);
  }
  return sum;
}

function sumRelevance(relevance: usize, list: usize, end: usize): i64 {
  let sum: i64 = 0;
  for (; list < end; list += 4) sum += load<i64>(relevance + (load<u32>(list) << 1));
  return sum;
}

function append(cursor: usize, column: i32): void {
  const end = load<u32>(cursor);
  store<u32>(end, column << 2);
  store<u32>(cursor, end + 4);
}

/**
 * Fills in a record's sums and writes each slice's φ as f64, from the columns in which it differs from `parent`, a
 * scored record. A record that is its own parent is scored afresh. `matrix` is i32 [size][size] with entries of at most
 * 5 × 2²⁷, `relevance` is i64, and `unit` is the ratio of their scales. `scratch` holds 3 × slices × (size + 1) u32.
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
  // Each slice has three lists, of the columns that stayed, came and left, and a cursor at the end of each.
  const lists = scratch + 12 * slices;
  const listBytes = (<usize>size) << 2;
  for (let k = 0; k < 3 * slices; k++) store<u32>(scratch + (k << 2), <u32>(lists + listBytes * k));
  for (let j = 0; j < size; j++) {
    const now = <i32>load<u8>(record + j);
    const before = <i32>load<u8>(parent + j);
    inline.always(append(scratch + 12 * now + ((<i32>(now != before)) << 2), j));
  }
  for (let block = 0; block < size; block += 16) {
    let moved = i8x16.bitmask(i8x16.ne(v128.load(record + block), v128.load(parent + block)));
    for (; moved != 0 && block + ctz(moved) < size; moved &= moved - 1) {
      const j = block + ctz(moved);
      inline.always(append(scratch + 12 * <i32>load<u8>(parent + j) + 8, j));
    }
  }
  for (let s = 0; s < slices; s++) {
    const stayed = lists + listBytes * 3 * s;
    const came = stayed + listBytes;
    const left = came + listBytes;
    const stayedEnd = <usize>load<u32>(scratch + 12 * s);
    const cameEnd = <usize>load<u32>(scratch + 12 * s, 4);
    const leftEnd = <usize>load<u32>(scratch + 12 * s, 8);
    const sums = labelBytes + (s << 4);
    let relevant = sumRelevance(relevance, came, cameEnd);
    let redundant = sumWithin(matrix, size, came, cameEnd);
    redundant += 2 * sumBetween(matrix, size, came, cameEnd, stayed, stayedEnd);
    // Taking away the columns that left is the cheaper way while they are under √2 − 1 of those that stayed.
    if (record != parent && (leftEnd - left) * 5 < (stayedEnd - stayed) * 2) {
      relevant += load<i64>(parent + sums) - sumRelevance(relevance, left, leftEnd);
      redundant += load<i64>(parent + sums, 8) - sumWithin(matrix, size, left, leftEnd);
      redundant -= 2 * sumBetween(matrix, size, left, leftEnd, stayed, stayedEnd);
    } else {
      relevant += sumRelevance(relevance, stayed, stayedEnd);
      redundant += sumWithin(matrix, size, stayed, stayedEnd);
    }
    store<i64>(record + sums, relevant);
    store<i64>(record + sums, redundant, 8);
    const columns = <f64>((stayedEnd - stayed + cameEnd - came) >> 2);
    store<f64>(quality + (s << 3), redundant > 0 ? (columns * <f64>relevant * unit) / <f64>redundant : 0);
  }
}
