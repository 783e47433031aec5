import { sum } from "../core/dense.js";
import type { Training } from "../core/fit.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { classMoments, columnRanges, type Moments } from "../kernels/columns.js";
import type { Scaling } from "../kernels/panel.js";
import { type ColumnMap, centreColumns, keptColumns, varyingColumns } from "../preprocess/column-map.js";
import type { ScalingName } from "./options.js";

/** A column is divided by its deviation plus this share of the mean deviation, so that quiet columns stay quiet. */
const DEVIATION_FLOOR = 0.2;
/** But no column is made quieter than this many times, for it may only be in smaller units than the others. */
const MOST_MUTING = 10;
/** A far class must not shrink a column that parts the others: its deviation counts as at most this many within classes… */
const MOST_WITHIN_DEVIATIONS = 3;
/** …and as no less than this share of itself. */
const LEAST_DEVIATION_SHARE = 1 / 30;
/** Differences below this are rounding: the root changes nothing in a two-valued column, for one. */
const ROUNDING = 1e-6;

interface ColumnStatistics {
  readonly rootFrom: number | null;
  readonly mean: Float64Array;
  readonly deviation: Float64Array;
  /** The share of each column's variance that lies between the classes. */
  readonly share: Float64Array;
  /** N / (N − L), which makes the variance within the classes unbiased. */
  readonly inflation: number;
}

type Counted = Pick<Training, "classOf" | "counts">;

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

  const weighted = (name === "auto" ? fisher : name.endsWith("fisher")) && sum(statistics.share) > ROUNDING * ROUNDING;
  return {
    name: `${statistics.rootFrom === null ? "" : "root-"}${weighted ? "fisher" : "standard"}`,
    columns: { kept, scaling: scalingOf(statistics, weighted) },
  };
}

/** The weighted scaling of some rows alone, with the roots taken as before. */
export function* rescale(view: View, labels: Counted, rootFrom: number | null): Steps<Scaling> {
  return scalingOf(yield* describe(view, labels, (yield* columnRanges(view)).low, rootFrom), true);
}

function scalingOf({ rootFrom, mean, deviation, share, inflation }: ColumnStatistics, weighted: boolean): Scaling {
  const floor = (DEVIATION_FLOOR * sum(deviation)) / deviation.length;
  const factor = deviation.map((total, column) => {
    const within = Math.sqrt(inflation * Math.max(0, 1 - share[column]));
    const counted = total * Math.min(1, Math.max(LEAST_DEVIATION_SHARE, MOST_WITHIN_DEVIATIONS * within));
    return total === 0
      ? 0
      : (weighted ? Math.sqrt(share[column]) : 1) / Math.min(counted + floor, MOST_MUTING * counted);
  });
  return { rootFrom, centre: mean, factor };
}

function* describe(
  view: View,
  { classOf, counts }: Counted,
  low: Float64Array,
  rootFrom: number | null,
): Steps<ColumnStatistics> {
  // Measured from its own least value, a column's mean square is at most N times its variance, so one pass is exact enough.
  const centre = rootFrom === null ? low : low.map((value) => Math.sqrt(value - rootFrom));
  const factor = new Float64Array(view.columns).fill(1);
  const scaling = { rootFrom, centre, factor };
  return summarise(yield* classMoments(view, classOf, counts, scaling), counts, scaling);
}

function summarise({ means, squares }: Moments, counts: Int32Array, { rootFrom, centre }: Scaling): ColumnStatistics {
  const { columns, values } = means;
  const rows = sum(counts);
  const [mean, share, deviation] = [new Float64Array(columns), new Float64Array(columns), new Float64Array(columns)];
  for (let index = 0, at = 0; index < counts.length; index++) {
    const weight = counts[index] / rows;
    for (let j = 0; j < columns; j++) mean[j] += weight * values[at++];
  }
  for (let index = 0, at = 0; index < counts.length; index++) {
    const weight = counts[index] / rows;
    for (let j = 0; j < columns; j++) {
      const gap = values[at++] - mean[j];
      share[j] += weight * gap * gap;
    }
  }
  for (let j = 0; j < columns; j++) {
    const variance = Math.max(0, squares[j] / rows - mean[j] * mean[j]);
    deviation[j] = Math.sqrt(variance);
    share[j] = variance > 0 ? share[j] / variance : 0;
    mean[j] += centre[j];
  }
  return { rootFrom, mean, deviation, share, inflation: rows / Math.max(1, rows - counts.length) };
}
