// Discretising. A column of b states is held as b − 1 bit-planes of `words` u64 each, `words` being even: bit r of
// plane s − 1 says that row r is in state s, and state 0 has no plane. Columns follow one another. No pointer needs
// aligning, but 8 bytes past a panel must be readable: an odd last column is read together with a neighbour.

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
