import { range } from "../data/dense.js";
import type { Departure, Profile, Ranges } from "../data/profile.js";
import { finish, type Steps } from "../data/steps.js";
import type { View } from "../data/view.js";
import { columnRanges } from "../kernels/algebra/columns.js";
import { compareRows } from "../kernels/algebra/compare-rows.js";
import type { Saved } from "../saved/load.js";
import type { BaseModel } from "./base-model.js";

const MEASURES = ["below", "above", "outside", "far", "negative", "missing", "spread", "shape"] as const;

export function profiledColumns(view: View, columns: Int32Array | null): View {
  return columns === null ? view : view.selectColumns(columns);
}

/** Each column's range, over the cells that are not missing. */
export function* rangesOf(view: View): Steps<Ranges> {
  // Only the kernel's pairs of columns pass over a NaN, so an odd last column is paired with the first.
  const isPaired = view.complete || view.columns % 2 === 0;
  const paired = isPaired ? view : view.selectColumns(range(view.columns + 1).map((at) => at % view.columns));
  const { low, high } = yield* columnRanges(paired);
  return { low: low.subarray(0, view.columns), high: high.subarray(0, view.columns) };
}

export function joinRanges(first: Ranges, second: Ranges): Ranges {
  const [low, high] = [first.low.slice(), first.high.slice()];
  for (let at = 0; at < low.length; at++) {
    low[at] = Math.min(low[at], second.low[at]);
    high[at] = Math.max(high[at], second.high[at]);
  }
  return { low, high };
}

/** What a profile keeps of the departures of ordinary rows. */
export function summarise(departures: readonly Departure[]): Pick<Profile, "usual" | "leastSpread"> {
  const greatest = (name: keyof Departure): number => departures.reduce((most, row) => Math.max(most, row[name]), 0);
  return {
    usual: departureOf((name) => Math.min(greatest(name), Number.MAX_VALUE)),
    leastSpread: departures.reduce((least, { spread }) => Math.min(least, spread), Number.MAX_VALUE),
  };
}

/** Takes rows that a new model has just learned from into its profile, and gives that model. */
export function alsoKnowing<Model extends BaseModel>(model: Model, view: View): Model {
  const { profile } = model;
  if (profile === undefined) return model;
  const rows = profiledColumns(view, profile.columns);
  const ranges = joinRanges(profile, finish(rangesOf(rows)));
  const { usual, leastSpread } = summarise([profile.usual, ...finish(compareRows(rows, ranges))]);
  model.profile = { ...profile, ...ranges, usual, leastSpread: Math.min(leastSpread, profile.leastSpread) };
  return model;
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
  };
}

function departureOf(value: (name: keyof Departure) => number): Departure {
  return Object.fromEntries(MEASURES.map((name) => [name, value(name)])) as Record<keyof Departure, number>;
}
