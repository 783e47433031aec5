// In place on one row of f64 values, at 8-byte alignment. Each may write one value past the row's end.
import { bytesOf, dot, laneSum, largestSize } from "../algebra/vector";

/** A sum this small beside the largest value is what rounding leaves of zero. */
const CANCELLED: f64 = 1e-9;

/** x ← (x − origin) / unit */
export function shiftRow(row: usize, length: i32, origin: f64, unit: f64): void {
  const origins = f64x2.splat(origin);
  const units = f64x2.splat(unit);
  for (const end = row + bytesOf(length); row < end; row += 16) {
    v128.store(row, f64x2.div(f64x2.sub(v128.load(row), origins), units));
  }
}

function sumOf(row: usize, length: i32): f64 {
  let sums = f64x2.splat(0);
  for (const end = row + bytesOf(length & ~1); row < end; row += 16) sums = f64x2.add(sums, v128.load(row));
  return laneSum(sums) + (length & 1 ? load<f64>(row) : 0);
}

/** Gives the row length 1, or with `centred` mean 0 and deviation 1. A row with no length or no deviation becomes 0. */
export function normalizeRow(row: usize, length: i32, centred: bool): void {
  // Starting from the first value makes a constant row exactly 0, and keeps the digits that an offset would swallow.
  if (centred) shiftRow(row, length, load<f64>(row), 1);
  const size = largestSize(row, length);
  if (size == 0) return;
  // Dividing by the largest value keeps the squares from vanishing.
  shiftRow(row, length, centred ? sumOf(row, length) / length : 0, size);
  shiftRow(row, length, 0, sqrt(dot(row, row, length) / (centred ? length : 1)));
}

/** Scales the row to sum to `total`, and leaves a row of zeros as it is. False if any other row's sum is not positive. */
export function shareRow(row: usize, length: i32, total: f64): bool {
  const size = largestSize(row, length);
  if (size == 0) return true;
  shiftRow(row, length, 0, size);
  const sum = sumOf(row, length);
  shiftRow(row, length, 0, sum / total);
  return sum > CANCELLED;
}
