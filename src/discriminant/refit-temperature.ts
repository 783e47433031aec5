// Columns that were weighted by all the labels make even noise look separable to leave-one-out, by about √(d / N)
// deviations. So the temperature is fitted on rows that the weights did not see either.
import type { Dense } from "../core/dense.js";
import { range, stack } from "../core/dense.js";
import type { Training } from "../core/fit.js";
import { makeFolds } from "../core/folds.js";
import { countClasses, pick } from "../core/labels.js";
import { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import type { Distance } from "../kernels/prototypes.js";
import { calibrate, evenSample } from "../linalg/calibrate.js";
import { principalAxes } from "../linalg/principal-axes.js";
import type { ColumnMap } from "../models/column-map.js";
import { keptColumns } from "../models/column-map.js";
import type { Weighted } from "./column-weighting.js";
import { rescale } from "./column-weighting.js";
import { against, nearness } from "./out-of-fold.js";
import type { WhiteningName } from "./whitening.js";
import { learnWhitening, whiten } from "./whitening.js";

const FOLDS = 5;
/** One number is fitted, so folds are refitted only until this many rows were held out. */
const ENOUGH_ROWS = 40;
const MOST_ROWS = 600;

/** What each fold's model is to be. */
interface Recipe {
  readonly whitening: WhiteningName;
  readonly shrinkage: number;
  readonly distance: Distance;
  readonly seed: number;
}

/** Whether out-of-fold scores under these weights are too optimistically biased to give a temperature. */
export function isBiased({ kind, columns }: Weighted, rows: number): boolean {
  return kind === "fisher" && columns.kept.length > rows / 4;
}

/** The inverse temperature, from folds whose column weights are learned again. Null if no row could be held out. */
export function* refitTemperature(training: Training, columns: ColumnMap, recipe: Recipe): Steps<number | null> {
  const classCount = training.counts.length;
  const rows = evenSample(training.classOf, classCount, MOST_ROWS);
  const view = keptColumns(training.view, columns.kept).selectRows(rows);
  const classOf = pick(training.classOf, rows);
  const groupOf = training.groupOf && pick(training.groupOf, rows);
  const scores: Dense[] = [];
  const truth: number[] = [];
  for (const fold of makeFolds(classOf, classCount, groupOf, FOLDS, new Random(recipe.seed, "temperature folds"))) {
    const labels = pick(classOf, fold.train);
    const counts = countClasses(labels, classCount);
    const test = fold.test.filter((row) => counts[classOf[row]] > 0);
    if (test.length === 0) continue;
    const train = view.selectRows(fold.train);
    const axes = yield* principalAxes(
      train,
      yield* rescale(train, { classOf: labels, counts }, columns.scaling.rootFrom, "fisher"),
    );
    if (axes.eigenvalues.length === 0) continue;
    const scatter = { eigenvalues: axes.eigenvalues, means: yield* axes.means(labels, counts), counts };
    const whitening = yield* learnWhitening(scatter, recipe.whitening, recipe.shrinkage);
    const unseen = yield* whiten(yield* axes.place(view.selectRows(test)), whitening);
    const outOfFold = yield* against(unseen, yield* whiten(scatter.means, whitening));
    scores.push(nearness(outOfFold, range(test.length), recipe.distance));
    truth.push(...pick(classOf, test));
    if (truth.length >= ENOUGH_ROWS) break;
  }
  return truth.length === 0 ? null : calibrate(stack(scores), Int32Array.from(truth)).inverseTemperature;
}
