// A method that does not scale its columns sees only those in the largest units, if the units differ enough.
import { range, sum } from "../data/dense.js";
import { show } from "../data/errors.js";
import type { Training } from "../data/fit.js";
import type { Steps } from "../data/steps.js";
import { type ColumnMap, keptColumns } from "./column-map.js";
import { centreColumns } from "./varying-columns.js";
import { correlationRatios } from "./weighting.js";

/** With this many times the median column's deviation, a column outweighs a thousand others in a distance. */
const DROWNS_DISTANCES = 30;
/** Whitening makes up for more, but from about here the least shrinkage is larger than the others' variance. */
const DROWNS_WHITENING = 300;

/** Columns whose units are far from the rest's. */
interface Misfits {
  /** Places among the kept columns. */
  readonly places: Int32Array;
  readonly median: number;
  /** Names the worst of them, and says what is wrong. */
  readonly sentence: string;
}

/**
 * The few columns with over `ratio` times the median deviation, if they hold nine tenths of all variance. Failing
 * that, those with under 1/`ratio` of it, if one of them separates the classes far better than any other column.
 */
function* findMisfits(training: Training, { kept, deviations }: ColumnMap, ratio: number): Steps<Misfits | null> {
  const sizes = deviations as Float64Array;
  const median = sizes.slice().sort()[(sizes.length - 1) >> 1];
  const describe = (places: Int32Array, by: Float64Array, units: string, harm: string): Misfits => {
    const at = places.reduce((a, b) => (by[b] > by[a] ? b : a));
    const name = training.featureNames ? show(training.featureNames[kept[at]]) : kept[at];
    const others = places.length > 1 ? `, one of ${places.length} in ${units} units,` : "";
    const times = Number((sizes[at] / median).toPrecision(2));
    return {
      places,
      median,
      sentence: `Column ${name}${others} varies ${times} times as much as the median column, ${harm}`,
    };
  };
  const variances = sizes.map((size) => size * size);
  const large = range(sizes.length).filter((at) => sizes[at] > ratio * median);
  const isFew = large.length <= Math.max(1, sizes.length / 4);
  if (isFew && sum(Float64Array.from(large, (at) => variances[at])) > 0.9 * sum(variances)) {
    return describe(large, sizes, "large", "so that the others hardly count");
  }
  const isSmall = (at: number): boolean => ratio * sizes[at] < median;
  const small = range(sizes.length).filter(isSmall);
  if (small.length === 0) return null;
  const ratios = yield* correlationRatios(keptColumns(training.view, kept), training.target);
  const best = (among: boolean): number =>
    ratios.reduce((top, value, at) => (isSmall(at) === among ? Math.max(top, value) : top), 0);
  if (best(true) <= 2 * best(false)) return null;
  return describe(small, ratios, "small", "so that it hardly counts, although it separates the classes best");
}

/** A warning, if the units of these unscaled columns decide the answer. `whitens` says that the method whitens them all. */
export function* warnOfMixedUnits(training: Training, columns: ColumnMap, whitens: boolean): Steps<void> {
  const found = yield* findMisfits(training, columns, whitens ? DROWNS_WHITENING : DROWNS_DISTANCES);
  if (found === null) return;
  training.warnings.push(
    `${found.sentence}. Unless that is meant, scale the columns: put Standardize first in a Pipeline.`,
  );
}

/** Centred columns. Any whose units whitening could not make up for are brought to the median deviation, with a warning. */
export function* levelColumns(training: Training): Steps<ColumnMap> {
  const columns = yield* centreColumns(training.view);
  const found = yield* findMisfits(training, columns, DROWNS_WHITENING);
  if (found === null) return columns;
  training.warnings.push(`${found.sentence}. It was therefore scaled to vary as much as that column.`);
  const [factor, deviations] = [columns.scaling.factor.slice(), (columns.deviations as Float64Array).slice()];
  for (const at of found.places) [factor[at], deviations[at]] = [found.median / deviations[at], found.median];
  return { ...columns, scaling: { ...columns.scaling, factor }, deviations };
}
