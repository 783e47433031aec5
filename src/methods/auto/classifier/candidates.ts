import { WEIGHTINGS } from "../../../columns/weighting.js";
import type { Encoded } from "../../../data/labels.js";
import type { Steps } from "../../../data/steps.js";
import { heldOutProbabilities } from "../../../heads/fit-head.js";
import { type Judged, judge, leastCostly, type NearestCalibration } from "../../../heads/fit-nearest.js";
import { errorsOf } from "../../../heads/head.js";
import { foldGrams } from "../../../held-out/fold-grams.js";
import { type Refitted, refitFolds } from "../../../held-out/refit.js";
import { KERNELS, type KernelName } from "../../../ridge/embedding.js";
import { SHRINKAGES } from "../../../ridge/penalty.js";
import { type Candidate, type RecipeJob, recipeTaskOf } from "../ensemble.js";
import { affordsRadial } from "../recipe.js";
import { RECIPES, type RepresentationName } from "./recipes.js";

/** A recipe under a kernel, at the shrinkage and distance that suit the held-out rows best. Its errors are its probabilities, less 1 at the true class. */
export interface ClassCandidate extends Candidate<RepresentationName> {
  readonly kernel: KernelName;
  readonly shrinkage: number;
  readonly calibration: NearestCalibration;
  readonly refitted: Refitted;
}

export const recipeTask = recipeTaskOf("recipe", RECIPES, tryKernels);

function* tryKernels({
  recipe,
  folds,
  rows,
  isSeries,
}: RecipeJob<RepresentationName, Encoded>): Steps<ClassCandidate[]> {
  const grams = yield* foldGrams(folds, WEIGHTINGS[RECIPES[recipe].scaling]);
  const triesRadial = RECIPES[recipe].radial && !isSeries && affordsRadial(rows, folds.sample.view.columns);
  const candidates: ClassCandidate[] = [];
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
function* bestSetting(refits: readonly Refitted[]): Steps<Judged & Pick<ClassCandidate, "shrinkage" | "refitted">> {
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
