// Logarithms of f64 values, two at a time, at 8-byte alignment. Each kernel may read and write one value past the end.
// With x = 2^e·m and m within √½ … √2, ln m = 2·(s + s³/3 + s⁵/5 + …) for s = (m − 1) / (m + 1).
import { bytesOf, extremes } from "../algebra/vector";

/** 2/3, 2/5, … 2/19. The next term is below the last bit. They are in memory since V8 is slow to build a constant. */
const SERIES = memory.data<f64>([2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11, 2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19]);
const TWO_TO_52: f64 = 4503599627370496.0;
/** Below this, asinh z is z to eleven digits, which is more than ln(z + √(z² + 1)) keeps. */
const LINEAR_BELOW: f64 = 1e-5;

/** total·square + the series' coefficient `term` */
function horner(total: v128, square: v128, term: usize): v128 {
  return f64x2.add(f64x2.mul(total, square), v128.load64_splat(SERIES + 8 * term));
}

/** x ← ln(x + offset) / ln base, for 0 < x + offset < 1e280. Whole powers of 2 are exact in base 2. */
function logarithms(row: usize, length: i32, offset: f64, logOfBase: f64): void {
  const offsets = f64x2.splat(offset);
  const perExponent = f64x2.splat(Math.LN2 / logOfBase);
  const perNat = f64x2.splat(1 / logOfBase);
  const one = f64x2.splat(1);
  const rootHalf = f64x2.splat(Math.SQRT1_2);
  for (const end = row + bytesOf(length); row < end; row += 16) {
    // The factor makes subnormal values normal.
    const x = f64x2.mul(f64x2.add(v128.load(row), offsets), f64x2.splat(TWO_TO_52));
    const biased = i64x2.shr_u(i64x2.add(x, i64x2.sub(one, rootHalf)), 52);
    const m = i64x2.add(i64x2.sub(x, i64x2.shl(biased, 52)), one);
    // Under the exponent of 2^52, a float's low bits count in ones.
    const e = f64x2.sub(v128.or(biased, f64x2.splat(TWO_TO_52)), f64x2.splat(TWO_TO_52 + 1023 + 52));
    const s = f64x2.div(f64x2.sub(m, one), f64x2.add(m, one));
    const s2 = f64x2.mul(s, s);
    const s4 = f64x2.mul(s2, s2);
    // Alternate terms make two chains, which run side by side.
    const even = horner(horner(horner(horner(v128.load64_splat(SERIES, 64), s4, 6), s4, 4), s4, 2), s4, 0);
    const odd = horner(horner(horner(v128.load64_splat(SERIES, 56), s4, 5), s4, 3), s4, 1);
    const tail = f64x2.mul(f64x2.mul(s, s2), f64x2.add(even, f64x2.mul(odd, s2)));
    const nats = f64x2.add(f64x2.add(s, s), tail);
    v128.store(row, f64x2.add(f64x2.mul(e, perExponent), f64x2.mul(nats, perNat)));
  }
}

/** x ← ln(x + offset) / ln base. False, with the row as it was, if some x + offset is not positive. */
export function logRow(row: usize, length: i32, offset: f64, logOfBase: f64): bool {
  if (f64x2.extract_lane(extremes(row, length), 0) + offset <= 0) return false;
  logarithms(row, length, offset, logOfBase);
  return true;
}

/** x ← spread·asinh((x − median) / spread), column by column, or 0 where the spread is 0. `work` holds a row. */
export function squashRow(row: usize, length: i32, medians: usize, spreads: usize, work: usize): void {
  const bytes = bytesOf(length);
  const zero = f64x2.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const spread = v128.load(spreads + at);
    const gap = f64x2.sub(v128.load(row + at), v128.load(medians + at));
    const z = v128.and(f64x2.div(gap, spread), f64x2.gt(spread, zero));
    const size = f64x2.pmin(f64x2.abs(z), f64x2.splat(1e150));
    v128.store(row + at, z);
    v128.store(work + at, f64x2.add(size, f64x2.sqrt(f64x2.add(f64x2.mul(size, size), f64x2.splat(1)))));
  }
  logarithms(work, length, 0, 1);
  for (let at: usize = 0; at < bytes; at += 16) {
    const z = v128.load(row + at);
    const size = f64x2.abs(z);
    const signed = v128.or(v128.load(work + at), v128.xor(z, size));
    const asinh = v128.bitselect(z, signed, f64x2.lt(size, f64x2.splat(LINEAR_BELOW)));
    v128.store(row + at, f64x2.mul(asinh, v128.load(spreads + at)));
  }
}
