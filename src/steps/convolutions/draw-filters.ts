import { range } from "../../data/dense.js";
import type { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { exp, log } from "../../kernels/math.js";
import { type FilterGroup, REACH, TAPS, THRESHOLDS_PER_FILTER } from "../../kernels/representations/convolutions.js";

const FILTERS_PER_GROUP = 5;
/** Past this, groups grow in size and not in number, since each costs a pass over the row. */
const MOST_GROUPS = 100;
/** Every other group reads a random stretch of this share of the row, so that features also say where a shape is. */
const STRETCH = 1 / 4;
/** Thresholds are evenly spaced quantiles of a sample of training outputs, which has this many for each threshold. */
const SAMPLES_EACH = 4;

type Placement = Pick<FilterGroup, "dilation" | "from" | "to">;

/** Filters for `count` features. Their dilations rise geometrically, until a filter spans the row. `phase`, from 0 to 1, shifts them all. */
export function* drawFilters(view: View, count: number, random: Random, phase: number = 0.5): Steps<FilterGroup[]> {
  const filters = Math.ceil(count / THRESHOLDS_PER_FILTER);
  const groupCount = Math.min(MOST_GROUPS, Math.ceil(filters / FILTERS_PER_GROUP));
  const logOfWidest = log((view.columns - 1) / (TAPS - 1));
  const groups: FilterGroup[] = [];
  for (let at = 0; at < groupCount; at++) {
    const dilation = Math.max(1, Math.floor(exp((logOfWidest * (at + phase)) / groupCount)));
    const length = at % 2 === 0 ? view.columns : Math.ceil(STRETCH * view.columns);
    const from = random.below(view.columns - length + 1);
    groups.push(
      drawGroup(view, { dilation, from, to: from + length }, Math.floor((filters + at) / groupCount), random),
    );
    yield;
  }
  return groups;
}

function drawGroup(view: View, placement: Placement, filters: number, random: Random): FilterGroup {
  const taps = new Uint8Array(3 * filters);
  const thresholds = new Float64Array(THRESHOLDS_PER_FILTER * filters);
  const sample = new Float64Array(THRESHOLDS_PER_FILTER * SAMPLES_EACH);
  const order = range(TAPS);
  for (let filter = 0; filter < filters; filter++) {
    taps.set(random.shuffle(order).subarray(0, 3), 3 * filter);
    for (let at = 0; at < sample.length; at++) sample[at] = drawOutput(view, placement, order, random);
    sample.sort();
    const first = random.below(SAMPLES_EACH);
    for (let at = 0; at < THRESHOLDS_PER_FILTER; at++) {
      thresholds[THRESHOLDS_PER_FILTER * filter + at] = sample[first + SAMPLES_EACH * at];
    }
  }
  return { ...placement, taps, thresholds };
}

/** The output, at a random row and column, of the filter whose taps of weight 2 are the first three of `order`. */
function drawOutput(view: View, { dilation, from, to }: Placement, order: Int32Array, random: Random): number {
  const row = random.below(view.rows);
  const centre = from + random.below(to - from);
  // The weights sum to 0, so values may be measured from any level. From the centre's, a flat stretch gives exactly 0.
  const level = view.get(row, centre);
  let output = 0;
  for (let at = 0; at < TAPS; at++) {
    const column = Math.min(view.columns - 1, Math.max(0, centre + (order[at] - REACH) * dilation));
    output += (at < 3 ? 2 : -1) * (view.get(row, column) - level);
  }
  return output;
}
