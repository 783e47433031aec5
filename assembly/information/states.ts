// Discretising. A column of b states is held as b − 1 bit-planes of `words` u64 each, `words` being even: bit r of
// plane s − 1 says that row r is in state s, and state 0 has no plane. Columns follow one another. No pointer needs
// aligning, but 8 bytes past a panel must be readable: an odd last column is read together with a neighbour.

/**
 * Adds a row-major f64 panel to a survey of its columns, two columns a vector. The survey is eight f64 arrays, each
 * `stride` bytes long with room for an even count: the first value a, two other values seen (a until there are any),
 * a word that is not zero once a fourth value is seen, Σ(x − a), Σ(x − a)², the least value and the greatest.
 */
export function surveyPanel(panel: usize, rows: i32, columns: i32, survey: usize, stride: usize, isFirst: bool): void {
  const rowBytes = (<usize>columns) << 3;
  for (let offset: usize = 0; offset < rowBytes; offset += 16) {
    const at = survey + offset;
    const a = v128.load(isFirst ? panel + offset : at);
    const zero = f64x2.splat(0);
    let b = isFirst ? a : v128.load(at + stride);
    let c = isFirst ? a : v128.load(at + 2 * stride);
    let many = isFirst ? zero : v128.load(at + 3 * stride);
    let sum = isFirst ? zero : v128.load(at + 4 * stride);
    let squares = isFirst ? zero : v128.load(at + 5 * stride);
    let least = isFirst ? a : v128.load(at + 6 * stride);
    let most = isFirst ? a : v128.load(at + 7 * stride);
    for (let i = 0, cell = panel + offset; i < rows; i++, cell += rowBytes) {
      const x = v128.load(cell);
      const unseen = v128.andnot(v128.and(v128.and(f64x2.ne(x, a), f64x2.ne(x, b)), f64x2.ne(x, c)), many);
      if (v128.any_true(unseen)) {
        many = v128.or(many, v128.and(unseen, f64x2.ne(c, a)));
        c = v128.bitselect(b, c, unseen);
        b = v128.bitselect(x, b, unseen);
      }
      const shifted = f64x2.sub(x, a);
      sum = f64x2.add(sum, shifted);
      squares = f64x2.add(squares, f64x2.mul(shifted, shifted));
      least = f64x2.pmin(least, x);
      most = f64x2.pmax(most, x);
    }
    v128.store(at, a);
    v128.store(at + stride, b);
    v128.store(at + 2 * stride, c);
    v128.store(at + 3 * stride, many);
    v128.store(at + 4 * stride, sum);
    v128.store(at + 5 * stride, squares);
    v128.store(at + 6 * stride, least);
    v128.store(at + 7 * stride, most);
  }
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
      let higher = i64x2.splat(0);
      for (let s = states - 2; s >= 0; s--) {
        const plane = <usize>(j * (states - 1) + s);
        const cut = f64x2(load<f64>(cuts + (plane << 3)), load<f64>(cuts + ((plane + second) << 3)));
        let reached = i64x2.splat(0);
        let bit = i64x2.splat(1);
        for (let i = 0, cell = panel + ((<usize>j) << 3); i < height; i++, cell += rowBytes) {
          reached = v128.or(reached, v128.and(f64x2.ge(v128.load(cell), cut), bit));
          bit = i64x2.add(bit, bit);
        }
        const inState = v128.andnot(reached, higher);
        // Where there is no second column, the first overwrites it.
        store<i64>(planes + (plane + second) * planeBytes, i64x2.extract_lane(inState, 1));
        store<i64>(planes + plane * planeBytes, i64x2.extract_lane(inState, 0));
        higher = reached;
      }
    }
  }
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
