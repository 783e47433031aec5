// `informationOfThreeStates` for at most 128 rows, where a pair's nine lookups cost more than its counting. With one
// column fixed, the three cells in a row of the histogram depend on two counts only, so their terms are tabled together:
//     tables[s][n₁][n₂] = t(n₁) + t(n₂) + t(margin_s − n₁ − n₂).
// `tables` is i64 scratch for 3 × (rows + 1)² values. Everything else is as in mutual-information.ts.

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
  tables: usize,
  out: usize,
): void {
  const line = (rows + 1) << 3;
  const ofOne = tables + line * (rows + 1);
  const ofTwo = ofOne + line * (rows + 1);
  const base = load<i64>(table + (rows << 3)) - load<i64>(sums + (column << 3));
  fillTerms(tables, line, load<i32>(margins + 12 * column), table, base);
  fillTerms(ofOne, line, load<i32>(margins + 12 * column, 4), table, 0);
  fillTerms(ofTwo, line, load<i32>(margins + 12 * column, 8), table, 0);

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
    const sum = load<i64>(tables + rest) + load<i64>(ofOne + one) + load<i64>(ofTwo + two) - load<i64>(sums + (j << 3));
    store<f64>(out, <f64>max<i64>(sum, 0) * unit);
  }
}

function fillTerms(terms: usize, line: i32, margin: i32, table: usize, base: i64): void {
  for (let first = 0; first <= margin; first++, terms += line) {
    const own = base + load<i64>(table + (first << 3));
    const left = (margin - first) << 3;
    for (let at = 0; at <= left; at += 8)
      store<i64>(terms + at, own + load<i64>(table + at) + load<i64>(table + left - at));
  }
}

/** The byte offset of [n₁][n₂], the rows of one plane that are in the two planes at b. */
function placeOf(low: i64, high: i64, b: usize, line: i32): i32 {
  const first = popcnt(low & load<i64>(b)) + popcnt(high & load<i64>(b, 8));
  const second = popcnt(low & load<i64>(b, 16)) + popcnt(high & load<i64>(b, 24));
  return <i32>first * line + ((<i32>second) << 3);
}
