// Columns that were weighted by all the labels make even noise look separable to leave-one-out, by about √(d / N)
// deviations. So the temperature is fitted on rows that the weights did not see either.
import { calibrate, evenSample } from "../classifiers/calibrate.js";
import { aside, LEAST_WORK, stepTask } from "../core/aside.js";
import { type Dense, range, stack } from "../core/dense.js";
import type { Training } from "../core/fit.js";
import { makeFolds } from "../core/folds.js";
import { countClasses, pick } from "../core/labels.js";
import { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import type { Distance } from "../kernels/prototypes.js";
import { rescale } from "./column-scaling.js";
import { against, nearness } from "./held-out.js";
import type { WhiteningName } from "./options.js";
import { principalAxes } from "./principal-axes.js";
import { learnWhitening, type Scatter, whiten } from "./whitening.js";

const FOLDS = 5;
/** One number is fitted, so folds are refitted only until this many rows were held out. */
const ENOUGH_ROWS = 40;
const MOST_ROWS = 600;

interface Sample extends Pick<Training, "view" | "classOf" | "groupOf"> {
  readonly classCount: number;
  readonly rootFrom: number | null;
  readonly seed: number;
}

/** A fold's held-out rows, in the principal axes of its other rows under their own weights. */
export interface Refit {
  readonly scatter: Scatter;
  readonly unseen: Dense;
  readonly truth: Int32Array;
}

export const refitTask = stepTask("refit", function* (sample: Sample): Steps<Refit[]> {
  const { view, classOf, classCount, groupOf } = sample;
  const refits: Refit[] = [];
  let heldOut = 0;
  for (const fold of makeFolds(classOf, classCount, groupOf, FOLDS, new Random(sample.seed, "temperature folds"))) {
    const labels = pick(classOf, fold.train);
    const counts = countClasses(labels, classCount);
    const test = fold.test.filter((row) => counts[classOf[row]] > 0);
    if (test.length === 0) continue;
    const train = view.selectRows(fold.train);
    const axes = yield* principalAxes(train, yield* rescale(train, { classOf: labels, counts }, sample.rootFrom));
    if (axes.squares.length === 0) continue;
    refits.push({
      scatter: { squares: axes.squares, means: yield* axes.means(labels, counts), counts },
      unseen: yield* axes.place(view.selectRows(test)),
      truth: pick(classOf, test),
    });
    heldOut += test.length;
    if (heldOut >= ENOUGH_ROWS) break;
  }
  return refits;
});

/** Starts the refits, which need none of the later choices, and gives the steps that collect them. */
export function* startRefits(
  { view, classOf, counts, groupOf }: Pick<Training, "view" | "classOf" | "counts" | "groupOf">,
  rootFrom: number | null,
  seed: number,
): Steps<Steps<Refit[]>> {
  const rows = evenSample(classOf, counts.length, MOST_ROWS);
  const labels = { classOf: pick(classOf, rows), classCount: counts.length, groupOf: groupOf && pick(groupOf, rows) };
  const sample = { view: view.selectRows(rows), ...labels, rootFrom, seed };
  const isSmall = rows.length * rows.length * view.columns < LEAST_WORK;
  return isSmall ? refitTask.steps(sample) : yield* aside(refitTask, sample);
}

/** Null if no row could be spared. */
export function* refitSharpness(
  refits: readonly Refit[],
  recipe: { readonly whitening: WhiteningName; readonly shrinkage: number; readonly distance: Distance },
): Steps<number | null> {
  if (refits.length === 0) return null;
  const scores: Dense[] = [];
  for (const { scatter, unseen } of refits) {
    const whitening = yield* learnWhitening(scatter, recipe.whitening, recipe.shrinkage);
    const heldOut = yield* against(yield* whiten(unseen, whitening), yield* whiten(scatter.means, whitening));
    scores.push(nearness(heldOut, range(unseen.rows), recipe.distance));
  }
  return calibrate(stack(scores), Int32Array.from(refits.flatMap(({ truth }) => [...truth]))).sharpness;
}
