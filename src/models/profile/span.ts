// A model's features leave out most directions, and junk can look like any class in those that are left. It cannot also
// lie where the training rows do.

import { batches } from "../../data/batches.js";
import { asRow, type Dense, evenlySpaced, indicesWhere, pickValues, range, rowOf, tabulate } from "../../data/dense.js";
import { type Encoded, evenSample, pick } from "../../data/labels.js";
import { numbersOf } from "../../data/measured.js";
import type { Guard, Profile, Span } from "../../data/profile.js";
import { SPAN_COLUMNS } from "../../data/profile.js";
import { finish, type Steps } from "../../data/steps.js";
import type { Table } from "../../data/table.js";
import { View } from "../../data/view.js";
import { rejectLimit } from "../../heads/rejection.js";
import { compareRows } from "../../kernels/algebra/compare-rows.js";
import { eigen } from "../../kernels/algebra/eigen.js";
import { gram, multiply } from "../../kernels/algebra/product.js";
import { RANK_TOLERANCE } from "../../linalg/principal-axes.js";
import { coordinates, scaleEachRow, squaredLengths } from "../../linalg/rows.js";
import { extentOf, profiledColumns } from "./profile.js";

/** A few axes hold most of a curve's shape. There is at most one for so many rows, so that none is a row. */
const MOST_AXES = 4;
const ROWS_FOR_AXIS = 6;
/** The axes come from half of the rows, up to this many. The others are held out, and set the limit. */
const MOST_FITTING_ROWS = 32;
const MOST_MEASURED_ROWS = 128;
/** No one cell counts for more than this many widths of its column. */
const MOST_CELL = 1;
/** A row is off the span at this many times the distance of the farthest training row. */
const OFF_SPAN = 1.15;
/** Distances vary more among few rows or columns, so the limit grows by this over each of those counts. */
const FEW = 3;
/** A row is flat with this part of the least spread of any training row. */
const FLAT = 0.1;
/** With fewer rows the farthest says too little, and with fewer columns the model's features miss little. */
const LEAST_ROWS = 8;
const LEAST_COLUMNS = 8;

/** The profile with the span of these rows. Where they have classes, each is among the rows that set the limit. */
export function* withSpan(
  profile: Profile | undefined,
  { view, groupOf, target }: Pick<Table<unknown>, "view" | "groupOf" | "target">,
): Steps<Profile | undefined> {
  if (!profile?.guard || view.rows < LEAST_ROWS || profile.low.length < LEAST_COLUMNS) return profile;
  const { classOf = new Int32Array(view.rows), counts = [view.rows] } = (target ?? {}) as Partial<Encoded>;
  const units = [...new Map(Array.from(range(view.rows), (row) => [groupOf?.[row] ?? row, row])).values()].sort(
    (a, b) => classOf[a] - classOf[b],
  );
  const fitting = pick(units, evenlySpaced(units.length, Math.min(MOST_FITTING_ROWS, units.length >> 1)));
  let axes: Dense | null = null;
  if (fitting.length >= ROWS_FOR_AXIS) {
    const rows = departuresOf(view.selectRows(fitting), profile);
    // At one length, no far row can have an axis to itself.
    const lengths = squaredLengths(rows).map(Math.sqrt);
    const { values, vectors } = yield* eigen(yield* gram(scaleEachRow(rows, (row) => 1 / (lengths[row] || 1))));
    const most = Math.min(MOST_AXES, fitting.length / ROWS_FOR_AXIS, rows.columns / LEAST_COLUMNS);
    const count = values.filter((value, at) => at + 1 <= most && value > RANK_TOLERANCE).length;
    const mix = tabulate(
      count,
      rows.rows,
      (at, row) => rowOf(vectors, at)[row] / (lengths[row] || 1) / Math.sqrt(values[at]),
    );
    if (count > 0) axes = yield* multiply(mix, rows);
  }
  const measured = view.selectRows(evenSample(classOf, counts.length, MOST_MEASURED_ROWS));
  const { farthest } = spanCovering({ ...profile, span: { axes, farthest: 0 } }, measured) as Span;
  const allowance = 1 + FEW * (1 / units.length + 1 / Math.min(profile.low.length, SPAN_COLUMNS));
  const span = { axes, farthest: allowance * farthest };
  if (numbersOf(target) === null) return { ...profile, span };
  // A regressor has no classes to be far from, so it rejects by the distance from the span.
  const used = new Set(axes ? Array.from(fitting, (row) => groupOf?.[row] ?? row) : []);
  const others = indicesWhere(view.rows, (row) => !used.has(groupOf?.[row] ?? row));
  const heldOut = view.selectRows(pick(others, evenlySpaced(others.length, MOST_MEASURED_ROWS)));
  const distances = Float64Array.from(distancesFromSpan(heldOut, { ...profile, span })).sort();
  return { ...profile, span: { ...span, distances } };
}

