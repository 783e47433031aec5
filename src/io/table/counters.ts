import type { Dense } from "../../data/dense.js";

/** In fewer rows, a measurement may count up by chance. */
const LEAST_ROWS = 8;
/** A table with more such columns is made of ranks or of sequences. */
const MOST_COUNTERS = 3;

/** The columns of X (rows × columns) that number its rows, even where rows were since removed or sorted. */
export function findCounters(X: Dense): number[] {
  if (X.rows < LEAST_ROWS) return [];
  const seenIn = new Int32Array(X.rows + 1).fill(-1);
  const counters: number[] = [];
  for (let column = 0; column < X.columns && counters.length <= MOST_COUNTERS; column++) {
    if (countsOn(X, column) || isShuffledCount(X, column, seenIn)) counters.push(column);
  }
  return counters.length <= MOST_COUNTERS && counters.length < X.columns ? counters : [];
}

/** Whole numbers that only rise or only fall, most often by one. */
function countsOn({ rows, columns, values }: Dense, column: number): boolean {
  const direction = Math.sign(values[columns + column] - values[column]);
  let ones = 0;
  for (let at = columns + column; at < values.length; at += columns) {
    const step = direction * (values[at] - values[at - columns]);
    if (!(step >= 1 && Number.isInteger(values[at]))) return false;
    if (step === 1) ones++;
  }
  return 2 * ones >= rows;
}

/** Each number from 0 or 1 on, once. Among many columns of small counts, a few rows would do that by chance. */
function isShuffledCount({ rows, columns, values }: Dense, column: number, seenIn: Int32Array): boolean {
  if (rows < 3 * LEAST_ROWS) return false;
  for (let at = column; at < values.length; at += columns) {
    const value = values[at];
    if (!(Number.isInteger(value) && value >= 0 && value <= rows) || seenIn[value] === column) return false;
    seenIn[value] = column;
  }
  return seenIn[0] !== column || seenIn[rows] !== column;
}
