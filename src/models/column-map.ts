import type { Saved } from "../core/load.js";
import type { View } from "../core/view.js";
import type { Scaling } from "../kernels/panel.js";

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
  const [centre, factor] = [new Float64Array(columns), new Float64Array(columns)];
  for (const [at, column] of kept.entries()) {
    centre[column] = scaling.centre[at];
    factor[column] = scaling.factor[at];
  }
  return { ...scaling, centre, factor };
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
    },
  };
}
