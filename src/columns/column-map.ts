import { type Dense, indicesWhere, pickValues, rowOf, zeros } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import { pick } from "../data/labels.js";
import { finish } from "../data/steps.js";
import type { View } from "../data/view.js";
import { columnRanges } from "../kernels/algebra/columns.js";
import { type Bounds, type Scaling, unbounded } from "../kernels/panel.js";
import { scaleEachRow } from "../linalg/rows.js";
import type { Saved } from "../saved/load.js";

/** Which of the caller's columns a model reads, and how it scales them. */
export interface ColumnMap {
  /** The columns that varied in the training rows. */
  readonly kept: Int32Array;
  /** One entry for each kept column. */
  readonly scaling: Scaling;
  /** Each kept column's deviation in the training rows, after the scaling. Absent where they are not known. */
  readonly deviations?: Float64Array;
}

export function keptColumns(view: View, kept: Int32Array): View {
  return kept.length === view.columns ? view : view.selectColumns(kept);
}

/** The scaling of all the columns, in which those that were set aside become 0. */
export function scalingOfAll({ kept, scaling }: ColumnMap, columns: number): Scaling {
  const { rootFrom, centre, factor, bounds } = scaling;
  const spread = (values: Float64Array): Float64Array => {
    const all = new Float64Array(columns);
    for (let at = 0; at < kept.length; at++) all[kept[at]] = values[at];
    return all;
  };
  return {
    rootFrom,
    centre: spread(centre),
    factor: spread(factor),
    bounds: bounds && {
      low: spread(bounds.low),
      high: spread(bounds.high),
      lowVariance: bounds.lowVariance.map((at) => kept[at]),
    },
  };
}

/** The same columns with no limits on their values. */
export function withoutBounds(columns: ColumnMap): ColumnMap {
  return { ...columns, scaling: unbounded(columns.scaling) };
}

/** The same columns, with bounds that also take in these rows. A low-variance column's stay as they are. */
export function coveringRows(columns: ColumnMap, view: View | null): ColumnMap {
  const { kept, scaling } = columns;
  if (view === null || scaling.bounds === undefined) return columns;
  const { low, high, lowVariance } = scaling.bounds;
  const found = finish(columnRanges(keptColumns(view, kept)));
  const [lower, higher] = [low.slice(), high.slice()];
  const isLowVariance = new Set(lowVariance);
  for (let at = 0; at < kept.length; at++) {
    if (isLowVariance.has(at)) continue;
    // The bounds are about three training ranges apart, so this is the margin that the training rows got.
    const margin = high[at] / 3 - low[at] / 3;
    if (found.low[at] < low[at]) lower[at] = found.low[at] - margin;
    if (found.high[at] > high[at]) higher[at] = found.high[at] + margin;
  }
  return { ...columns, scaling: { ...scaling, bounds: { low: lower, high: higher, lowVariance } } };
}

/** `weights` (kept columns × outputs) as a row for each of the caller's columns, zero for one that was set aside. */
export function inAllColumns(weights: Dense, { kept }: ColumnMap, featureCount: number): Dense {
  const full = zeros(featureCount, weights.columns);
  for (const [row, column] of kept.entries()) rowOf(full, column).set(rowOf(weights, row));
  return full;
}

/** The same, with each row as the effect of one training deviation of its column. */
export function columnEffects(weights: Dense, columns: ColumnMap, featureCount: number): Dense {
  const { deviations } = columns;
  if (deviations === undefined) {
    const message = "This model was saved without its columns' deviations, which importance needs. Fit it again.";
    throw new EvofeatError("UNSUPPORTED", message);
  }
  return inAllColumns(
    scaleEachRow(weights, (row) => deviations[row]),
    columns,
    featureCount,
  );
}

export function loadColumnMap(saved: Saved, featureCount: number): ColumnMap {
  const kept = saved.field("kept").indices(featureCount);
  const ascending = kept.every((column, at) => at === 0 || column > kept[at - 1]);
  saved.field("kept").require(kept.length > 0 && ascending, "column indices in ascending order");
  const scaling = saved.field("scaling");
  return {
    kept,
    scaling: {
      rootFrom: scaling.field("rootFrom").optional((origin) => origin.number()),
      centre: scaling.field("centre").floats(kept.length),
      factor: scaling.field("factor").floats(kept.length),
      bounds: scaling.field("bounds").ifPresent((bounds) => loadBounds(bounds, kept.length)),
    },
    deviations: saved.field("deviations").ifPresent((deviations) => deviations.floats(kept.length)),
  };
}

function loadBounds(saved: Saved, columns: number): Bounds {
  return {
    low: saved.field("low").floats(columns),
    high: saved.field("high").floats(columns),
    lowVariance: saved.field("lowVariance").indices(columns),
  };
}

/** The columns with their factors multiplied by these, one for each kept column. Those that get 0 are no longer kept. */
export function reweighted({ kept, scaling, deviations }: ColumnMap, factors: Float64Array): ColumnMap {
  const places = indicesWhere(kept.length, (at) => factors[at] > 0);
  const some = (values: Float64Array): Float64Array => pickValues(values, places);
  const times = (values: Float64Array): Float64Array => some(values.map((value, at) => value * factors[at]));
  const isLowVariance = new Set(scaling.bounds?.lowVariance);
  const bounds = scaling.bounds && {
    low: some(scaling.bounds.low),
    high: some(scaling.bounds.high),
    lowVariance: indicesWhere(places.length, (at) => isLowVariance.has(places[at])),
  };
  return {
    kept: pick(kept, places),
    scaling: { rootFrom: scaling.rootFrom, centre: some(scaling.centre), factor: times(scaling.factor), bounds },
    deviations: deviations && times(deviations),
  };
}
