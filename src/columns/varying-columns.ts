import { pickValues } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import type { Ranges } from "../data/profile.js";
import type { Steps } from "../data/steps.js";
import type { View } from "../data/view.js";
import { classMoments, columnRanges, columnsOfWidth } from "../kernels/algebra/columns.js";
import type { Scaling } from "../kernels/panel.js";
import { withBounds } from "./bounds.js";
import { type ColumnMap, keptColumns } from "./column-map.js";

/** A column that varies less than this counts as constant: the squares of its deviations would vanish. */
export const LEAST_RANGE = 1e-130;

/** The columns that vary, and the range of each. */
export interface Varying extends Ranges {
  readonly kept: Int32Array;
}

export function* varyingColumns(view: View): Steps<Varying> {
  const ranges = yield* columnRanges(view);
  const kept = columnsOfWidth(ranges, LEAST_RANGE);
  if (kept.length === 0) {
    const message = `No column of X varies by as much as ${LEAST_RANGE}, so all count as constant. Scale the values up.`;
    throw new EvofeatError("INVALID_DATA", message);
  }
  if (kept.length === view.columns) return { kept, ...ranges };
  return { kept, low: pickValues(ranges.low, kept), high: pickValues(ranges.high, kept) };
}

/** Keeps the columns that vary, centres them, and sets their bounds. */
export function* centreColumns(view: View): Steps<ColumnMap> {
  const varying = yield* varyingColumns(view);
  const { scaling, deviations } = yield* centring(view, varying);
  return { kept: varying.kept, scaling: withBounds(scaling, varying, view.rows), deviations };
}

/** The scaling that only centres the columns that vary, and their population deviations. */
export function* centring(view: View, { kept, low }: Varying): Steps<{ scaling: Scaling; deviations: Float64Array }> {
  // Summing from each column's least value keeps the digits that a large offset would swallow.
  const fromLow = { rootFrom: null, centre: low, factor: new Float64Array(kept.length).fill(1) };
  const oneClass = [new Int32Array(view.rows), Int32Array.of(view.rows)] as const;
  const { means, squares } = yield* classMoments(keptColumns(view, kept), ...oneClass, fromLow);
  return {
    scaling: { ...fromLow, centre: low.map((value, column) => value + means.values[column]) },
    deviations: means.values.map((mean, column) => Math.sqrt(Math.max(0, squares[column] / view.rows - mean * mean))),
  };
}

export function* someColumnVaries(view: View): Steps<boolean> {
  // Two rows nearly always show it.
  for (const rows of [view.selectRows([0, view.rows - 1]), view]) {
    if (columnsOfWidth(yield* columnRanges(rows), LEAST_RANGE).length > 0) return true;
  }
  return false;
}

/** Keeps the columns that vary, centres them, divides them by their population deviations, and sets their bounds. */
export function* standardizeColumns(view: View): Steps<ColumnMap> {
  const varying = yield* varyingColumns(view);
  const { kept } = varying;
  const { scaling: centred } = yield* centring(view, varying);
  const oneClass = [new Int32Array(view.rows), Int32Array.of(view.rows)] as const;
  const { squares } = yield* classMoments(keptColumns(view, kept), ...oneClass, centred);
  const factor = squares.map((total) => 1 / Math.sqrt(total / view.rows));
  return { kept, scaling: withBounds({ ...centred, factor }, varying, view.rows) };
}
