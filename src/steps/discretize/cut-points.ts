// Cut points, columns × (bins − 1), ascending in each row. A value's state is the number of its column's cuts that it reaches.
import { type Dense, rowOf, zeros } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";

/** Fills the row of a column that has fewer cuts than others. No value reaches it. */
const NO_CUT = Number.MAX_VALUE;
const BAND_CELLS = 1 << 20;

export interface Discretizing {
  readonly discretize: "deviation" | "frequency" | "width";
  readonly bins: number;
}

/** The states that a column's cuts give it. */
export function stateCount(cuts: Dense, column: number): number {
  let count = 0;
  while (count < cuts.columns && cuts.values[column * cuts.columns + count] !== NO_CUT) count++;
  return count + 1;
}

/** The columns that have a cut, and so more than one state. */
export function columnsWithCuts({ rows, columns, values }: Dense): Int32Array {
  const found = new Int32Array(rows);
  let count = 0;
  for (let column = 0; column < rows; column++) if (values[column * columns] !== NO_CUT) found[count++] = column;
  return found.subarray(0, count);
}

/** A cut that `high` reaches and `low` does not, even where no number lies between them. */
function between(low: number, high: number): number {
  const middle = (low + high) / 2;
  return middle > low ? middle : high;
}

/** Bins that hold about as many rows each. src/kernels/survey.ts makes the other kinds of cut. */
export function* cutsByFrequency(view: View, bins: number): Steps<Dense> {
  const cuts = zeros(view.columns, bins - 1);
  cuts.values.fill(NO_CUT);
  const { rows } = view;
  const width = Math.min(view.columns, Math.ceil(BAND_CELLS / rows));
  const band = new Float64Array(rows * width);
  const sorted = new Float64Array(rows);
  for (let column = 0; column < view.columns; column += width) {
    const columns = Math.min(width, view.columns - column);
    view.read({ row: 0, rows, column, columns }, band);
    for (let j = 0; j < columns; j++) {
      for (let i = 0; i < rows; i++) sorted[i] = band[i * columns + j];
      rowOf(cuts, column + j).set(quantileCuts(sorted.sort(), cuts.columns + 1));
      yield;
    }
  }
  return cuts;
}

/** Equal values stay together, so each cut goes to the change of value nearest its quantile, the lower among equals. */
function quantileCuts(sorted: Float64Array, bins: number): number[] {
  const changes: number[] = [];
  for (let i = 1; i < sorted.length; i++) if (sorted[i] > sorted[i - 1]) changes.push(i);
  const chosen = new Set(changes.length < bins ? changes : []);
  for (let k = 1, at = 0; k < bins && changes.length >= bins; k++) {
    while (at + 1 < changes.length && (changes[at] + changes[at + 1]) * bins < 2 * k * sorted.length) at++;
    chosen.add(changes[at]);
  }
  return Array.from(chosen, (i) => between(sorted[i - 1], sorted[i]));
}
