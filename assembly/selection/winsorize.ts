// Pulling in a column's heavy tails. All values are f64, at 8-byte alignment.
import { bytesOf } from "../algebra/vector";

/** The fences stand this many median absolute deviations from the median: 3.4 deviations of a normal column. */
const FENCE: f64 = 5;
/** Tails are heavy where pulling them in leaves less than this share of the variance: two thirds of the deviation. */
const MOST_VARIANCE_LEFT: f64 = 4.0 / 9.0;

/** Moves the values that are below `pivot` to the front, without a branch on them, and gives the end of those. */
function partition(from: usize, to: usize, pivot: f64, takesEqual: bool): usize {
  for (let at = from; at < to; at += 8) {
    const value = load<f64>(at);
    store<f64>(at, load<f64>(from));
    store<f64>(from, value);
    from += (<usize>(takesEqual ? value <= pivot : value < pivot)) << 3;
  }
  return from;
}

/** The value at place `rank`, from 0, were the values sorted. Quickselect, which reorders them. */
export function valueAtRank(values: usize, count: i32, rank: i32): f64 {
  const wanted = values + bytesOf(rank);
  let from = values;
  let to = values + bytesOf(count);
  let state: u32 = 1;
  while (to - from > 8) {
    state = state * 1664525 + 1013904223;
    const pivot = load<f64>(from + bytesOf(<i32>((<u64>state * <u64>((to - from) >> 3)) >> 32)));
    const below = inline.always(partition(from, to, pivot, false));
    if (wanted < below) to = below;
    else if (below > from) from = below;
    else {
      from = inline.always(partition(from, to, pivot, true));
      if (wanted < from) return pivot;
    }
  }
  return load<f64>(wanted);
}

function sumOfSquaredDeviations(values: usize, count: i32, origin: f64, reach: f64): f64 {
  let sum: f64 = 0;
  let squares: f64 = 0;
  for (const end = values + bytesOf(count); values < end; values += 8) {
    const gap = f64x2.splat(load<f64>(values) - origin);
    const held = f64x2.extract_lane(f64x2.pmin(f64x2.pmax(gap, f64x2.splat(-reach)), f64x2.splat(reach)), 0);
    sum += held;
    squares += held * held;
  }
  return squares - (sum * sum) / count;
}

/**
 * Says whether a column has heavy tails, and if so writes it to `out` with each value held within
 * median ± 5 × MAD. The median is the upper one, and the MAD is the lower median of the distances from it that are not
 * zero, so a column that is mostly one value has one too. `stride` is the bytes from one value of the column to the next.
 * `out` holds 2 × `rows` values, the second half being scratch.
 */
export function winsorizeColumn(column: usize, stride: usize, rows: i32, out: usize): bool {
  const bytes = bytesOf(rows);
  const scratch = out + bytes;
  for (let at: usize = 0; at < bytes; at += 8, column += stride) store<f64>(out + at, load<f64>(column));
  memory.copy(scratch, out, bytes);
  const median = valueAtRank(scratch, rows, rows >> 1);
  let others = 0;
  for (let at: usize = 0; at < bytes; at += 8) {
    const distance = abs(load<f64>(out + at) - median);
    store<f64>(scratch + bytesOf(others), distance);
    others += <i32>(distance > 0);
  }
  if (others === 0) return false;
  const reach = FENCE * valueAtRank(scratch, others, (others - 1) >> 1);
  const whole = sumOfSquaredDeviations(out, rows, median, f64.MAX_VALUE);
  if (!(sumOfSquaredDeviations(out, rows, median, reach) < MOST_VARIANCE_LEFT * whole)) return false;
  for (let at = out; at < scratch; at += 8) store<f64>(at, min(max(load<f64>(at), median - reach), median + reach));
  return true;
}
