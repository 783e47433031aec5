// What cutting a column into states needs to know of it. A survey is seven f64 arrays, each `stride` bytes long with
// room for a multiple of four columns: the first value a, Σ(x − a), Σ(x − a)², the least and the greatest value, and the
// least and the greatest of the inner values, those strictly between. Equal inner values mean a column of three values.
// No pointer needs aligning, but 24 bytes past a panel must be readable, since columns are read four at a time.

const SUM: usize = 1;
const SQUARES: usize = 2;
const LEAST: usize = 3;
const MOST: usize = 4;
const INNER_LEAST: usize = 5;
const INNER_MOST: usize = 6;
/** Just over a half, so that a value exactly half a deviation out is in the middle state however the sums round. */
const CUT_DEVIATIONS: f64 = 0.5 + 1e-9;
/** A value is far beyond this many deviations from the mean. A tenth of the rows can be 3 away. */
const FAR_DEVIATIONS: f64 = 2.5 + 1e-9;

/** Adds a row-major f64 panel to a survey of its columns. Once a column shows four values, its inner ones stay as they are. */
export function surveyPanel(panel: usize, rows: i32, columns: i32, survey: usize, stride: usize, isFirst: bool): void {
  const rowBytes = (<usize>columns) << 3;
  for (let offset: usize = 0; offset < rowBytes; offset += 32) {
    const at = survey + offset;
    const cell = panel + offset;
    const end = cell + rowBytes * rows;
    if (isFirst) {
      inline.always(startSurvey(v128.load(cell), at, stride));
      inline.always(startSurvey(v128.load(cell, 16), at + 16, stride));
    }
    const leftLeast = v128.load(at + LEAST * stride);
    const leftMost = v128.load(at + MOST * stride);
    const rightLeast = v128.load(at + LEAST * stride, 16);
    const rightMost = v128.load(at + MOST * stride, 16);
    inline.always(addSumsAndRanges(cell, end, rowBytes, at, stride));
    inline.always(addInnerValues(cell, end, rowBytes, at, stride, leftLeast, leftMost));
    inline.always(addInnerValues(cell + 16, end + 16, rowBytes, at + 16, stride, rightLeast, rightMost));
  }
}

function startSurvey(first: v128, at: usize, stride: usize): void {
  v128.store(at, first);
  v128.store(at + SUM * stride, f64x2.splat(0));
  v128.store(at + SQUARES * stride, f64x2.splat(0));
  v128.store(at + LEAST * stride, first);
  v128.store(at + MOST * stride, first);
  v128.store(at + INNER_LEAST * stride, f64x2.splat(f64.POSITIVE_INFINITY));
  v128.store(at + INNER_MOST * stride, f64x2.splat(f64.NEGATIVE_INFINITY));
}

/** Of four columns: with two vectors at a time, neither waits for its last addition. */
function addSumsAndRanges(cell: usize, end: usize, rowBytes: usize, at: usize, stride: usize): void {
  const leftFirst = v128.load(at);
  const rightFirst = v128.load(at, 16);
  let leftSum = v128.load(at + SUM * stride);
  let rightSum = v128.load(at + SUM * stride, 16);
  let leftSquares = v128.load(at + SQUARES * stride);
  let rightSquares = v128.load(at + SQUARES * stride, 16);
  let leftLeast = v128.load(at + LEAST * stride);
  let rightLeast = v128.load(at + LEAST * stride, 16);
  let leftMost = v128.load(at + MOST * stride);
  let rightMost = v128.load(at + MOST * stride, 16);
  do {
    let left = v128.load(cell);
    let right = v128.load(cell, 16);
    leftLeast = f64x2.pmin(leftLeast, left);
    rightLeast = f64x2.pmin(rightLeast, right);
    leftMost = f64x2.pmax(leftMost, left);
    rightMost = f64x2.pmax(rightMost, right);
    left = f64x2.sub(left, leftFirst);
    right = f64x2.sub(right, rightFirst);
    leftSum = f64x2.add(leftSum, left);
    rightSum = f64x2.add(rightSum, right);
    leftSquares = f64x2.add(leftSquares, f64x2.mul(left, left));
    rightSquares = f64x2.add(rightSquares, f64x2.mul(right, right));
    cell += rowBytes;
  } while (cell < end);
  v128.store(at + SUM * stride, leftSum);
  v128.store(at + SUM * stride, rightSum, 16);
  v128.store(at + SQUARES * stride, leftSquares);
  v128.store(at + SQUARES * stride, rightSquares, 16);
  v128.store(at + LEAST * stride, leftLeast);
  v128.store(at + LEAST * stride, rightLeast, 16);
  v128.store(at + MOST * stride, leftMost);
  v128.store(at + MOST * stride, rightMost, 16);
}