/** The profile's span, with a limit that also takes in these rows. */
export function spanCovering(profile: Profile, view: View): Span | undefined {
  const { span } = profile;
  return (
    span && { ...span, farthest: distancesFromSpan(view, profile).reduce((a, b) => Math.max(a, b), span.farthest) }
  );
}

/**
 * For each row, whether it lies farther from the span than any training row, by `times` the usual margin. The span runs
 * on through a flat row where the training rows differ in size, so a row with next to none of their shape counts too.
 */
export function areOffSpan(view: View, profile: Profile | undefined, times: number = 1): boolean[] {
  if (!profile?.span || !profile.guard) return [];
  const limit = times * OFF_SPAN * profile.span.farthest + Math.sqrt(RANK_TOLERANCE);
  const spreadsOf = (rows: View): number[] => finish(compareRows(rows, profile)).map(({ spread }) => spread);
  const { centre } = profile.guard;
  const least = FLAT * profile.leastSpread;
  const hasShape = spreadsOf(View.of(asRow(centre)))[0] > profile.leastSpread / 2;
  const spreads = hasShape ? spreadsOf(profiledColumns(view, profile.columns)) : [];
  return distancesFromSpan(view, profile).map((distance, row) => distance > limit || spreads[row] < least);
}

/** For each row, whether it lies farther from the span than all but the share `rate` of genuine rows do. */
export function areRarelySoFar(view: View, profile: Profile | undefined, rate: number): boolean[] {
  if (!profile?.span?.distances || !profile.guard) return [];
  const limit = rejectLimit(profile.span.distances, rate) + Math.sqrt(RANK_TOLERANCE);
  return distancesFromSpan(view, profile).map((distance) => distance > limit);
}

function distancesFromSpan(view: View, profile: Profile): number[] {
  const axes = profile.span?.axes;
  return Array.from(batches(view)).flatMap(({ rows }) => {
    const departures = departuresOf(rows, profile);
    const along = axes && squaredLengths(finish(coordinates(departures, axes)));
    return Array.from(squaredLengths(departures), (squared, row) =>
      Math.sqrt(Math.max(0, squared - (along?.[row] ?? 0))),
    );
  });
}

/** Rows from the centre, each column in units of its own width and the median column's together. */
function departuresOf(view: View, profile: Profile): Dense {
  const { low, high, columns, guard } = profile;
  const { width } = extentOf(profile);
  const places = evenlySpaced(low.length, SPAN_COLUMNS);
  const centre = pickValues((guard as Guard).centre, places);
  const factor = centre.map((_, at) => {
    const own = high[places[at]] - low[places[at]];
    return own > 0 ? 1 / (own + width) : 0;
  });
  const rows = view.selectColumns(columns ? pick(columns, places) : places).toDense();
  for (let row = 0; row < rows.rows; row++) scaleCells(rowOf(rows, row), centre, factor);
  return rows;
}

function scaleCells(row: Float64Array, centre: Float64Array, factor: Float64Array): void {
  for (let at = 0; at < row.length; at++) {
    const value = (row[at] - centre[at]) * factor[at] || 0;
    row[at] = value > MOST_CELL ? MOST_CELL : Math.max(value, -MOST_CELL);
  }
}
