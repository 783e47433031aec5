import { type Dense, evenlySpaced } from "../../data/dense.js";
import type { Encoded } from "../../data/labels.js";

export interface NearDuplicates {
  /** Of the rows that were tried, those with a near copy. */
  readonly share: number;
  readonly pair: readonly [number, number];
}

/** In fewer columns, unrelated rows often lie close. */
const LEAST_COLUMNS = 8;
const [MOST_COLUMNS, MOST_TRIED] = [256, 100];
/** Bounds the work: rows tried × all rows × columns. */
const MOST_TERMS = 1e8;
const MOST_COPIES = 12;
/** The jumps that mark a replicate, which most rows must then have, and a copy, of which a few are enough. */
const [CLOSE, COPIED] = [1.8, 10];

/**
 * Finds repeats of one sample in X (rows × columns), by a jump in a row's distances: a few rows lie close, and the next,
 * though its class has more, lies much farther. It tries evenly spread rows and columns, each column scaled to its spread.
 */
export function findNearDuplicates(X: Dense, { classOf, counts }: Encoded): NearDuplicates | undefined {
  const { rows } = X;
  const scaled = scaledColumns(
    X,
    Math.min(MOST_COLUMNS, Math.max(LEAST_COLUMNS, Math.floor(MOST_TERMS / (20 * rows)))),
  );
  if (scaled.length < LEAST_COLUMNS || rows < 8) return undefined;
  const tried = Array.from(
    evenlySpaced(rows, Math.min(MOST_TRIED, Math.max(10, Math.floor(MOST_TERMS / (rows * scaled.length))))),
  );
  const squares = new Float64Array(rows);
  let [close, copied, widest] = [0, 0, 0];
  let pair: [number, number] = [0, 0];
  for (const row of tried) {
    squares.fill(0);
    for (const column of scaled)
      for (let other = 0; other < rows; other++) squares[other] += (column[other] - column[row]) ** 2;
    squares[row] = Infinity;
    const nearest = smallest(squares, Math.min(MOST_COPIES + 1, Math.floor((counts[classOf[row]] - 1) / 2) + 1));
    const ratios = nearest.slice(1).map((other, at) => Math.sqrt(squares[other] / squares[nearest[at]]) || 1);
    const jump = Math.max(1, ...ratios);
    if (jump <= CLOSE) continue;
    // Two sparse rows may agree in the columns tried and in no others, so all the columns must bear the jump out.
    const whole = distance(X, row, nearest[ratios.indexOf(jump) + 1]) / distance(X, row, nearest[0]);
    if (!(whole > 1.3)) continue;
    close++;
    if (jump > COPIED && whole > 3) copied++;
    if (jump > widest) [widest, pair] = [jump, [Math.min(row, nearest[0]), Math.max(row, nearest[0])]];
  }
  if (close >= 0.6 * tried.length) return { share: close / tried.length, pair };
  return copied >= 0.05 * tried.length ? { share: copied / tried.length, pair } : undefined;
}

/** Between two rows, over the cells that both have. */
function distance({ columns, values }: Dense, first: number, second: number): number {
  let sum = 0;
  for (let at = 0; at < columns; at++) sum += (values[first * columns + at] - values[second * columns + at]) ** 2 || 0;
  return Math.sqrt(sum);
}

/** Up to `most` columns that vary, each divided by its standard deviation. A missing cell gets the mean. */
function scaledColumns({ rows, columns, values }: Dense, most: number): Float64Array[] {
  const scaled = Array.from(evenlySpaced(columns, most), (column) => {
    const cells = Float64Array.from({ length: rows }, (_, row) => values[row * columns + column]);
    const present = cells.filter((value) => !Number.isNaN(value));
    const mean = present.reduce((sum, value) => sum + value, 0) / present.length;
    const deviation = Math.sqrt(present.reduce((sum, value) => sum + (value - mean) ** 2, 0) / present.length);
    return present.some((value) => value !== present[0])
      ? cells.map((value) => (value - mean) / deviation || 0)
      : undefined;
  });
  return scaled.filter((column) => column !== undefined);
}

/** The places of the `count` smallest values, in order. */
function smallest(values: Float64Array, count: number): number[] {
  const places: number[] = [];
  for (let at = 0; at < values.length; at++) {
    if (places.length === count && values[at] >= values[places[count - 1]]) continue;
    places.splice(places.findLastIndex((place) => values[place] <= values[at]) + 1, 0, at);
    if (places.length > count) places.pop();
  }
  return places;
}