/** A value at either end of the range becomes NaN, which pmin and pmax pass over. */
function inner(x: v128, least: v128, most: v128): v128 {
  return v128.or(x, v128.or(f64x2.eq(x, least), f64x2.eq(x, most)));
}

/** Of two columns whose ranges already take in the panel. The ends of their earlier ranges may now be inner values. */
function addInnerValues(
  cell: usize,
  end: usize,
  rowBytes: usize,
  at: usize,
  stride: usize,
  oldLeast: v128,
  oldMost: v128,
): void {
  const least = v128.load(at + LEAST * stride);
  const most = v128.load(at + MOST * stride);
  const below = inline.always(inner(oldLeast, least, most));
  const above = inline.always(inner(oldMost, least, most));
  let low = f64x2.pmin(f64x2.pmin(v128.load(at + INNER_LEAST * stride), below), above);
  let high = f64x2.pmax(f64x2.pmax(v128.load(at + INNER_MOST * stride), below), above);
  // Most columns show a fourth value at once, so the first four rows go by themselves.
  for (let stop = min(end, cell + 4 * rowBytes); cell < end && !i64x2.all_true(f64x2.lt(low, high)); stop = end) {
    for (; cell + rowBytes < stop; cell += 2 * rowBytes) {
      const x = inline.always(inner(v128.load(cell), least, most));
      const y = inline.always(inner(v128.load(cell + rowBytes), least, most));
      low = f64x2.pmin(f64x2.pmin(low, x), y);
      high = f64x2.pmax(f64x2.pmax(high, x), y);
    }
    if (cell < stop) {
      const x = inline.always(inner(v128.load(cell), least, most));
      low = f64x2.pmin(low, x);
      high = f64x2.pmax(high, x);
      cell += rowBytes;
    }
  }
  v128.store(at + INNER_LEAST * stride, low);
  v128.store(at + INNER_MOST * stride, high);
}

/** A cut that `high` reaches and `low` does not, even where no number lies between them. */
function between(low: f64, high: f64): f64 {
  const middle = (low + high) / 2;
  return middle > low ? middle : high;
}

/**
 * Writes `bins` − 1 f64 cuts for each surveyed column: evenly over its range, or else at its mean ± half a deviation,
 * with `bins` being 3, unless it has no more than three values to keep apart. The largest finite number fills the
 * place of a cut that a column lacks. `far` gets a u8 for each column: 1 where a far value took part in its cuts.
 */
export function cutColumns(
  survey: usize,
  stride: usize,
  rows: i32,
  columns: i32,
  byWidth: bool,
  bins: i32,
  cuts: usize,
  far: usize,
): void {
  for (let j = 0; j < columns; j++, survey += 8, cuts += (bins - 1) << 3) {
    const least = load<f64>(survey + LEAST * stride);
    const most = load<f64>(survey + MOST * stride);
    const middle = load<f64>(survey + INNER_LEAST * stride);
    const innerMost = load<f64>(survey + INNER_MOST * stride);
    store<u8>(far + j, 0);
    if (least === most) {
      for (let k = 0; k < bins - 1; k++) store<f64>(cuts + (k << 3), f64.MAX_VALUE);
    } else if (!byWidth && middle >= innerMost) {
      const hasThree = middle === innerMost;
      store<f64>(cuts, between(least, hasThree ? middle : most));
      store<f64>(cuts, hasThree ? between(middle, most) : f64.MAX_VALUE, 8);
    } else {
      const shift = load<f64>(survey + SUM * stride) / rows;
      const mean = load<f64>(survey) + shift;
      const deviation = sqrt(max(load<f64>(survey + SQUARES * stride) / rows - shift * shift, 0));
      store<u8>(far + j, max(most - mean, mean - least) > FAR_DEVIATIONS * deviation);
      if (byWidth) {
        for (let k = 1; k < bins; k++) store<f64>(cuts + ((k - 1) << 3), least + ((most - least) * k) / bins);
      } else {
        store<f64>(cuts, mean - CUT_DEVIATIONS * deviation);
        store<f64>(cuts, mean + CUT_DEVIATIONS * deviation, 8);
      }
    }
  }
}
