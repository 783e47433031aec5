import { addScaled, dot, range, sum } from "../data/dense.js";
import type { Encoded } from "../data/labels.js";
import { classByClass } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import type { Table } from "../data/table.js";
import type { View } from "../data/view.js";
import { columnRanges } from "../kernels/algebra/columns.js";
import { describeColumns, weighColumns } from "../kernels/folds/columns.js";
import type { Scaling } from "../kernels/panel.js";
import { withBounds } from "./bounds.js";
import { type ColumnMap, keptColumns, reweighted } from "./column-map.js";
import { centreColumns, varyingColumns } from "./varying-columns.js";

/** A column is divided by its deviation plus this fraction of the mean deviation, so that near-constant columns are not magnified. */
const DEVIATION_FLOOR = 0.2;
/** A column whose η² stands out is no such noise. Its floor starts to fall at this many times the mean η², and is gone at twice that. */
const STANDS_OUT = 3;
/** A column is negligible if its weighted variance is below this part of the mean. */
export const NEGLIGIBLE = 0.02;
/** Differences below this are rounding: the root changes nothing in a two-valued column, for one. */
const ROUNDING = 1e-6;

/** Two weightings give nearly the same model if the cosine between their columns' variances is above this. */
const ALIKE = 0.85;

interface Spreads {
  readonly deviation: Float64Array;
  /** η²: the part of each column's variance that lies between the classes. */
  readonly correlationRatio: Float64Array;
  /** N / (N − L), which makes the variance within the classes unbiased. */
  readonly inflation: number;
}

interface ColumnStatistics extends Spreads {
  readonly rootFrom: number | null;
  readonly mean: Float64Array;
}

/** "none" only centres, and "standard" divides by the deviation. "fisher" also multiplies by η, and "sharp" by η⁴. */
export type WeightingKind = "none" | "standard" | "fisher" | "sharp";

const POWERS = { standard: 0, fisher: 1, sharp: 4 };

/** How to weight the columns. */
export interface Weighting {
  readonly kind: WeightingKind;
  /**
   * Whether to take square roots first, from the table's least value. "if-better" takes them where that raises the
   * columns' mean correlation ratio; neither the units nor an offset sway that choice.
   */
  readonly roots: "never" | "always" | "if-better";
}

export interface Weighted {
  /** The kind that was used: with no difference between the classes to weight by, it is "standard". */
  readonly kind: WeightingKind;
  readonly columns: ColumnMap;
}

/** Whether the weights depend on the labels, so that rows which they saw cannot judge them. */
export function readsLabels(kind: WeightingKind): boolean {
  return kind === "fisher" || kind === "sharp";
}

/** Drops the constant columns, and learns the scaling of the others. */
export function* weightColumns(table: Table, { kind, roots }: Weighting): Steps<Weighted> {
  if (kind === "none" && roots === "never") return { kind, columns: yield* centreColumns(table.view) };
  return (yield* weightEachWay(table, [kind], roots))[0];
}

/** The same for each of several kinds, which share one choice of roots. */
export function* weightEachWay(
  table: Table,
  kinds: readonly WeightingKind[],
  roots: Weighting["roots"],
): Steps<Weighted[]> {
  const varying = yield* varyingColumns(table.view);
  const { kept, low } = varying;
  const view = keptColumns(table.view, kept);
  const least = low.reduce((a, b) => Math.min(a, b));
  let statistics = yield* describe(view, table.target, low, roots === "always" ? least : null);
  if (roots === "if-better") {
    const rooted = yield* describe(view, table.target, low, least);
    if (sum(rooted.correlationRatio) > sum(statistics.correlationRatio) * (1 + ROUNDING)) statistics = rooted;
  }
  return kinds.map((wanted) => {
    const kind = usableKind(statistics, wanted);
    const scaling = withBounds(scalingOf(statistics, kind), varying, view.rows);
    const deviations = statistics.deviation.map((deviation, column) => deviation * scaling.factor[column]);
    return { kind, columns: { kept, scaling, deviations } };
  });
}

/** Leaves out each weighting that is nearly the same as an earlier one which also does, or does not, read labels. */
export function distinctWeightings(weighteds: readonly Weighted[]): Weighted[] {
  const profiles = weighteds.map(({ columns }) => varianceProfile(columns.deviations as Float64Array));
  const isAlike = (a: number, b: number): boolean =>
    readsLabels(weighteds[a].kind) === readsLabels(weighteds[b].kind) &&
    sum(profiles[a].map((value, column) => value * profiles[b][column])) > ALIKE;
  return weighteds.filter((_, at) => !range(at).some((earlier) => isAlike(earlier, at)));
}

