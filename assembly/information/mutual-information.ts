// With t(n) = n·log₂ n over N rows,  N·I(a, b) = Σ t(n_ab) − Σ t(n_a) − Σ t(n_b) + t(N).
// t is an i64 table in fixed point, so sums do not depend on their order. The row kernels write I(column, j) in bits as
// f64, for j from `from` up to `to`. They take planes as in states.ts, `margins` as i32 [column][state], `sums` as
// each column's i64 Σ t(n_a), and `unit` = 1 ÷ (N × the table's scale). No pointer needs aligning.
import { countBoth } from "./popcount";

/**
 * t(n) × scale for n from 0 to `rows`, into zeroed memory. Each logarithm is the sum of those of its prime factors, so
 * informations that are equal on paper are equal here, and independent columns score exactly 0.
 */
export function fillEntropyTable(table: usize, rows: i32, scale: f64): void {
  for (let prime = 2; prime <= rows; prime++) {
    if (load<i64>(table + (prime << 3)) != 0) continue;
    // Math.log2 would add a table of 2 kB to the module.
    const logarithm = <i64>nearest((Math.log(prime) / Math.LN2) * scale);
    for (let power: i64 = prime; power <= rows; power *= prime) {
      for (let n = <i32>power; n <= rows; n += <i32>power) {
        store<i64>(table + (n << 3), load<i64>(table + (n << 3)) + logarithm * n);
      }
    }
  }
}

export function term(table: usize, count: i32): i64 {
  return load<i64>(table + (count << 3));
}

export function toBits(sum: i64, unit: f64): f64 {
  return <f64>max<i64>(sum, 0) * unit;
}

/** Σ t(n) over each of `groups` runs of `size` i32 counts, as i64. */
export function sumEntropyTerms(counts: usize, groups: i32, size: i32, table: usize, sums: usize): void {
  for (let group = 0; group < groups; group++) {
    let sum: i64 = 0;
    for (let k = 0; k < size; k++, counts += 4) sum += term(table, load<i32>(counts));
    store<i64>(sums + (group << 3), sum);
  }
}

/** With four sums at once, two scalar popcounts cost less than the dozen instructions that i8x16.popcnt becomes. */
function countInVector(a: usize, b: usize): i64 {
  return popcnt(load<i64>(a) & load<i64>(b)) + popcnt(load<i64>(a, 8) & load<i64>(b, 8));
}

/** Three states: four AND-and-popcount sums in one pass, and the other five cells from the margins. */
export function informationOfThreeStates(
  planes: usize,
  words: i32,
  rows: i32,
  margins: usize,
  sums: usize,
  table: usize,
  unit: f64,
  column: i32,
  from: i32,
  to: i32,
  out: usize,
): void {
  const planeBytes = (<usize>words) << 3;
  const a = planes + 2 * planeBytes * column;
  const a0 = load<i32>(margins + 12 * column);
  const a1 = load<i32>(margins + 12 * column, 4);
  const a2 = load<i32>(margins + 12 * column, 8);
  const base = term(table, rows) - load<i64>(sums + (column << 3));
  for (let j = from; j < to; j++, out += 8) {
    const b = planes + 2 * planeBytes * j;
    let n11 = inline.always(countInVector(a, b));
    let n12 = inline.always(countInVector(a, b + planeBytes));
    let n21 = inline.always(countInVector(a + planeBytes, b));
    let n22 = inline.always(countInVector(a + planeBytes, b + planeBytes));
    for (let at: usize = 16; at < planeBytes; at += 16) {
      n11 += inline.always(countInVector(a + at, b + at));
      n12 += inline.always(countInVector(a + at, b + planeBytes + at));
      n21 += inline.always(countInVector(a + planeBytes + at, b + at));
      n22 += inline.always(countInVector(a + planeBytes + at, b + planeBytes + at));
    }
    const n01 = load<i32>(margins + 12 * j, 4) - <i32>(n11 + n21);
    const n02 = load<i32>(margins + 12 * j, 8) - <i32>(n12 + n22);
    let sum = base - load<i64>(sums + (j << 3));
    sum += term(table, a0 - n01 - n02) + term(table, n01) + term(table, n02);
    sum += term(table, a1 - <i32>(n11 + n12)) + term(table, <i32>n11) + term(table, <i32>n12);
    sum += term(table, a2 - <i32>(n21 + n22)) + term(table, <i32>n21) + term(table, <i32>n22);
    store<f64>(out, toBits(sum, unit));
  }
}

/** Any number of states: (states − 1)² AND-and-popcount passes. `scratch` holds `states` i32. */
export function informationOfPlanes(
  planes: usize,
  words: i32,
  rows: i32,
  states: i32,
  margins: usize,
  sums: usize,
  table: usize,
  unit: f64,
  column: i32,
  from: i32,
  to: i32,
  scratch: usize,
  out: usize,
): void {
  const planeBytes = (<usize>words) << 3;
  const base = term(table, rows) - load<i64>(sums + (column << 3));
  for (let j = from; j < to; j++, out += 8) {
    let sum = base - load<i64>(sums + (j << 3));
    // What the other states of `column` leave of j's margins is the histogram's row for state 0.
    for (let t = 0; t < states; t++) store<i32>(scratch + (t << 2), load<i32>(margins + ((j * states + t) << 2)));
    for (let s = 1; s < states; s++) {
      const a = planes + planeBytes * (column * (states - 1) + s - 1);
      let rest = load<i32>(margins + ((column * states + s) << 2));
      for (let t = states - 1; t >= 0; t--) {
        const b = planes + planeBytes * (j * (states - 1) + t - 1);
        const count = t == 0 ? rest : inline.always(countBoth(a, b, planeBytes));
        rest -= count;
        sum += term(table, count);
        store<i32>(scratch + (t << 2), load<i32>(scratch + (t << 2)) - count);
      }
    }
    for (let t = 0; t < states; t++) sum += term(table, load<i32>(scratch + (t << 2)));
    store<f64>(out, toBits(sum, unit));
  }
}

/** Many states: a plain histogram over `rows` bytes a column. `cells` holds states² i32, zeroed, and is left so. */
export function informationOfBytes(
  bytes: usize,
  rows: i32,
  states: i32,
  sums: usize,
  table: usize,
  unit: f64,
  column: i32,
  from: i32,
  to: i32,
  cells: usize,
  out: usize,
): void {
  const a = bytes + <usize>rows * column;
  const base = term(table, rows) - load<i64>(sums + (column << 3));
  for (let j = from; j < to; j++, out += 8) {
    const b = bytes + <usize>rows * j;
    for (let row = 0; row < rows; row++) {
      const cell = cells + ((<i32>load<u8>(a + row) * states + <i32>load<u8>(b + row)) << 2);
      store<i32>(cell, load<i32>(cell) + 1);
    }
    let sum = base - load<i64>(sums + (j << 3));
    for (let cell = cells, end = cells + ((states * states) << 2); cell < end; cell += 4) {
      sum += term(table, load<i32>(cell));
      store<i32>(cell, 0);
    }
    store<f64>(out, toBits(sum, unit));
  }
}
