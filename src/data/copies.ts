// A row whose copy is in training is not held out at all. So a fit groups the copies, as if the caller had.

import { type Dense, evenlySpaced, indicesWhere, range, rowOf, sum, zeros } from "./dense.js";
import { type Encoded, encodeLabels, rowsByClass } from "./labels.js";
import type { Measured } from "./measured.js";
import { DEFAULT_SEED, Random } from "./random.js";
import type { Steps } from "./steps.js";
import type { Table } from "./table.js";
import type { View } from "./view.js";

/** Rows are compared in this many sums of at most so many of their columns. */
const SUMS = 32;
const MOST_COLUMNS = 384;
const ROWS_FOR_UNITS = 16;
const ROWS_PER_STEP = 1024;
/** In fewer columns unrelated rows often lie close, and only equal rows are copies. */
const LEAST_COLUMNS = 8;
/** A row meets this many others on each side, in the order of their totals. */
const WINDOW = 24;
/** More equal rows than this are a pattern that new rows will have too, such as a row of zeros. */
export const MOST_COPIES = 12;
/** A copy's squared distance is below this part of that to the next row: it is four times as near. */
export const NEAR = 1 / 16;
/** Copies of fewer rows than this share sway nothing, and may be chance. */
const LEAST_SHARE = 0.1;

/** The table, with the copies and near copies of a row in its group. */
export function* withCopiesGrouped<Given extends Table>(table: Given): Steps<Given> {
  const { view, target, groupOf } = table;
  const pairs = yield* pairsOfCopies(view, target);
  if (pairs.length === 0) return table;
  const own = groupOf ?? range(view.rows);
  const parents = range(own.reduce((most, group) => Math.max(most, group)) + 1);
  const rootOf = (group: number): number => {
    while (parents[group] !== group) group = parents[group] = parents[parents[group]];
    return group;
  };
  for (const [row, copy] of pairs) parents[rootOf(own[copy])] = rootOf(own[row]);
  return { ...table, groupOf: encodeLabels(own.map(rootOf)).classOf };
}

/** For each row, how many rows of its class its group has. */
export function groupSizes({ target: { classOf }, groupOf }: Table): number[] {
  const keys = Array.from(classOf, (own, row) => (groupOf?.[row] ?? row) * classOf.length + own);
  const sizes = new Map<number, number>();
  for (const key of keys) sizes.set(key, (sizes.get(key) ?? 0) + 1);
  return keys.map((key) => sizes.get(key) as number);
}

/** A row's copies are the nearest of its class, up to a jump in the distances. They are at most half of the class. */
function* pairsOfCopies(view: View, { classOf, counts }: Encoded): Steps<[number, number][]> {
  const sums = yield* foldedRows(view);
  const near = view.columns < LEAST_COLUMNS ? Number.MIN_VALUE : NEAR;
  const totals = new Float64Array(view.rows).map((_, row) => sum(rowOf(sums, row)));
  const pairs: [number, number][] = [];
  let copied = 0;
  for (const rows of rowsByClass(classOf, counts.length)) {
    rows.sort((a, b) => totals[a] - totals[b]);
    const most = Math.min(MOST_COPIES, rows.length >> 1);
    for (let at = 0; at < rows.length && most > 1; at++) {
      const others = rows.slice(Math.max(0, at - WINDOW), at + WINDOW + 1);
      const squares = squaredDistances(sums, rows[at], others);
      const sorted = squares.slice().sort();
      let count = most;
      while (count > 1 && !(sorted[count - 1] / sorted[count] < near)) count--;
      if (count === 1) continue;
      copied++;
      for (const [place, other] of others.entries()) if (squares[place] < sorted[count]) pairs.push([rows[at], other]);
    }
    yield;
  }
  return copied >= LEAST_SHARE * view.rows ? pairs : [];
}

function squaredDistances({ columns, values }: Dense, row: number, others: readonly number[]): Float64Array {
  const squares = new Float64Array(others.length);
  for (let at = 0; at < others.length; at++) {
    let total = 0;
    for (let a = row * columns, b = others[at] * columns, end = a + columns; a < end; a++, b++) {
      total += (values[a] - values[b]) * (values[a] - values[b]);
    }
    squares[at] = total;
  }
  return squares;
}

/** Rows × sums. Each column counts in units of its own range, and with a random weight, which keeps distances in proportion. */
function* foldedRows(table: View): Steps<Dense> {
  const view = table.selectColumns(evenlySpaced(table.columns, MOST_COLUMNS));
  const some = view.selectRows(evenlySpaced(view.rows, ROWS_FOR_UNITS)).toDense();
  const origin = rowOf(some, 0).map((value) => value || 0);
  const widths = new Float64Array(view.columns);
  for (let row = 0; row < some.rows; row++) widen(widths, rowOf(some, row), origin);
  const [random, usual] = [new Random(DEFAULT_SEED, "copies"), sum(widths) / view.columns || 1];
  const factors = widths.map((width) => (2 * random.fraction() - 1) / (width || usual));
  const [sums, cells] = [zeros(view.rows, Math.min(SUMS, view.columns)), new Float64Array(view.columns)];
  for (let row = 0; row < view.rows; row++) {
    view.read({ row, rows: 1, column: 0, columns: view.columns }, cells);
    fold(cells, origin, factors, rowOf(sums, row));
    if (row % ROWS_PER_STEP === 0) yield;
  }
  return sums;
}

function widen(widths: Float64Array, cells: Float64Array, origin: Float64Array): void {
  for (let j = 0; j < cells.length; j++) {
    const gap = Math.abs(cells[j] - origin[j]);
    if (gap > widths[j]) widths[j] = gap;
  }
}

/** A missing cell counts as the origin's. */
function fold(cells: Float64Array, origin: Float64Array, factors: Float64Array, sums: Float64Array): void {
  for (let first = 0; first < sums.length; first++) {
    let total = 0;
    for (let j = first; j < cells.length; j += SUMS) {
      if (!Number.isNaN(cells[j])) total += (cells[j] - origin[j]) * factors[j];
    }
    sums[first] = total;
  }
}

/**
 * Of some rows, the places of those that repeat no earlier row's measurement. Rows of one group with one target are scans
 * of one sample, and share its error. A likelihood that took them for independent would fit that error.
 */
export function distinctMeasurements(
  { target: { values }, groupOf }: Table<Measured>,
  rows: Int32Array = range(values.length),
): Int32Array {
  if (groupOf === null) return range(rows.length);
  const seen = new Set<string>();
  return indicesWhere(rows.length, (at) => seen.size < seen.add(`${groupOf[rows[at]]} ${values[rows[at]]}`).size);
}
