// Limits on what a model reads from each column, so that no one cell of a new row can decide its answer.
import { evenlySpaced } from "../data/dense.js";
import type { Ranges } from "../data/profile.js";
import { columnsOfWidth } from "../kernels/algebra/columns.js";
import { widenBounds } from "../kernels/folds/columns.js";
import { type Scaling, unbounded } from "../kernels/panel.js";

/**
 * A column has low variance if its range is below this fraction of the upper quartile of all ranges. It may be a measurement
 * in small units or a dead output that holds only rounding noise, and the training rows cannot tell which.
 */
const LOW_VARIANCE_RANGE = 1e-5;
/** A few rows cover little of a column's range, so with fewer than this the margin grows in proportion. */
const ROWS_FOR_RANGE = 20;
/** Quantiles over the columns come from an even sample of this many. */
const SAMPLED_COLUMNS = 1024;

function quantile(columns: number, measure: (column: number) => number, fraction: number): number {
  const sample = new Float64Array(evenlySpaced(columns, SAMPLED_COLUMNS)).map(measure);
  return sample.sort()[Math.round(fraction * (sample.length - 1) - 0.01)];
}

function rooted(value: number, from: number | null): number {
  return from === null ? value : Math.sqrt(value - from);
}

/** The columns whose range is tiny beside the others'. */
export function lowVarianceColumns({ low, high }: Ranges): Int32Array {
  const least = LOW_VARIANCE_RANGE * quantile(low.length, (column) => high[column] - low[column], 0.75);
  return columnsOfWidth({ low, high }, Number.NEGATIVE_INFINITY, least);
}

/**
 * The scaling with limits. After scaling, a value may lie outside the training range by that range's width, or by the
 * median column's width if that is more. Under a root it may not lie below the root's origin. A low-variance column has only
 * its own width, and a value beyond that is taken for noise and ignored, so the column counts only while it keeps its scale.
 */
export function withBounds(scaling: Scaling, ranges: Ranges, rows: number): Scaling {
  const { rootFrom, factor } = scaling;
  const widthOf = (column: number): number =>
    rooted(ranges.high[column], rootFrom) - rooted(ranges.low[column], rootFrom);
  const typical = quantile(factor.length, (column) => widthOf(column) * factor[column], 0.5);
  const lowVariance = lowVarianceColumns(ranges);
  const allowance = Math.max(1, ROWS_FOR_RANGE / rows);
  const lent = factor.slice();
  for (const column of lowVariance) lent[column] = 0;
  return {
    ...scaling,
    bounds: { ...widenBounds(ranges, { rootFrom, factor: lent }, typical, allowance), lowVariance },
  };
}

/** Lifts the limits of all but the low-variance columns, for a step whose output should be the plain formula's. */
export function boundingLowVarianceOnly(scaling: Scaling): Scaling {
  const { bounds } = scaling;
  if (bounds === undefined || bounds.lowVariance.length === 0) return unbounded(scaling);
  const lowVariance = new Set(bounds.lowVariance);
  const low = bounds.low.map((value, column) => (lowVariance.has(column) ? value : -Number.MAX_VALUE));
  const high = bounds.high.map((value, column) => (lowVariance.has(column) ? value : Number.MAX_VALUE));
  return { ...scaling, bounds: { ...bounds, low, high } };
}
