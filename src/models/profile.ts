import type { Saved } from "../core/load.js";
import type { BaseModel } from "../core/model.js";
import type { Profile } from "../core/profile.js";
import { finish } from "../core/steps.js";
import type { View } from "../core/view.js";
import { columnRanges } from "../kernels/columns.js";

/** A cell is wild when it lies this many times its column's training range outside that range. */
const WILD = 20;

/** Sentences on how these rows differ from the training rows. */
export function warningsAgainst({ profile }: BaseModel, view: View): string[] {
  if (profile === undefined) return [];
  const { columns, low, high } = profile;
  const found = finish(columnRanges(view.selectColumns(columns)));
  const isWild = (at: number): boolean =>
    Math.max(low[at] - found.low[at], found.high[at] - high[at]) > WILD * (high[at] - low[at]);
  const column = columns.find((_, at) => isWild(at));
  return column === undefined ? [] : [`Column ${column} has a value far outside its training range. Check its units.`];
}

/** Takes rows that a new model has just learned from into its profile, and gives that model. */
export function alsoKnowing<Model extends BaseModel>(model: Model, view: View): Model {
  if (model.profile === undefined) return model;
  const { columns, low, high } = model.profile;
  const found = finish(columnRanges(view.selectColumns(columns)));
  model.profile = {
    columns,
    low: low.map((value, at) => Math.min(value, found.low[at])),
    high: high.map((value, at) => Math.max(value, found.high[at])),
  };
  return model;
}

export function loadProfile(saved: Saved, featureCount: number): Profile {
  const columns = saved.field("columns").indices(featureCount);
  return { columns, low: saved.field("low").floats(columns.length), high: saved.field("high").floats(columns.length) };
}
