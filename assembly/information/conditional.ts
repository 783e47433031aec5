// What column a says about the class c once column b is known:
//     N·I(a; c | b) = Σ t(n_abc) − Σ t(n_ab) − Σ t(n_bc) + Σ t(n_b).
// b's rows are first listed by cell: once by state and class, and once by state alone. A list has one 16-byte entry for
// each word of a plane in which a cell has rows: their u64 mask, the word's u32 byte offset, and an i32 that is the
// cell's size in its last entry and 0 in the others. Planes, `table` and `unit` are as in mutual-information.ts.
// No pointer needs aligning.
import { term, toBits } from "./mutual-information";

const ENTRY_BYTES = 16;

/** The rows of one word that are in a state. State 0 has no plane. */
function rowsInState(word: usize, planeBytes: usize, states: i32, state: i32): u64 {
  if (state > 0) return load<u64>(word + planeBytes * (state - 1));
  let others: u64 = 0;
  for (let s = 1; s < states; s++, word += planeBytes) others |= load<u64>(word);
  return ~others;
}

/**
 * Lists a column's cells at `list`, and returns the list's end. The rows are sorted by class, and the i32 `ends` say
 * where each class stops. A cell of one row adds nothing to any sum, and is left out. There are at most
 * states × (words + classes) entries.
 */
export function listCells(column: usize, words: i32, states: i32, ends: usize, classes: i32, list: usize): usize {
  for (let state = 0; state < states; state++) {
    for (let c = 0, row = 0; c < classes; c++) {
      const end = load<i32>(ends + (c << 2));
      const first = list;
      let size = 0;
      while (row < end) {
        const offset = (row >> 6) << 3;
        const stop = min(end, (row | 63) + 1);
        const inClass = (u64.MAX_VALUE >> (64 - (stop - row))) << row;
        const mask = inClass & rowsInState(column + offset, (<usize>words) << 3, states, state);
        row = stop;
        if (mask === 0) continue;
        store<u64>(list, mask);
        store<u64>(list, offset, 8);
        size += <i32>popcnt(mask);
        list += ENTRY_BYTES;
      }
      if (size < 2) list = first;
      else store<i32>(list - 4, size);
    }
  }
  return list;
}

/** Σ t(n_a,cell) − Σ t(n_cell) for a column of three states, in one pass over the list. */
function termsOfThreeStates(a: usize, planeBytes: usize, list: usize, end: usize, table: usize): i64 {
  let sum: i64 = 0;
  while (list < end) {
    let one = 0;
    let two = 0;
    let size = 0;
    do {
      const word = a + <usize>load<u32>(list, 8);
      one += <i32>popcnt(load<u64>(list) & load<u64>(word));
      two += <i32>popcnt(load<u64>(list) & load<u64>(word + planeBytes));
      size = load<i32>(list, 12);
      list += ENTRY_BYTES;
    } while (size === 0);
    sum += term(table, one) + term(table, two) + term(table, size - one - two) - term(table, size);
  }
  return sum;
}

/** The same for any number of states, in one pass over each cell for each plane. */
function termsOfStates(a: usize, planeBytes: usize, states: i32, list: usize, end: usize, table: usize): i64 {
  let sum: i64 = 0;
  while (list < end) {
    let last = list;
    while (load<i32>(last, 12) === 0) last += ENTRY_BYTES;
    let rest = load<i32>(last, 12);
    sum -= term(table, rest);
    for (let state = 1, plane = a; state < states && rest > 0; state++, plane += planeBytes) {
      let count = 0;
      for (let at = list; at <= last; at += ENTRY_BYTES) {
        count += <i32>popcnt(load<u64>(at) & load<u64>(plane + <usize>load<u32>(at, 8)));
      }
      sum += term(table, count);
      rest -= count;
    }
    sum += term(table, rest);
    list = last + ENTRY_BYTES;
  }
  return sum;
}

/**
 * Writes I(a; c | b) as f64 for each column a from `from` up to `to`. b's cells by state and class run from `byClass`
 * to `byState`, and those by state alone from there to `end`.
 */
export function conditionalInformation(
  planes: usize,
  words: i32,
  states: i32,
  byClass: usize,
  byState: usize,
  end: usize,
  table: usize,
  unit: f64,
  from: i32,
  to: i32,
  out: usize,
): void {
  const planeBytes = (<usize>words) << 3;
  for (let j = from; j < to; j++, out += 8) {
    const a = planes + planeBytes * (states - 1) * j;
    const sum =
      states === 3
        ? inline.always(termsOfThreeStates(a, planeBytes, byClass, byState, table)) -
          inline.always(termsOfThreeStates(a, planeBytes, byState, end, table))
        : termsOfStates(a, planeBytes, states, byClass, byState, table) -
          termsOfStates(a, planeBytes, states, byState, end, table);
    store<f64>(out, toBits(sum, unit));
  }
}
