import type { Task } from "../../data/context.js";
import type { Dense } from "../../data/dense.js";
import { diagonalOf, evenlySpaced, sum, tabulate } from "../../data/dense.js";
import type { ImageSize } from "../../data/interfaces.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { withOffsets } from "../../heads/class-offsets.js";
import { foldGrams } from "../../held-out/fold-grams.js";
import type { FoldProducts } from "../../held-out/refit-folds.js";
import { outOfFolds } from "../../held-out/refit-folds.js";
import { softmax } from "../../kernels/math.js";
import { radial } from "../../kernels/svm/pairs.js";
import { squaredLengths } from "../../linalg/rows.js";
import { foldScores } from "../../ridge/dual-lda.js";
import type { KernelName } from "../../ridge/embedding.js";
import { KERNELS } from "../../ridge/embedding.js";
import { MOST_LANDMARKS, medianSquaredDistance } from "../../ridge/radial-axes.js";
import { WEIGHTINGS } from "../defe/plan.js";
import type { RepresentationName } from "./recipes.js";
import { RECIPES } from "./recipes.js";
import type { Represented } from "./represent.js";
import { represent, someColumnVaries } from "./represent.js";
import type { Setting } from "./settings.js";
import { bestOf, judge, RIDGES } from "./settings.js";
import type { Trial } from "./trial.js";

/** An RBF model holds its training rows. It is tried only if they come to at most so many values. */
const MOST_RADIAL_CELLS = 2_000_000;
/** The width of the RBF kernel function is measured among about this many rows. */
const WIDTH_ROWS = 40;

/** A recipe under a kernel, at the setting that suits the held-out rows best. */
export interface Candidate {
  readonly name: string;
  readonly recipe: RepresentationName;
  readonly kernel: KernelName;
  readonly setting: Setting;
  /** By ridge, then by fold. */
  readonly scores: readonly FoldProducts[][];
  /** Held-out answers × classes: the probabilities, less 1 at the true class. */
  readonly errors: Dense;
}

export interface RecipeJob {
  readonly recipe: RepresentationName;
  /** The trial's rows. */
  readonly view: View;
  readonly trial: Trial;
  /** Those of the whole table. */
  readonly rows: number;
  readonly imageSize: ImageSize | null;
  readonly seed: number;
}

export interface Tried {
  /** None where the recipe leaves all rows alike. */
  readonly candidates: readonly Candidate[];
  /** For the members to start from. Null where there are no steps, or they saw only a sample. */
  readonly represented: Represented | null;
}

/** Fits a recipe's steps, and scores its candidates on the trial's folds. */
export const recipeTask: Task<RecipeJob, Tried> = {
  name: "recipe",
  async run(job, context) {
    const represented = await represent(RECIPES[job.recipe].steps, job, context);
    if (represented === null) return { candidates: [], represented };
    const candidates = await context.run(tryKernels(represented.view, job));
    return {
      candidates,
      represented: represented.models.length > 0 && job.view.rows === job.rows ? represented : null,
    };
  },
};

function* tryKernels(view: View, { recipe, trial, rows }: RecipeJob): Steps<Candidate[]> {
  if (!(yield* someColumnVaries(view))) return [];
  const { grams, dimension } = yield* foldGrams(view, WEIGHTINGS[RECIPES[recipe].scaling], trial);
  const triesRadial = RECIPES[recipe].radial && Math.min(rows, MOST_LANDMARKS) * view.columns <= MOST_RADIAL_CELLS;
  const candidates: Candidate[] = [];
  for (const kernel of triesRadial ? KERNELS : (["linear"] as const)) {
    const isLinear = kernel === "linear";
    const scores: FoldProducts[][] = RIDGES.map(() => []);
    let products = grams[0];
    for (const [at, fold] of trial.folds.entries()) {
      if (grams[at] !== grams[at - 1]) products = isLinear ? grams[at] : radialKernel(grams[at]);
      const byRidge = yield* foldScores(products, fold, isLinear ? dimension : view.rows, RIDGES);
      for (const [ridge, own] of byRidge.entries()) scores[ridge].push(own);
    }
    const name = isLinear ? recipe : `${recipe} (${kernel})`;
    candidates.push({ name, recipe, kernel, scores, ...(yield* bestSetting(scores, trial)) });
  }
  return candidates;
}

/** From the rows' inner products (rows × rows) to the values of DEFE's RBF kernel function. */
function radialKernel(products: Dense): Dense {
  const squares = diagonalOf(products);
  const rows = evenlySpaced(products.rows, WIDTH_ROWS);
  const some = tabulate(rows.length, rows.length, (i, j) => products.values[rows[i] * products.columns + rows[j]]);
  return radial(products, squares, squares, 1 / medianSquaredDistance(some, diagonalOf(some)));
}

function* bestSetting(
  byRidge: readonly FoldProducts[][],
  { truth, counts }: Trial,
): Steps<Pick<Candidate, "setting" | "errors">> {
  const tried = [];
  for (const [ridge, folds] of byRidge.entries()) {
    tried.push(judge(ridge, outOfFolds(folds), truth, counts));
    yield;
  }
  const { scores, ...setting } = bestOf(tried);
  const errors = softmax(withOffsets(scores, setting.offsets), setting.inverseTemperature);
  for (let answer = 0; answer < truth.length; answer++) errors.values[answer * errors.columns + truth[answer]]--;
  return { setting, errors };
}

/** The mean Brier score of the held-out answers. */
export function brierOf({ errors }: Candidate): number {
  return sum(squaredLengths(errors)) / errors.rows;
}
