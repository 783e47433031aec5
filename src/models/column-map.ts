import type { Saved } from "../core/load.js";
import type { View } from "../core/view.js";
import { type Bounds, type Scaling, unbounded } from "../kernels/panel.js";

/** Which of the caller's columns a model reads, and how it scales them. */
export interface ColumnMap {
  /** The columns that varied in the training rows. */
  readonly kept: Int32Array;
  /** One entry for each kept column. */
  readonly scaling: Scaling;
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
    bounds: bounds && { low: spread(bounds.low), high: spread(bounds.high), faint: bounds.faint.map((at) => kept[at]) },
  };
}

/** The same columns with no limits on their values. */
export function withoutBounds(columns: ColumnMap): ColumnMap {
  return { ...columns, scaling: unbounded(columns.scaling) };
}

export function loadColumnMap(saved: Saved, featureCount: number): ColumnMap {
  const kept = saved.field("kept").indices(featureCount);
  const ascending = kept.every((column, at) => at === 0 || column > kept[at - 1]);
  saved.field("kept").require(kept.length > 0 && ascending, "column indices in ascending order");
  const scaling = saved.field("scaling");
  const bounds = scaling.field("bounds");
  return {
    kept,
    scaling: {
      rootFrom: scaling.field("rootFrom").optional((origin) => origin.number()),
      centre: scaling.field("centre").floats(kept.length),
      factor: scaling.field("factor").floats(kept.length),
      ...(bounds.value !== undefined && { bounds: loadBounds(bounds, kept.length) }),
    },
  };
}

function loadBounds(saved: Saved, columns: number): Bounds {
  return {
    low: saved.field("low").floats(columns),
    high: saved.field("high").floats(columns),
    faint: saved.field("faint").indices(columns),
  };
}
