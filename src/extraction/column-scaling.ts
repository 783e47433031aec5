import { sum } from "../core/dense.js";
import type { Training } from "../core/fit.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { classMoments } from "../kernels/columns.js";
import { type ColumnMap, centreColumns, keptColumns, varyingColumns } from "../preprocess/column-map.js";
import type { ScalingName } from "./options.js";

/** A column is divided by its deviation plus this share of the mean deviation, so that quiet columns stay quiet. */
const DEVIATION_FLOOR = 0.2;
/** Differences below this are rounding: the root changes nothing in a two-valued column, for one. */
const ROUNDING = 1e-6;

interface ColumnStatistics {
  readonly rootFrom: number | null;
  readonly mean: Float64Array;
  readonly deviation: Float64Array;
  /** The share of each column's variance that lies between the classes. */
  readonly share: Float64Array;
}

/**
 * Learns a scaling. "auto" takes square roots, from the table's least value, if that raises the columns' mean share
 * of between-class variance; neither the units nor an offset sway that choice. It weights by `fisher` as told.
 */
export function* learnScaling(
  training: Training,
  name: "auto" | ScalingName,
  fisher: boolean,
): Steps<{ name: ScalingName; columns: ColumnMap }> {
  if (name === "none") return { name, columns: yield* centreColumns(training.view) };
  const { kept, low } = yield* varyingColumns(training.view);
  const view = keptColumns(training.view, kept);
  const least = low.reduce((a, b) => Math.min(a, b));
  let statistics = yield* describe(view, training, low, name.startsWith("root") ? least : null);
  if (name === "auto") {
    const rooted = yield* describe(view, training, low, least);
    if (sum(rooted.share) > sum(statistics.share) * (1 + ROUNDING)) statistics = rooted;
  }

  const { rootFrom, mean, deviation, share } = statistics;
  const weighted = (name === "auto" ? fisher : name.endsWith("fisher")) && sum(share) > ROUNDING * ROUNDING;
  const floor = (DEVIATION_FLOOR * sum(deviation)) / deviation.length;
  const factor = deviation.map((value, column) => (weighted ? Math.sqrt(share[column]) : 1) / (value + floor));
  return {
    name: `${rootFrom === null ? "" : "root-"}${weighted ? "fisher" : "standard"}`,
    columns: { kept, scaling: { rootFrom, centre: mean, factor } },
  };
}

function* describe(
  view: View,
  { classOf, counts }: Training,
  low: Float64Array,
  rootFrom: number | null,
): Steps<ColumnStatistics> {
  // Measured from its own least value, a column's mean square is at most N times its variance, so one pass is exact enough.
  const centre = rootFrom === null ? low : low.map((value) => Math.sqrt(value - rootFrom));
  const factor = new Float64Array(view.columns).fill(1);
  const { means, squares } = yield* classMoments(view, classOf, counts, { rootFrom, centre, factor });
  const [mean, between] = [new Float64Array(view.columns), new Float64Array(view.columns)];
  for (const [index, count] of counts.entries()) {
    for (let j = 0, at = index * view.columns; j < view.columns; j++)
      mean[j] += (count / view.rows) * means.values[at++];
  }
  for (const [index, count] of counts.entries()) {
    for (let j = 0, at = index * view.columns; j < view.columns; j++) {
      const gap = means.values[at++] - mean[j];
      between[j] += (count / view.rows) * gap * gap;
    }
  }
  const variance = squares.map((total, j) => Math.max(0, total / view.rows - mean[j] * mean[j]));
  return {
    rootFrom,
    mean: mean.map((value, j) => centre[j] + value),
    deviation: variance.map(Math.sqrt),
    share: between.map((value, j) => (variance[j] > 0 ? value / variance[j] : 0)),
  };
}
