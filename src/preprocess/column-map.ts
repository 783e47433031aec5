import { range } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import type { Saved } from "../core/load.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { classMoments, columnRanges } from "../kernels/columns.js";
import type { Scaling } from "../kernels/panel.js";

/** A column that varies less than this counts as constant: the squares of its deviations would vanish. */
const LEAST_RANGE = 1e-130;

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

/** The columns that vary, and the least value of each. */
export function* varyingColumns(view: View): Steps<{ kept: Int32Array; low: Float64Array }> {
  const { low, high } = yield* columnRanges(view);
  const kept = range(view.columns).filter((column) => high[column] - low[column] >= LEAST_RANGE);
  if (kept.length === 0) {
    const message = `No column of X varies by as much as ${LEAST_RANGE}, so all count as constant. Scale the values up.`;
    throw new EvofeatError("INVALID_DATA", message);
  }
  return { kept, low: low.filter((value, column) => high[column] - value >= LEAST_RANGE) };
}

/** Keeps the columns that vary, and centres them. */
export function* centreColumns(view: View): Steps<ColumnMap> {
  const { kept, low } = yield* varyingColumns(view);
  // Summing from each column's least value keeps the digits that a large offset would swallow.
  const fromLow = { rootFrom: null, centre: low, factor: new Float64Array(kept.length).fill(1) };
  const oneClass = [new Int32Array(view.rows), Int32Array.of(view.rows)] as const;
  const { means } = yield* classMoments(keptColumns(view, kept), ...oneClass, fromLow);
  return { kept, scaling: { ...fromLow, centre: low.map((value, column) => value + means.values[column]) } };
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
