import { bytesOf } from "./vector";

/**
 * Compares one row with each column's training range. A cell's position is p = (x − centre)·scale, which is −1 and 1
 * at the ends of the range. A NaN counts as missing, and is then taken for its centre. With y = x − level, `out` gets:
 * the least p and the greatest, 0 included; the cells with |p| > `near`, and with |p| > `far`; the negative cells; the
 * missing ones; Σy, Σy² and Σy·(centre − level). All are f64, at 8-byte alignment, and `columns` is even.
 */
export function compareRow(
  row: usize,
  columns: i32,
  centres: usize,
  scales: usize,
  level: f64,
  near: f64,
  far: f64,
  out: usize,
): void {
  const zero = f64x2.splat(0);
  const levels = f64x2.splat(level);
  const nears = f64x2.splat(near);
  const fars = f64x2.splat(far);
  let least = zero;
  let greatest = zero;
  let outside = zero;
  let distant = zero;
  let negative = zero;
  let missing = zero;
  let sum = zero;
  let squares = zero;
  let products = zero;
  for (let at: usize = 0, end = bytesOf(columns); at < end; at += 16) {
    const cell = v128.load(row + at);
    const centre = v128.load(centres + at);
    const absent = f64x2.ne(cell, cell);
    const x = v128.bitselect(centre, cell, absent);
    const p = f64x2.mul(f64x2.sub(x, centre), v128.load(scales + at));
    least = f64x2.pmin(least, p);
    greatest = f64x2.pmax(greatest, p);
    // A comparison gives −1 in each lane where it holds.
    outside = i64x2.sub(outside, f64x2.gt(f64x2.abs(p), nears));
    distant = i64x2.sub(distant, f64x2.gt(f64x2.abs(p), fars));
    negative = i64x2.sub(negative, f64x2.lt(cell, zero));
    missing = i64x2.sub(missing, absent);
    const y = f64x2.sub(x, levels);
    sum = f64x2.add(sum, y);
    squares = f64x2.add(squares, f64x2.mul(y, y));
    products = f64x2.add(products, f64x2.mul(y, f64x2.sub(centre, levels)));
  }
  store<f64>(out, min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)));
  store<f64>(out, max(f64x2.extract_lane(greatest, 0), f64x2.extract_lane(greatest, 1)), 8);
  store<f64>(out, countOf(outside), 16);
  store<f64>(out, countOf(distant), 24);
  store<f64>(out, countOf(negative), 32);
  store<f64>(out, countOf(missing), 40);
  store<f64>(out, totalOf(sum), 48);
  store<f64>(out, totalOf(squares), 56);
  store<f64>(out, totalOf(products), 64);
}

function countOf(lanes: v128): f64 {
  return <f64>(i64x2.extract_lane(lanes, 0) + i64x2.extract_lane(lanes, 1));
}

function totalOf(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}
