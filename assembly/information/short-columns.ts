// Three states and at most 128 rows, where a pair's nine lookups cost more than its counting. The three cells in a row
// of the histogram depend on its margin m and on two counts, so their terms are tabled together, as i64:
//     triples[m·(m + 1)/2 + n₁][n₂] = t(n₁) + t(n₂) + t(m − n₁ − n₂),  with rows + 1 values a line.
// Everything else is as in mutual-information.ts and band.ts.
import { BAND, COUNT_BYTES } from "./band";
import { toBits } from "./mutual-information";

/** `triples` needs (rows + 1)·(rows + 2)/2 lines. */
export function tableTriples(table: usize, rows: i32, triples: usize): void {
  for (let margin = 0; margin <= rows; margin++) {
    for (let first = 0; first <= margin; first++, triples += (rows + 1) << 3) {
      const own = load<i64>(table + (first << 3));
      const left = (margin - first) << 3;
      for (let at = 0; at <= left; at += 8) {
        store<i64>(triples + at, own + load<i64>(table + at) + load<i64>(table + left - at));
      }
    }
  }
}

/** The lines of the margin at an address. */
function triplesOf(triples: usize, rows: i32, margin: usize): usize {
  const m = load<i32>(margin);
  return triples + ((m * (m + 1) * (rows + 1)) << 2);
}

/** `informationOfThreeStates` by triples. */
export function informationOfShortColumns(
  planes: usize,
  rows: i32,
  margins: usize,
  sums: usize,
  table: usize,
  unit: f64,
  column: i32,
  from: i32,
  to: i32,
  triples: usize,
  out: usize,
): void {
  const line = (rows + 1) << 3;
  const ofRest = triplesOf(triples, rows, margins + 12 * column);
  const ofOne = triplesOf(triples, rows, margins + 12 * column + 4);
  const ofTwo = triplesOf(triples, rows, margins + 12 * column + 8);
  const base = load<i64>(table + (rows << 3)) - load<i64>(sums + (column << 3));
  const a = planes + (column << 5);
  const oneLow = load<i64>(a);
  const oneHigh = load<i64>(a, 8);
  const twoLow = load<i64>(a, 16);
  const twoHigh = load<i64>(a, 24);
  for (let j = from; j < to; j++, out += 8) {
    const b = planes + (j << 5);
    const one = inline.always(placeOf(oneLow, oneHigh, b, line));
    const two = inline.always(placeOf(twoLow, twoHigh, b, line));
    const rest = load<i32>(margins + 12 * j, 4) * line + (load<i32>(margins + 12 * j, 8) << 3) - one - two;
    const joint = load<i64>(ofRest + rest) + load<i64>(ofOne + one) + load<i64>(ofTwo + two);
    store<f64>(out, toBits(joint + base - load<i64>(sums + (j << 3)), unit));
  }
}

/** The byte offset of [n₁][n₂], the rows of one plane that are in the two planes at b. */
function placeOf(low: i64, high: i64, b: usize, line: i32): i32 {
  const first = popcnt(low & load<i64>(b)) + popcnt(high & load<i64>(b, 8));
  const second = popcnt(low & load<i64>(b, 16)) + popcnt(high & load<i64>(b, 24));
  return <i32>first * line + ((<i32>second) << 3);
}

/** `informationOfBand` by triples. */
export function informationOfShortBand(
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
  triples: usize,
  scratch: usize,
  out: usize,
  stride: usize,
): void {
  // Arrays of 32: the addresses of a pair's three triples, the band's margins as a place, and its part of the sum.
  for (let k = 0; k < width; k++) {
    const own = margins + 12 * (first + k);
    store<i32>(scratch + 4 * k, (load<i32>(own, 4) * (rows + 1) + load<i32>(own, 8)) << 3, 3 * 128);
    store<i64>(scratch + 8 * k, load<i64>(table + (rows << 3)) - load<i64>(sums + ((first + k) << 3)), 4 * 128);
  }
  const line = i32x4.splat((rows + 1) << 3);
  for (let j = from; j < to; j++, counts += 2 * COUNT_BYTES, out += 8) {
    const ofRest = i32x4.splat(<i32>triplesOf(triples, rows, margins + 12 * j));
    const ofOne = i32x4.splat(<i32>triplesOf(triples, rows, margins + 12 * j + 4));
    const ofTwo = i32x4.splat(<i32>triplesOf(triples, rows, margins + 12 * j + 8));
    for (let at = scratch, lanes = counts; at < scratch + 4 * BAND; at += 16, lanes += 8) {
      const one = i32x4.add(i32x4.mul(v128.load16x4_u(lanes), line), i32x4.shl(v128.load16x4_u(lanes, 64), 3));
      const two = i32x4.add(i32x4.mul(v128.load16x4_u(lanes, 128), line), i32x4.shl(v128.load16x4_u(lanes, 192), 3));
      v128.store(at, i32x4.add(ofRest, i32x4.sub(v128.load(at, 3 * 128), i32x4.add(one, two))));
      v128.store(at, i32x4.add(ofOne, one), 128);
      v128.store(at, i32x4.add(ofTwo, two), 2 * 128);
    }
    const own = load<i64>(sums + (j << 3));
    const end = scratch + 4 * width;
    for (let at = scratch, base = scratch, cell = out; at < end; at += 4, base += 8, cell += stride) {
      const joint = load<i64>(load<u32>(at)) + load<i64>(load<u32>(at, 128)) + load<i64>(load<u32>(at, 2 * 128));
      store<f64>(cell, toBits(joint + load<i64>(base, 4 * 128) - own, unit));
    }
  }
}
