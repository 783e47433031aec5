// A few far values stretch a column's deviation and range until all the others share one state, and a perfect marker
// then says nothing. Such a column is cut again, with its tails pulled in.
import { rowOf, sum } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { relevanceOf } from "../../kernels/information/class-information.js";
import { countClassStates } from "../../kernels/information/information.js";
import { pickPlanes } from "../../kernels/information/states.js";
import type { SurveyedBins } from "../../kernels/information/survey.js";
import { log } from "../../kernels/math.js";
import { recutColumns } from "../../kernels/selection/winsorize.js";
import { type Discretizing, stateCount } from "./cut-points.js";

/** Added to a threshold, so that rounding cannot decide a case that lies exactly on it. */
const ROUNDING = 1e-9;
/** A state is crowded with more than this fraction of the rows. Without classes to judge the new cuts, it takes more. */
const CROWD = 0.5;
const UNLABELLED_CROWD = 0.8;
const CELLS_PER_STEP = 1 << 17;

/**
 * Replaces the cuts and planes of heavy-tailed columns, in place. The view's rows are in the planes' order. Given the
 * sizes of the classes by which they are sorted, it does so only where the new states say much more about the class: a far
 * tail may be a small class, which the first cuts had right.
 */
export function* recutHeavyTails(
  binned: SurveyedBins,
  view: View,
  classSizes: Int32Array | null,
  { discretize, bins }: Discretizing,
): Steps<void> {
  const { cuts, planes } = binned;
  const crowd = classSizes === null ? UNLABELLED_CROWD : CROWD;
  const suspects = yield* crowdedColumns(binned, crowd);
  const bytes = planes.bits.length / planes.columns;
  const width = Math.ceil(CELLS_PER_STEP / view.rows);
  for (let first = 0; first < suspects.length; first += width) {
    const band = suspects.slice(first, first + width);
    const recut = recutColumns(view.selectColumns(band), discretize === "width", bins);
    yield;
    if (recut.columns.length === 0) continue;
    const { cuts: otherCuts, planes: other } = recut;
    const columns = recut.columns.map((at) => band[at]);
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

/** The columns with a far value in which one state holds more than that fraction of the rows. */
function* crowdedColumns({ planes, far }: SurveyedBins, crowd: number): Steps<number[]> {
  if (!far.includes(1)) return [];
  const { rows, states } = planes;
  const counts = yield* countClassStates(planes, Int32Array.of(rows));
  const columns = [];
  for (let column = 0; column < far.length; column++) {
    let most = 0;
    for (let state = 0; state < states; state++) most = Math.max(most, counts[column * states + state]);
    if (far[column] === 1 && most > crowd * rows) columns.push(column);
  }
  return columns;
}
