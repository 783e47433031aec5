// A few far values stretch a column's deviation and range until all the others share one state, and a perfect marker
// then says nothing. Such a column is cut again, with its tails pulled in.
import { type Dense, rowOf, sum, tabulate } from "../core/dense.js";
import type { Steps } from "../core/steps.js";
import { View } from "../core/view.js";
import { countClassStates, relevanceOf } from "../kernels/information.js";
import { log } from "../kernels/math.js";
import { type Planes, packStates, pickPlanes, type Survey, surveyColumns } from "../kernels/states.js";
import { winsorizeColumns } from "../kernels/winsorize.js";
import { cutsFromSurvey, type Discretizing, stateCount } from "./cut-points.js";

/** Added to a threshold, so that rounding cannot decide a case that lies exactly on it. */
const ROUNDING = 1e-9;
/** A value is far beyond this many deviations from the mean. */
const FAR_DEVIATIONS = 2 + ROUNDING;
/** A state is crowded with more than this fraction of the rows. Without classes to judge the new cuts, it takes more. */
const CROWD = 0.5;
const UNLABELLED_CROWD = 0.8;
const CELLS_PER_STEP = 1 << 17;

export interface Binned {
  /** Columns × (bins − 1). */
  readonly cuts: Dense;
  readonly planes: Planes;
}

/**
 * Replaces the cuts and planes of heavy-tailed columns, in place. The view's rows are in the planes' order. Given the
 * sizes of the classes by which they are sorted, it does so only where the new states say much more about the class: a far
 * tail may be a small class, which the first cuts had right.
 */
export function* recutHeavyTails(
  { cuts, planes }: Binned,
  view: View,
  survey: Survey,
  classSizes: Int32Array | null,
  options: Discretizing,
): Steps<void> {
  const crowd = classSizes === null ? UNLABELLED_CROWD : CROWD;
  const suspects = yield* crowdedColumns(planes, columnsWithFarValues(survey, options), crowd);
  const bytes = planes.bits.length / planes.columns;
  const width = Math.ceil(CELLS_PER_STEP / view.rows);
  for (let first = 0; first < suspects.length; first += width) {
    const band = suspects.slice(first, first + width);
    const versions = winsorizeColumns(view.selectColumns(band));
    yield;
    if (versions.length === 0) continue;
    const columns = versions.map(({ column }) => band[column]);
    const winsorized = View.of(tabulate(view.rows, versions.length, (row, at) => versions[at].values[row]));
    const otherCuts = cutsFromSurvey(yield* surveyColumns(winsorized), options);
    const other = yield* packStates(view.selectColumns(columns), otherCuts);
    // Without classes, the first version that still varies is taken.
    const [bars, merits] =
      classSizes === null
        ? [columns.map(() => 0), columns.map((_, at) => Math.min(1, stateCount(otherCuts, at) - 1))]
        : [
            barsOver(yield* relevanceOf(pickPlanes(planes, columns), classSizes), classSizes),
            yield* relevanceOf(other, classSizes),
          ];
    for (let at = 0, best = 0; at < columns.length; at++) {
      if (columns[at] !== columns[at - 1]) best = bars[at];
      if (merits[at] <= best) continue;
      best = merits[at];
      rowOf(cuts, columns[at]).set(rowOf(otherCuts, at));
      planes.bits.set(other.bits.subarray(at * bytes, (at + 1) * bytes), columns[at] * bytes);
    }
  }
}

/**
 * The relevance that new cuts must pass: twice the old, or halfway from it to the classes' entropy, and a gain that
 * chance does not give. Taking smaller gains favours heavy-tailed noise, and lowered the accuracy on real tables.
 */
function barsOver(relevance: Float64Array, classSizes: Int32Array): Float64Array {
  const rows = sum(classSizes);
  const entropy = -sum(Array.from(classSizes, (size) => (size / rows) * log(size / rows))) / Math.LN2;
  // Three states of noise show about 1.44 (classes − 1) ÷ rows bits. This is twice that.
  const chance = (3 * (classSizes.length - 1)) / rows;
  return relevance.map((bits) => Math.max(bits + chance, Math.min(2 * bits, (bits + entropy) / 2)) + ROUNDING);
}

function columnsWithFarValues({ many, mean, deviation, least, most }: Survey, { discretize }: Discretizing): number[] {
  const columns = [];
  for (let j = 0; j < many.length; j++) {
    // Under "deviation", a column of three values keeps them whatever their size.
    if (many[j] === 0 && discretize === "deviation") continue;
    if (Math.max(most[j] - mean[j], mean[j] - least[j]) > FAR_DEVIATIONS * deviation[j]) columns.push(j);
  }
  return columns;
}

/** Those of the columns in which one state holds more than that fraction of the rows. */
function* crowdedColumns(planes: Planes, columns: number[], crowd: number): Steps<number[]> {
  if (columns.length === 0) return columns;
  const { rows, states } = planes;
  const counts = yield* countClassStates(planes, Int32Array.of(rows));
  return columns.filter((column) => {
    for (let state = 0; state < states; state++) if (counts[column * states + state] > crowd * rows) return true;
    return false;
  });
}
