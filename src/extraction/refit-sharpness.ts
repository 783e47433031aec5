import { calibrate, evenSample } from "../classifiers/calibrate.js";
import { squaredLengths } from "../classifiers/nearest-rule.js";
import { type Dense, range, stack, tabulate } from "../core/dense.js";
import type { Training } from "../core/fit.js";
import { makeFolds } from "../core/folds.js";
import { countClasses, pick } from "../core/labels.js";
import { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import { multiply } from "../kernels/product.js";
import type { Distance } from "../kernels/prototypes.js";
import { rescale } from "./column-scaling.js";
import { nearness } from "./held-out.js";
import type { WhiteningName } from "./options.js";
import { principalAxes } from "./principal-axes.js";
import { shiftRows } from "./rows.js";
import { featuresAlong } from "./subspace.js";
import { learnWhitening, whiten } from "./whitening.js";

const FOLDS = 5;
/** One number is fitted, so folds are refitted only until this many rows were held out. */
const ENOUGH_ROWS = 40;
const MOST_ROWS = 600;

interface Recipe {
  readonly rootFrom: number | null;
  readonly whitening: WhiteningName;
  readonly shrinkage: number;
  readonly distance: Distance;
  readonly seed: number;
}

/**
 * Columns that were weighted by all the labels make even noise look separable to leave-one-out, by about √(d / N)
 * deviations. This fits the temperature on rows that the weights did not see either. Gives null if none can be spared.
 */
export function* refitSharpness(
  { view, classOf, counts, groupOf }: Pick<Training, "view" | "classOf" | "counts" | "groupOf">,
  recipe: Recipe,
): Steps<number | null> {
  const classCount = counts.length;
  const rows = evenSample(classOf, classCount, MOST_ROWS);
  const random = new Random(recipe.seed, "temperature folds");
  const scores: Dense[] = [];
  const truth: number[] = [];
  for (const fold of makeFolds(pick(classOf, rows), classCount, groupOf && pick(groupOf, rows), FOLDS, random)) {
    const train = pick(rows, fold.train);
    const known = { classOf: pick(classOf, train), counts: countClasses(pick(classOf, train), classCount) };
    const test = pick(rows, fold.test).filter((row) => known.counts[classOf[row]] > 0);
    if (test.length === 0) continue;
    const scaling = yield* rescale(view.selectRows(train), known, recipe.rootFrom);
    const axes = yield* principalAxes(view.selectRows(train), scaling);
    if (axes.squares.length === 0) continue;

    const scatter = {
      squares: axes.squares,
      means: yield* axes.means(known.classOf, known.counts),
      counts: known.counts,
    };
    const whitening = yield* learnWhitening(scatter, recipe.whitening, recipe.shrinkage);
    const prototypes = yield* whiten(scatter.means, whitening);
    const { combinations, offset } = yield* featuresAlong(prototypes, whitening, prototypes, {
      distance: recipe.distance,
      sharpness: 1,
    });
    const products = yield* multiply({ view: view.selectRows(test), scaling }, yield* axes.lift(combinations));
    const lengths = squaredLengths(prototypes);
    const heldOut = {
      products: shiftRows(products, () => offset),
      norms: tabulate(test.length, classCount, (_, j) => lengths[j]),
    };
    scores.push(nearness(heldOut, range(test.length), recipe.distance));
    truth.push(...pick(classOf, test));
    if (truth.length >= ENOUGH_ROWS) break;
  }
  return truth.length === 0 ? null : calibrate(stack(scores), Int32Array.from(truth)).sharpness;
}
