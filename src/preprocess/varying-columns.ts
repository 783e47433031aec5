import { range } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { classMoments, columnRanges } from "../kernels/columns.js";
import type { ColumnMap } from "../models/column-map.js";
import { keptColumns } from "../models/column-map.js";

/** A column that varies less than this counts as constant: the squares of its deviations would vanish. */
const LEAST_RANGE = 1e-130;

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