/** The columns' variances, as a vector of length 1. */
function varianceProfile(deviations: Float64Array): Float64Array {
  const largest = deviations.reduce((a, b) => Math.max(a, b));
  const variances = deviations.map((deviation) => (deviation / largest) * (deviation / largest));
  const length = Math.sqrt(sum(variances.map((variance) => variance * variance)));
  return variances.map((variance) => variance / length);
}

/** The scaling that only centres some rows, such as a fold's, and bounds their columns. Constant ones stay. */
export function* centreAll({ view, target }: Table): Steps<Scaling> {
  const ranges = yield* columnRanges(view);
  return withBounds(scalingOf(yield* describe(view, target, ranges.low, null), "none"), ranges, view.rows);
}

/** Each column's η². */
export function* correlationRatios(view: View, labels: Encoded): Steps<Float64Array> {
  return (yield* describe(view, labels, (yield* columnRanges(view)).low, null)).correlationRatio;
}

function usableKind({ correlationRatio }: Spreads, kind: WeightingKind): WeightingKind {
  return readsLabels(kind) && !(sum(correlationRatio) > ROUNDING * ROUNDING) ? "standard" : kind;
}

function scalingOf(statistics: ColumnStatistics, kind: WeightingKind): Scaling {
  const { rootFrom, mean } = statistics;
  return { rootFrom, centre: mean, factor: columnFactors(statistics, kind, mean.length) };
}

/**
 * Each column's factor. The means over the columns count `columns` of them, so that constant ones can be left out.
 * A column gets 0 if its weighted variance is below the part `negligible` of the mean.
 */
export function columnFactors(
  spreads: Spreads,
  wanted: WeightingKind,
  columns: number,
  negligible: number = 0,
): Float64Array {
  const { deviation, correlationRatio, inflation } = spreads;
  const kind = usableKind(spreads, wanted);
  if (kind === "none") return new Float64Array(deviation.length).fill(1);
  return weighColumns(deviation, correlationRatio, {
    power: POWERS[kind],
    inflation,
    floor: (DEVIATION_FLOOR * sum(deviation)) / columns,
    outstanding: readsLabels(kind) ? STANDS_OUT * (sum(correlationRatio) / columns) : Number.POSITIVE_INFINITY,
    negligible: negligible / columns,
  });
}

function* describe(
  view: View,
  { classOf, counts }: Encoded,
  low: Float64Array,
  rootFrom: number | null,
): Steps<ColumnStatistics> {
  // Measured from its own least value, a column's mean square is at most N times its variance, so one pass is exact enough.
  const centre = rootFrom === null ? low : low.map((value) => Math.sqrt(value - rootFrom));
  const factor = new Float64Array(view.columns).fill(1);
  const scaling = { rootFrom, centre, factor };
  const { rows } = classByClass(range(view.rows), classOf, counts.length);
  const { mean, variance, ratios } = yield* describeColumns(view, scaling, [
    { rows, counts: counts.filter((count) => count > 0) },
  ]);
  addScaled(mean, centre);
  return {
    rootFrom,
    mean,
    deviation: variance.map(Math.sqrt),
    correlationRatio: ratios[0],
    inflation: inflationOf(counts),
  };
}

export function inflationOf(counts: Int32Array): number {
  const rows = sum(counts);
  return rows / Math.max(1, rows - counts.length);
}

export const SCALINGS = [
  "none",
  "standard",
  "fisher",
  "sharp",
  "root",
  "root-standard",
  "root-fisher",
  "root-sharp",
] as const;
export type ScalingName = (typeof SCALINGS)[number];

export const WEIGHTINGS: Record<ScalingName, Weighting> = {
  none: { kind: "none", roots: "never" },
  standard: { kind: "standard", roots: "never" },
  fisher: { kind: "fisher", roots: "never" },
  sharp: { kind: "sharp", roots: "never" },
  root: { kind: "none", roots: "always" },
  "root-sharp": { kind: "sharp", roots: "always" },
  "root-standard": { kind: "standard", roots: "always" },
  "root-fisher": { kind: "fisher", roots: "always" },
};

export function scalingName({ kind, columns }: Weighted): ScalingName {
  if (columns.scaling.rootFrom === null) return kind;
  return kind === "none" ? "root" : `root-${kind}`;
}

/** Leaves out the negligible columns, where they are so many that the rest are quicker to read. */
export function withoutNegligible(weighted: Weighted): Weighted {
  const deviations = weighted.columns.deviations as Float64Array;
  if (weighted.kind !== "sharp") return weighted;
  const least = Math.sqrt((NEGLIGIBLE * dot(deviations, deviations)) / deviations.length);
  const isKept = deviations.map((deviation) => Number(deviation >= least));
  return 2 * sum(isKept) > isKept.length ? weighted : { ...weighted, columns: reweighted(weighted.columns, isKept) };
}
