// Discretising. A column of b states is held as b − 1 bit-planes of `words` u64 each, `words` being even: bit r of
// plane s − 1 says that row r is in state s, and state 0 has no plane. Columns follow one another. No pointer needs
// aligning, but 24 bytes past a panel must be readable: the last columns are read together with what follows them.

/**
 * Adds a row-major f64 panel to a survey of its columns, two columns a vector. The survey is eight f64 arrays, each
 * `stride` bytes long with room for a multiple of four: the first value a, two other values seen (a until there are any),
 * a word that is not zero once a fourth value is seen, Σ(x − a), Σ(x − a)², the least value and the greatest.
 */
export function surveyPanel(panel: usize, rows: i32, columns: i32, survey: usize, stride: usize, isFirst: bool): void {
  const rowBytes = (<usize>columns) << 3;
  const end = panel + rowBytes * rows;
  for (let offset: usize = 0; offset < rowBytes; offset += 32) {
    const at = survey + offset;
    if (isFirst) {
      inline.always(startSurvey(v128.load(panel + offset), at, stride));
      inline.always(startSurvey(v128.load(panel + offset, 16), at + 16, stride));
    }
    inline.always(addSumsAndRanges(panel + offset, end, rowBytes, at, stride));
    inline.always(noteValues(panel + offset, end + offset, rowBytes, at, stride));
    inline.always(noteValues(panel + offset + 16, end + offset + 16, rowBytes, at + 16, stride));
  }
}

function startSurvey(first: v128, at: usize, stride: usize): void {
  for (let part: usize = 0; part < 3; part++) v128.store(at + part * stride, first);
  for (let part: usize = 3; part < 6; part++) v128.store(at + part * stride, f64x2.splat(0));
  for (let part: usize = 6; part < 8; part++) v128.store(at + part * stride, first);
}

/** Of four columns: with two vectors at a time, neither waits for its last addition. */
function addSumsAndRanges(cell: usize, end: usize, rowBytes: usize, at: usize, stride: usize): void {
  const leftFirst = v128.load(at);
  const rightFirst = v128.load(at, 16);
  let leftSum = v128.load(at + 4 * stride);
  let rightSum = v128.load(at + 4 * stride, 16);
  let leftSquares = v128.load(at + 5 * stride);
  let rightSquares = v128.load(at + 5 * stride, 16);
  let leftLeast = v128.load(at + 6 * stride);
  let rightLeast = v128.load(at + 6 * stride, 16);
  let leftMost = v128.load(at + 7 * stride);
  let rightMost = v128.load(at + 7 * stride, 16);
  do {
    let left = v128.load(cell);
    let right = v128.load(cell, 16);
    leftLeast = f64x2.pmin(leftLeast, left);
    rightLeast = f64x2.pmin(rightLeast, right);
    leftMost = f64x2.pmax(leftMost, left);
    rightMost = f64x2.pmax(rightMost, right);
    left = f64x2.sub(left, leftFirst);
    right = f64x2.sub(right, rightFirst);
    leftSum = f64x2.add(leftSum, left);
    rightSum = f64x2.add(rightSum, right);
    leftSquares = f64x2.add(leftSquares, f64x2.mul(left, left));
    rightSquares = f64x2.add(rightSquares, f64x2.mul(right, right));
    cell += rowBytes;
  } while (cell < end);
  v128.store(at + 4 * stride, leftSum);
  v128.store(at + 4 * stride, rightSum, 16);
  v128.store(at + 5 * stride, leftSquares);
  v128.store(at + 5 * stride, rightSquares, 16);
  v128.store(at + 6 * stride, leftLeast);
  v128.store(at + 6 * stride, rightLeast, 16);
  v128.store(at + 7 * stride, leftMost);
  v128.store(at + 7 * stride, rightMost, 16);
}

