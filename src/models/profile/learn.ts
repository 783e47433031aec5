import { lowVarianceColumns } from "../../columns/bounds.js";
import { hasOrderedColumns } from "../../columns/order.js";
import { evenlySpaced, range } from "../../data/dense.js";
import { encodeLabels } from "../../data/labels.js";
import type { Departure, Guard, Profile, Ranges } from "../../data/profile.js";
import { finish, type Steps } from "../../data/steps.js";
import type { Table } from "../../data/table.js";
import { View } from "../../data/view.js";
import { classMoments, columnRanges } from "../../kernels/algebra/columns.js";
import { compareRows } from "../../kernels/algebra/compare-rows.js";
import type { BaseModel } from "../base-model.js";
import { departureOf, profiledColumns } from "./profile.js";
import { spanCovering } from "./span.js";
import { LEAST_REACH } from "./wild-cells.js";

/** Fewer rows than this say nothing about which rows are ordinary. */
const LEAST_ROWS = 4;
/** The departures of each half are taken from at most this many rows, evenly spaced. */
const MOST_COMPARED = 64;
/** A cell's usual reach is that of this share of the rows, so that a few wild training cells do not set it. */
const REACH_QUANTILE = 0.9;
/** A few rows cover little of a column's range, so with fewer than this a cell's least reach grows in proportion. */
const ROWS_FOR_RANGE = 20;

/** Each half of the rows is compared with the other half's ranges, which shows how far new rows ordinarily depart. */
export function* learnProfile(
  { view, groupOf }: Pick<Table, "view" | "groupOf">,
  required: Int32Array,
  isGuarded: boolean,
): Steps<Profile | undefined> {
  if (view.rows < LEAST_ROWS || required.length === 0) return undefined;
  const columns = required.length === view.columns ? null : required;
  const rows = profiledColumns(view, columns);
  const groups = groupOf && encodeLabels(groupOf);
  const sideOf = groups && groups.counts.length > 1 ? groups.classOf : range(view.rows);
  const halves = [0, 1].map((side) => rows.selectRows(range(view.rows).filter((row) => sideOf[row] % 2 === side)));
  const ranges = [yield* rangesOf(halves[0]), yield* rangesOf(halves[1])];
  const { low, high } = joinRanges(ranges[0], ranges[1]);
  // A column with no value at all has no range.
  for (let at = 0; at < low.length; at++) if (low[at] > high[at]) low[at] = high[at] = 0;
  // A low-variance column may hold only rounding, so its own range is no measure for new rows.
  for (const at of lowVarianceColumns({ low, high })) {
    for (const part of [...ranges, { low, high }]) part.high[at] = part.low[at] = low[at];
  }
  if (!low.some((value, at) => high[at] > value)) return undefined;

  const departures: Departure[] = [];
  for (const [side, half] of halves.entries()) {
    const sample = half.selectRows(evenlySpaced(half.rows, MOST_COMPARED));
    departures.push(...(yield* compareRows(sample, ranges[1 - side])));
  }
  const { usual, leastSpread } = summarise(departures);
  const [below, above] = (["below", "above"] as const).map((side) => {
    const sorted = Float64Array.from(departures, (departure) => departure[side]).sort();
    const reach = Math.min(sorted[Math.floor(REACH_QUANTILE * sorted.length)], usual[side]);
    return Math.max(reach, (LEAST_REACH * ROWS_FOR_RANGE) / view.rows);
  });
  const profile = { columns, low, high, usual: { ...usual, below, above }, leastSpread };
  return isGuarded ? { ...profile, guard: yield* learnGuard(rows, profile) } : profile;
}

function* learnGuard(view: View, { low, high }: Ranges): Steps<Guard> {
  const sample = view.selectRows(evenlySpaced(view.rows, MOST_COMPARED));
  if (view.complete) {
    const { means } = yield* classMoments(sample, new Int32Array(sample.rows), Int32Array.of(sample.rows));
    return { centre: means.values, isOrdered: yield* hasOrderedColumns(sample) };
  }
  const filled = sample.toDense();
  for (const [at, value] of filled.values.entries()) {
    if (Number.isNaN(value)) filled.values[at] = low[at % low.length] / 2 + high[at % low.length] / 2;
  }
  return yield* learnGuard(View.of(filled), { low, high });
}

/** Takes rows that a new model has just learned from into its profile, and gives that model. */
export function alsoKnowing<Model extends BaseModel>(model: Model, view: View): Model {
  const { profile } = model;
  if (profile === undefined) return model;
  const rows = profiledColumns(view, profile.columns);
  const ranges = joinRanges(profile, finish(rangesOf(rows)));
  const { usual, leastSpread } = summarise([profile.usual, ...finish(compareRows(rows, ranges))]);
  const wider = { ...profile, ...ranges, usual, leastSpread: Math.min(leastSpread, profile.leastSpread) };
  model.profile = { ...wider, span: spanCovering(wider, view) };
  return model;
}

/** Each column's range, over the cells that are not missing. */
function* rangesOf(view: View): Steps<Ranges> {
  // Only the kernel's pairs of columns pass over a NaN, so an odd last column is paired with the first.
  const isPaired = view.complete || view.columns % 2 === 0;
  const paired = isPaired ? view : view.selectColumns(range(view.columns + 1).map((at) => at % view.columns));
  const { low, high } = yield* columnRanges(paired);
  return { low: low.subarray(0, view.columns), high: high.subarray(0, view.columns) };
}

function joinRanges(first: Ranges, second: Ranges): Ranges {
  const [low, high] = [first.low.slice(), first.high.slice()];
  for (let at = 0; at < low.length; at++) {
    low[at] = Math.min(low[at], second.low[at]);
    high[at] = Math.max(high[at], second.high[at]);
  }
  return { low, high };
}

/** What a profile keeps of the departures of ordinary rows. */
function summarise(departures: readonly Departure[]): Pick<Profile, "usual" | "leastSpread"> {
  const greatest = (name: keyof Departure): number => departures.reduce((most, row) => Math.max(most, row[name]), 0);
  return {
    usual: departureOf((name) => Math.min(greatest(name), Number.MAX_VALUE)),
    leastSpread: departures.reduce((least, { spread }) => Math.min(least, spread), Number.MAX_VALUE),
  };
}
