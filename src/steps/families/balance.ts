// Several families of features as one table. Each gets a stated share of the variance, so that the rows' plain inner
// products are a weighted sum of the families' own. With twenty rows no choice among them could be trusted.

import { columnDeviations } from "../../columns/deviations.js";
import { evenlySpaced, sum } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { View } from "../../data/view.js";
import type { Scaling } from "../../kernels/panel.js";
import { mapAll, type RowMap, thenScaled, unchanged } from "../../kernels/representations/row-map.js";
import { meanRow } from "../../linalg/rows.js";
import { RepresentationModel } from "../../models/representation-model.js";
import type { Saved } from "../../saved/load.js";

/** The scaling is learned from at most this many rows, evenly spaced. */
const MOST_ROWS = 500;

export interface Family {
  readonly count: number;
  /** Its part of the variance of all the features. */
  readonly share: number;
  /** Each feature is divided by its deviation, plus this part of the family's mean deviation. */
  readonly floor: number;
  /** And is held to this many of those from its mean. */
  readonly limit: number;
}

/** feature = (raw feature, held to centre ± reach, less the centre)·factor */
export interface Balance {
  readonly centre: Float64Array;
  readonly factor: Float64Array;
  readonly reach: Float64Array;
}

export function balancedMap(raw: RowMap, balance: Balance): RowMap {
  return thenScaled(raw, scalingOfBalance(balance));
}

function scalingOfBalance({ centre, factor, reach }: Balance): Scaling {
  const [low, high] = [-1, 1].map((side) => centre.map((value, at) => value + side * reach[at]));
  return { rootFrom: null, centre, factor, bounds: { low, high, lowVariance: new Int32Array(0) } };
}

export function loadBalance(saved: Saved, count: number): Balance {
  const [centre, factor, reach] = ["centre", "factor", "reach"].map((name) => saved.field(name).floats(count));
  saved.require(
    [centre, factor, reach].every((values) => values.every((value) => Math.abs(value) < 1e100)),
    "of moderate size",
  );
  return { centre, factor, reach };
}

/** Learns the balance of a raw map's `families`, and gives the model that `modelOf` makes with it. */
export function* balancedModel<Model extends RepresentationModel>(
  view: View,
  raw: RowMap,
  families: readonly Family[],
  modelOf: (balance: Balance) => Model,
): Steps<Model> {
  const features = yield* mapAll(view.selectRows(evenlySpaced(view.rows, MOST_ROWS)), raw);
  const [centre, deviations] = [meanRow(features), yield* columnDeviations(View.of(features))];
  const [factor, reach] = [new Float64Array(centre.length), new Float64Array(centre.length)];
  let first = 0;
  for (const { count, share, floor, limit } of families) {
    const own = deviations.subarray(first, first + count);
    const usual = sum(own) / count;
    // The features are worked out in f32, so a deviation far below the others' is rounding.
    const units = own.map((deviation) => (deviation > 1e-5 * usual && usual > 1e-9 ? deviation + floor * usual : 0));
    const variance = sum(
      own.map((deviation, at) => (units[at] > 0 ? (deviation * deviation) / (units[at] * units[at]) : 0)),
    );
    factor.set(
      units.map((unit) => (unit > 0 ? Math.sqrt(share / variance) / unit : 0)),
      first,
    );
    reach.set(
      units.map((unit) => limit * unit),
      first,
    );
    first += count;
  }
  const balance = { centre, factor, reach };
  const model = modelOf(balance);
  if (features.rows === view.rows) {
    RepresentationModel.remember(
      model,
      view,
      yield* mapAll(View.of(features), balancedMap(unchanged(centre.length), balance)),
    );
  }
  return model;
}
