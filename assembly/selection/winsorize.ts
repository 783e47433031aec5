// Pulling in a column's heavy tails. All values are f64, at 8-byte alignment.
import { bytesOf } from "../algebra/vector";

/** Two thirds of the deviation, less a little so that rounding cannot decide a column that is exactly there. */
const MOST_VARIANCE_LEFT: f64 = 4.0 / 9.0 - 1e-9;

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

/** The value at place `rank`, from 0, were the values sorted. Quickselect, which leaves no larger value before it and no smaller one after. */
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

function held(value: f64, low: f64, high: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.pmax(f64x2.splat(value), f64x2.splat(low)), f64x2.splat(high)), 0);
}

/** Σ(x − mean)² of the values, each held from `low` to `high`. `origin` is near them, and keeps the sums small. */
function scatter(values: usize, count: i32, origin: f64, low: f64, high: f64): f64 {
  let sum: f64 = 0;
  let squares: f64 = 0;
  for (const end = values + bytesOf(count); values < end; values += 8) {
    const gap = held(load<f64>(values), low, high) - origin;
    sum += gap;
    squares += gap * gap;
  }
  return squares - (sum * sum) / count;
}

/**
 * Pulls in a column's tails, and says whether that shrank its deviation by a third, which marks them as heavy. If so,
 * `out` holds the result. The `tail` lowest and highest values, fewer than half each, move to the next one in. Then all
 * are held within `fence` MADs of the median. The median is the upper one. The MAD is the lower median of the distances
 * from it that are not zero, so that a column which is mostly one value has one too.
 * `stride` is the bytes from one value of the column to the next. `out` has room for 2 × `rows` values.
 */
export function winsorizeColumn(column: usize, stride: usize, rows: i32, tail: i32, fence: f64, out: usize): bool {
  const bytes = bytesOf(rows);
  const scratch = out + bytes;
  for (let at: usize = 0; at < bytes; at += 8, column += stride) store<f64>(out + at, load<f64>(column));
  memory.copy(scratch, out, bytes);
  const middle = rows >> 1;
  const median = valueAtRank(scratch, rows, middle);
  // That left the lower half before the median, and the upper half from it on.
  let low = tail < middle ? valueAtRank(scratch, middle, tail) : median;
  let high = valueAtRank(scratch + bytesOf(middle), rows - middle, rows - middle - 1 - tail);
  let others = 0;
  for (let at: usize = 0; at < bytes; at += 8) {
    const distance = abs(load<f64>(out + at) - median);
    store<f64>(scratch + bytesOf(others), distance);
    others += <i32>(distance > 0);
  }
  if (others === 0) return false;
  const reach = fence * valueAtRank(scratch, others, (others - 1) >> 1);
  low = max(low, median - reach);
  high = min(high, median + reach);
  const whole = scatter(out, rows, median, -f64.MAX_VALUE, f64.MAX_VALUE);
  if (!(scatter(out, rows, median, low, high) < MOST_VARIANCE_LEFT * whole)) return false;
  for (let at = out; at < scratch; at += 8) store<f64>(at, held(load<f64>(at), low, high));
  return true;
}
