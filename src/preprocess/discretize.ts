import { type Dense, pickRows, rowOf, zeros } from "../core/dense.js";
import { counted, EvofeatError } from "../core/errors.js";
import { type Encoded, rowsByClass } from "../core/labels.js";
import { integer, oneOf, type Rules } from "../core/options.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { type Planes, packStates, pickPlanes, type Survey, surveyColumns } from "../kernels/states.js";
import { MOST_BINS } from "../models/cuts.js";

export interface DiscretizeOptions {
  /** "deviation" cuts at the mean ± half a deviation. The others make `bins` bins of equal frequency or width. */
  discretize?: "deviation" | "frequency" | "width";
  /** From 2 to 32. Naming it makes "frequency" the default. */
  bins?: number;
}

export type Discretizing = Required<DiscretizeOptions>;

const DEFAULT_BINS = 5;
/** Fills the row of a column that has fewer cuts than others. No value reaches it. */
const NO_CUT = Number.MAX_VALUE;
/** Just over a half, so that a value exactly half a deviation out is in the middle state however the sums round. */
const DEVIATIONS = 0.5 + 1e-9;
const BAND_CELLS = 1 << 20;

export const discretizeRules: Rules<DiscretizeOptions> = {
  discretize: oneOf("deviation", "frequency", "width"),
  bins: integer(2, MOST_BINS),
};

/** Fills in the defaults of two checked options. */
export function resolveDiscretizing(owner: string, given: DiscretizeOptions): Discretizing {
  const discretize = given.discretize ?? (given.bins === undefined ? "deviation" : "frequency");
  const bins = given.bins ?? (discretize === "deviation" ? 3 : DEFAULT_BINS);
  if (discretize === "deviation" && bins !== 3) {
    throw new EvofeatError(
      "INVALID_OPTION",
      `The option bins of ${owner} is ${bins}, but discretize "deviation" makes 3. Use discretize "frequency" or "width".`,
      { option: "discretize" },
    );
  }
  return { discretize, bins };
}

/** One row of ascending cut points for each column. A value's state is the number of cuts that it reaches. */
export function* learnCuts(view: View, { discretize, bins }: Discretizing): Steps<Dense> {
  const cuts = zeros(view.columns, bins - 1);
  cuts.values.fill(NO_CUT);
  if (discretize === "frequency") yield* cutByFrequency(view, cuts);
  else if (discretize === "width") cutByWidth(yield* surveyColumns(view), cuts);
  else cutByDeviation(yield* surveyColumns(view), cuts);
  return cuts;
}

/** The states that a column's cuts give it. */
export function stateCount(cuts: Dense, column: number): number {
  let count = 0;
  while (count < cuts.columns && cuts.values[column * cuts.columns + count] !== NO_CUT) count++;
  return count + 1;
}

/** Labelled rows, discretised and sorted by class, without the columns that are constant. */
export interface Discretized {
  /** The view's number for each column that is left. */
  readonly columns: Int32Array;
  readonly cuts: Dense;
  readonly planes: Planes;
}

export function* discretizeByClass(view: View, labels: Encoded, options: Discretizing): Steps<Discretized> {
  const cuts = yield* learnCuts(view, options);
  const planes = yield* packStates(sortByClass(view, labels), cuts);
  const varying = new Int32Array(view.columns);
  let count = 0;
  for (let column = 0; column < view.columns; column++) if (stateCount(cuts, column) > 1) varying[count++] = column;
  const columns = varying.slice(0, count);
  if (count === view.columns) return { columns, cuts, planes };
  return { columns, cuts: pickRows(cuts, columns), planes: pickPlanes(planes, columns) };
}

/** Refuses an option that asks for more columns than vary. */
export function requireColumns(owner: string, option: string, wanted: number, varying: number, all: number): void {
  if (wanted <= varying) return;
  const found = counted(varying, "column") + (varying < all ? ` besides ${all - varying} constant` : "");
  throw new EvofeatError(
    "INVALID_OPTION",
    `The option ${option} of ${owner} is ${wanted}, but X has ${found}. Use at most ${varying}.`,
    { option },
  );
}

export function sortByClass(view: View, { classOf, classes }: Encoded): View {
  return view.selectRows(rowsByClass(classOf, classes.length).flat());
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

function* cutByFrequency(view: View, cuts: Dense): Steps<void> {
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
