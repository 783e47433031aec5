// Cut points, columns × (bins − 1), ascending in each row. A value's state is the number of its column's cuts that it reaches.
import { type Dense, rowOf, zeros } from "../core/dense.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import type { Survey } from "../kernels/states.js";

/** Fills the row of a column that has fewer cuts than others. No value reaches it. */
const NO_CUT = Number.MAX_VALUE;
/** Just over a half, so that a value exactly half a deviation out is in the middle state however the sums round. */
const DEVIATIONS = 0.5 + 1e-9;
const BAND_CELLS = 1 << 20;

export interface Discretizing {
  readonly discretize: "deviation" | "frequency" | "width";
  readonly bins: number;
}

/** Cuts by "deviation" or by "width", which need only a survey of the columns. */
export function cutsFromSurvey(survey: Survey, { discretize, bins }: Discretizing): Dense {
  const cuts = noCuts(survey.mean.length, bins);
  (discretize === "width" ? cutByWidth : cutByDeviation)(survey, cuts);
  return cuts;
}

/** The states that a column's cuts give it. */
export function stateCount(cuts: Dense, column: number): number {
  let count = 0;
  while (count < cuts.columns && cuts.values[column * cuts.columns + count] !== NO_CUT) count++;
  return count + 1;
}

function noCuts(columns: number, bins: number): Dense {
  const cuts = zeros(columns, bins - 1);
  cuts.values.fill(NO_CUT);
  return cuts;
}

/** A cut that `high` reaches and `low` does not, even where no number lies between them. */
function between(low: number, high: number): number {
  const middle = (low + high) / 2;
  return middle > low ? middle : high;
}

function cutByDeviation({ values: [a, b, c], many, mean, deviation, least, most }: Survey, { values }: Dense): void {
  for (let j = 0; j < many.length; j++) {
    if (many[j] === 1) {
      values[2 * j] = mean[j] - DEVIATIONS * deviation[j];
      values[2 * j + 1] = mean[j] + DEVIATIONS * deviation[j];
    } else if (least[j] < most[j]) {
      const middle = Math.max(Math.min(a[j], b[j]), Math.min(Math.max(a[j], b[j]), c[j]));
      const hasThree = least[j] < middle && middle < most[j];
      values[2 * j] = between(least[j], hasThree ? middle : most[j]);
      if (hasThree) values[2 * j + 1] = between(middle, most[j]);
    }
  }
}

function cutByWidth({ least, most }: Survey, { columns, values }: Dense): void {
  for (let j = 0; j < least.length; j++) {
    if (least[j] === most[j]) continue;
    for (let k = 0; k < columns; k++) {
      values[j * columns + k] = least[j] + ((most[j] - least[j]) * (k + 1)) / (columns + 1);
    }
  }
}

export function* cutsByFrequency(view: View, bins: number): Steps<Dense> {
  const cuts = noCuts(view.columns, bins);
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
