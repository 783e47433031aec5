import { someColumnVaries } from "../../columns/varying-columns.js";
import { WEIGHTINGS } from "../../columns/weighting.js";
import type { Task } from "../../data/context.js";
import type { Dense } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { withColumns } from "../../data/table.js";
import { heldOutProbabilities } from "../../heads/fit-head.js";
import { type Judged, judge, leastCostly, type NearestCalibration } from "../../heads/fit-nearest.js";
import { errorsOf } from "../../heads/head.js";
import { foldGrams } from "../../held-out/fold-grams.js";
import type { Folds } from "../../held-out/folds.js";
import { type Refitted, refitFolds } from "../../held-out/refit.js";
import { KERNELS, type KernelName } from "../../ridge/embedding.js";
import { SHRINKAGES } from "../../ridge/penalty.js";
import { MOST_LANDMARK_ROWS } from "../../ridge/radial-axes.js";
import { RECIPES, type RepresentationName } from "./recipes.js";
import { type Represented, represent } from "./represent.js";

/** An RBF model holds a third as many landmarks as rows. It is tried only if those rows come to at most so many values. */
const MOST_RADIAL_CELLS = 2_000_000;

/** A recipe under a kernel, at the shrinkage and distance that suit the held-out rows best. */
export interface Candidate {
  readonly name: string;
  readonly recipe: RepresentationName;
  readonly kernel: KernelName;
  readonly shrinkage: number;
  readonly calibration: NearestCalibration;
  readonly refitted: Refitted;
  /** The rows of the answers that judged it, which are the same for every candidate. */
  readonly rows: Int32Array;
  /** Those answers × classes: the probabilities, less 1 at the true class. */
  readonly errors: Dense;
}

export interface RecipeJob {
  readonly recipe: RepresentationName;
  readonly folds: Folds;
  /** Those of the whole table. */
  readonly rows: number;
  readonly seed: number;
}

export interface Tried {
  /** None where the recipe leaves all rows alike. */
  readonly candidates: readonly Candidate[];
  /** For the members to start from. Null where there are no steps, or they saw only a sample. */
  readonly represented: Represented | null;
}

/** Fits a recipe's steps, and scores its candidates on the folds. */
export const recipeTask: Task<RecipeJob, Tried> = {
  name: "recipe",
  async run({ recipe, folds, rows, seed }, context) {
    const represented = await represent(RECIPES[recipe].steps, folds.sample, seed, context);
    if (represented === null) return { candidates: [], represented };
    const sample = withColumns(folds.sample, represented.view);
    const candidates = await context.run(tryKernels(recipe, { ...folds, sample }, rows));
    return { candidates, represented: represented.models.length > 0 && sample.view.rows === rows ? represented : null };
  },
};

function* tryKernels(recipe: RepresentationName, folds: Folds, rows: number): Steps<Candidate[]> {
  const { view } = folds.sample;
  if (!(yield* someColumnVaries(view))) return [];
  const grams = yield* foldGrams(folds, WEIGHTINGS[RECIPES[recipe].scaling]);
  const triesRadial = RECIPES[recipe].radial && Math.min(rows, MOST_LANDMARK_ROWS) * view.columns <= MOST_RADIAL_CELLS;
  const candidates: Candidate[] = [];
  for (const kernel of triesRadial ? KERNELS : (["linear"] as const)) {
    const { scores, ...best } = yield* bestSetting(yield* refitFolds(folds, grams, kernel, SHRINKAGES));
    const errors = errorsOf(heldOutProbabilities(scores, best.calibration, "training"), scores.truth);
    candidates.push({
      name: kernel === "linear" ? recipe : `${recipe} (${kernel})`,
      recipe,
      kernel,
      ...best,
      rows: scores.rows,
      errors,
    });
  }
  return candidates;
}

/** The best shrinkage by Euclidean distance, and then the better distance there. `refits` has one for each shrinkage. */
function* bestSetting(refits: readonly Refitted[]): Steps<Judged & Pick<Candidate, "shrinkage" | "refitted">> {
  const tried = [];
  for (const [at, refitted] of refits.entries()) {
    tried.push({ shrinkage: SHRINKAGES[at], refitted, ...judge(refitted, { distance: "euclidean" }) });
    yield;
  }
  const best = leastCostly(tried, ({ calibration }) => calibration);
  // Two prototypes are equally far from their mean, so the cosine would only repeat the distance.
  if (best.refitted.counts.columns === 2) return best;
  return leastCostly(
    [best, { ...best, ...judge(best.refitted, { distance: "cosine" }) }],
    ({ calibration }) => calibration,
  );
}
