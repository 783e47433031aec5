// Limits on what a model reads from each column, so that no one cell of a new row can decide its answer.
import { evenlySpaced, indicesWhere, pickValues } from "../core/dense.js";
import { type Scaling, unbounded } from "../kernels/panel.js";

/**
 * A column is faint if its range is below this fraction of the upper quartile of all ranges. It may be a measurement
 * in small units or a dead output that holds only rounding noise, and the training rows cannot tell which.
 */
const FAINT_RANGE = 1e-5;
/** A few rows cover little of a column's range, so with fewer than this the margin grows in proportion. */
const ROWS_FOR_RANGE = 20;
/** Quantiles over the columns come from an even sample of this many. */
const SAMPLED_COLUMNS = 1024;

/** Each column's least and greatest value in the training rows. */
export interface Ranges {
  readonly low: Float64Array;
  readonly high: Float64Array;
}

function quantile(values: Float64Array, fraction: number): number {
  const sample = pickValues(values, evenlySpaced(values.length, SAMPLED_COLUMNS));
  return sample.sort()[Math.round(fraction * (sample.length - 1) - 0.01)];
}

/** The columns whose range is tiny beside the others'. */
export function faintColumns({ low, high }: Ranges): Int32Array {
  const widths = high.map((value, column) => value - low[column]);
  const least = FAINT_RANGE * quantile(widths, 0.75);
  return indicesWhere(widths.length, (column) => widths[column] < least);
}

/**
 * The scaling with limits. After scaling, a value may lie outside the training range by that range's width, or by the
 * median column's width if that is more. Under a root it may not lie below the root's origin. A faint column has only
 * its own width, and a value beyond that is taken for noise and ignored, so the column counts only while it keeps its scale.
 */
export function withBounds(scaling: Scaling, ranges: Ranges, rows: number): Scaling {
  const { rootFrom, factor } = scaling;
  const [low, high] = [ranges.low, ranges.high].map((values) =>
    rootFrom === null ? values.slice() : values.map((value) => Math.sqrt(value - rootFrom)),
  );
  const widths = high.map((value, column) => value - low[column]);
  const typical = quantile(
    widths.map((width, column) => width * factor[column]),
    0.5,
  );
  const margins = widths.map((width, column) =>
    factor[column] > 0 ? Math.max(width, typical / factor[column]) : width,
  );
  const faint = faintColumns(ranges);
  for (const column of faint) margins[column] = widths[column];

  const allowance = Math.max(1, ROWS_FOR_RANGE / rows);
  const unrooted = (value: number): number => (rootFrom === null ? value : rootFrom + value * Math.max(0, value));
  for (let column = 0; column < widths.length; column++) {
    const margin = allowance * margins[column];
    // Rounding in the root must not leave a training value outside.
    low[column] = Math.max(-Number.MAX_VALUE, Math.min(ranges.low[column], unrooted(low[column] - margin)));
    high[column] = Math.min(Number.MAX_VALUE, Math.max(ranges.high[column], unrooted(high[column] + margin)));
  }
  return { ...scaling, bounds: { low, high, faint } };
}

/** Lifts the limits of all but the faint columns, for a step whose output should be the plain formula's. */
export function boundingFaintOnly(scaling: Scaling): Scaling {
  const { bounds } = scaling;
  if (bounds === undefined || bounds.faint.length === 0) return unbounded(scaling);
  const faint = new Set(bounds.faint);
  const low = bounds.low.map((value, column) => (faint.has(column) ? value : -Number.MAX_VALUE));
  const high = bounds.high.map((value, column) => (faint.has(column) ? value : Number.MAX_VALUE));
  return { ...scaling, bounds: { ...bounds, low, high } };
}