/** The distinct values of two columns. It stops once both have shown a fourth, which most do in their first rows. */
function noteValues(cell: usize, end: usize, rowBytes: usize, at: usize, stride: usize): void {
  let many = v128.load(at + 3 * stride);
  if (i64x2.all_true(many)) return;
  const a = v128.load(at);
  let b = v128.load(at + stride);
  let c = v128.load(at + 2 * stride);
  for (; cell < end; cell += rowBytes) {
    const x = v128.load(cell);
    const unseen = v128.andnot(v128.and(v128.and(f64x2.ne(x, a), f64x2.ne(x, b)), f64x2.ne(x, c)), many);
    if (!v128.any_true(unseen)) continue;
    many = v128.or(many, v128.and(unseen, f64x2.ne(c, a)));
    c = v128.bitselect(b, c, unseen);
    b = v128.bitselect(x, b, unseen);
    if (i64x2.all_true(many)) break;
  }
  v128.store(at + stride, b);
  v128.store(at + 2 * stride, c);
  v128.store(at + 3 * stride, many);
}

/**
 * Writes the planes of a row-major f64 panel. A value's state is the number of its column's cuts that it reaches.
 * `cuts` holds states − 1 ascending f64 for each column. `planes` points at the word of the panel's first row and column.
 */
export function packPanel(
  panel: usize,
  rows: i32,
  columns: i32,
  cuts: usize,
  states: i32,
  planes: usize,
  words: i32,
): void {
  const rowBytes = (<usize>columns) << 3;
  const planeBytes = (<usize>words) << 3;
  for (let row = 0; row < rows; row += 64, planes += 8, panel += rowBytes << 6) {
    const height = min(64, rows - row);
    for (let j = 0; j < columns; j += 2) {
      const second = j + 1 < columns ? states - 1 : 0;
      const last = panel + rowBytes * (height - 1) + ((<usize>j) << 3);
      let higher = i64x2.splat(0);
      // Two cuts share a pass over the rows. With an odd number, the lowest is taken twice.
      for (let s = states - 2; s >= 0; s -= 2) {
        const upper = <usize>(j * (states - 1) + s);
        const lower = upper - <usize>(s > 0);
        const upperCut = f64x2(load<f64>(cuts + (upper << 3)), load<f64>(cuts + ((upper + second) << 3)));
        const lowerCut = f64x2(load<f64>(cuts + (lower << 3)), load<f64>(cuts + ((lower + second) << 3)));
        let reachedUpper = i64x2.splat(0);
        let reachedLower = reachedUpper;
        // From the last row up, each shifts the bits along. A true comparison is −1, so taking it away sets bit 0.
        for (let left = height, cell = last; left > 0; left--, cell -= rowBytes) {
          const x = v128.load(cell);
          reachedUpper = i64x2.sub(i64x2.add(reachedUpper, reachedUpper), f64x2.le(upperCut, x));
          reachedLower = i64x2.sub(i64x2.add(reachedLower, reachedLower), f64x2.le(lowerCut, x));
        }
        const gap = planeBytes * second;
        inline.always(storeLanes(planes + lower * planeBytes, gap, v128.andnot(reachedLower, reachedUpper)));
        inline.always(storeLanes(planes + upper * planeBytes, gap, v128.andnot(reachedUpper, higher)));
        higher = reachedLower;
      }
    }
  }
}

/** Where there is no second column, `gap` is 0 and the first overwrites it. */
function storeLanes(at: usize, gap: usize, words: v128): void {
  store<i64>(at + gap, i64x2.extract_lane(words, 1));
  store<i64>(at, i64x2.extract_lane(words, 0));
}

/** Turns planes into one byte a cell, `rows` bytes for each column. `bytes` must be zeroed. */
export function unpackStates(planes: usize, words: i32, rows: i32, columns: i32, states: i32, bytes: usize): void {
  for (let j = 0; j < columns; j++, bytes += rows) {
    for (let s = 1; s < states; s++) {
      for (let word = 0; word < words; word++, planes += 8) {
        for (let bits = load<u64>(planes); bits != 0; bits &= bits - 1) {
          store<u8>(bytes + (word << 6) + <usize>ctz(bits), s);
        }
      }
    }
  }
}
