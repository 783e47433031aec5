import { argmax, evenlySpaced, indicesWhere } from "../../data/dense.js";
import { pick } from "../../data/labels.js";
import { flag } from "../../data/options.js";
import type { Departure, Profile, Ranges } from "../../data/profile.js";
import { SPAN_COLUMNS } from "../../data/profile.js";
import type { View } from "../../data/view.js";
import { columnsOfWidth } from "../../kernels/algebra/columns.js";
import type { Saved } from "../../saved/load.js";

const MEASURES = ["below", "above", "outside", "far", "negative", "missing", "spread", "shape"] as const;

export function profiledColumns(view: View, columns: Int32Array | null): View {
  return columns === null ? view : view.selectColumns(columns);
}

export function loadProfile(saved: Saved, featureCount: number): Profile {
  const columns = saved.field("columns").optional((field) => field.indices(featureCount));
  const count = columns?.length ?? featureCount;
  saved.field("columns").require(count > 0, "at least one column");
  return {
    columns,
    low: saved.field("low").floats(count),
    high: saved.field("high").floats(count),
    usual: departureOf((name) => saved.field("usual").field(name).number(0)),
    leastSpread: saved.field("leastSpread").number(0),
    guard: saved.field("guard").ifPresent((guard) => ({
      centre: guard.field("centre").floats(count),
      isOrdered: guard.field("isOrdered").matching<boolean>(flag),
    })),
    span: saved.field("span").ifPresent((span) => ({
      axes: span.field("axes").optional((axes) => axes.dense({ columns: Math.min(count, SPAN_COLUMNS) })),
      farthest: span.field("farthest").number(0),
      distances: span.field("distances").ifPresent((distances) => distances.floats()),
    })),
  };
}

export function departureOf(value: (name: keyof Departure) => number): Departure {
  return Object.fromEntries(MEASURES.map((name) => [name, value(name)])) as Record<keyof Departure, number>;
}

/** What is known of all the columns together. */
export interface Extent {
  readonly least: number;
  readonly greatest: number;
  /** The median width of a range that has any. */
  readonly width: number;
}

/** The median comes from an even sample of this many columns. */
const SAMPLED_COLUMNS = 256;
const extents = new WeakMap<Ranges, Extent>();

export function extentOf(ranges: Ranges): Extent {
  let extent = extents.get(ranges);
  if (extent === undefined) {
    const { low, high } = ranges;
    const varying = columnsOfWidth(ranges, Number.MIN_VALUE);
    const some = pick(varying, evenlySpaced(varying.length, SAMPLED_COLUMNS));
    const width = Float64Array.from(some, (at) => high[at] - low[at]).sort()[some.length >> 1] ?? 1;
    extent = { least: low.reduce((a, b) => Math.min(a, b)), greatest: high[argmax(high)], width };
    extents.set(ranges, extent);
  }
  return extent;
}

/** The rows that have no value in any of these columns. */
export function emptyRows(view: View, columns: Int32Array): Int32Array {
  if (view.complete || columns.length === 0) return new Int32Array(0);
  const some = view.selectColumns(columns);
  return indicesWhere(view.rows, (row) => Number.isNaN(some.get(row, 0)) && some.getRow(row).every(Number.isNaN));
}
