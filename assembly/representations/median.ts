import { bytesOf } from "../algebra/vector";

/**
 * Each column's median, and its mean distance from the median, for a row-major f64 panel at 8-byte alignment.
 * `work` holds 2·rows values. It may read one value past the panel, and write one past `spreads`.
 */
export function medianAndSpread(
  panel: usize,
  rows: i32,
  columns: i32,
  medians: usize,
  spreads: usize,
  work: usize,
): void {
  const down = bytesOf(columns);
  const bytes = bytesOf(rows);
  for (let column: usize = 0; column < down; column += 8) {
    for (let at: usize = 0, cell = panel + column; at < bytes; at += 8, cell += down)
      store<f64>(work + at, load<f64>(cell));
    store<f64>(medians + column, median(work, rows));
  }
  memory.fill(spreads, 0, down);
  const share = f64x2.splat(1 / <f64>rows);
  for (let row = 0; row < rows; row++, panel += down) {
    for (let at: usize = 0; at < down; at += 16) {
      const gap = f64x2.abs(f64x2.sub(v128.load(panel + at), v128.load(medians + at)));
      v128.store(spreads + at, f64x2.add(v128.load(spreads + at), f64x2.mul(gap, share)));
    }
  }
}

/**
 * Quickselect with no branch on the values: each one is written to both sides, and only the side that it belongs to
 * moves on. Values equal to the pivot go to neither, so ties make it faster. The values are followed by room for as many.
 */
function median(values: usize, count: i32): f64 {
  const isEven = (count & 1) == 0;
  let spare = values + bytesOf(count);
  let wanted = bytesOf(count >> 1);
  let bytes = bytesOf(count);
  // The greatest value that was set aside as too low.
  let below: f64 = 0;
  while (true) {
    const a = load<f64>(values + ((bytes >> 3) & ~7));
    const b = load<f64>(values + ((bytes >> 1) & ~7));
    const c = load<f64>(values + bytes - 8 - ((bytes >> 2) & ~7));
    const pivot = max(min(a, b), min(max(a, b), c));
    let low = values;
    let high = spare;
    for (let at = values, end = values + bytes; at < end; at += 8) {
      const x = load<f64>(at);
      store<f64>(low, x);
      store<f64>(high, x);
      low += (<usize>(x < pivot)) << 3;
      high += (<usize>(x > pivot)) << 3;
    }
    const lower = low - values;
    const notHigher = bytes - (high - spare);
    if (wanted < lower) {
      bytes = lower;
    } else if (wanted >= notHigher) {
      const emptied = values;
      values = spare;
      spare = emptied;
      wanted -= notHigher;
      bytes -= notHigher;
      below = pivot;
    } else {
      if (!isEven || wanted > lower) return pivot;
      if (lower > 0) below = load<f64>(values);
      for (; values < low; values += 8) below = max(below, load<f64>(values));
      return (below + pivot) / 2;
    }
  }
}
