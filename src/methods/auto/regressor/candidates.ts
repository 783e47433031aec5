import { type ColumnMap, keptColumns } from "../../../columns/column-map.js";
import { correlationWeights } from "../../../columns/correlations.js";
import { WEIGHTINGS, weightColumns } from "../../../columns/weighting.js";
import { distinctMeasurements } from "../../../data/copies.js";
import { asColumn, type Dense, dot, indicesWhere, joinIndices } from "../../../data/dense.js";
import type { ClassRows } from "../../../data/labels.js";
import { pick } from "../../../data/labels.js";
import { centred, type Measured, rootMeanSquare } from "../../../data/measured.js";
import type { Steps } from "../../../data/steps.js";
import type { View } from "../../../data/view.js";
import type { Folds } from "../../../held-out/folds.js";
import { closedFormErrors, inRowOrder, refittedErrors } from "../../../held-out/regression-errors.js";
import { gram } from "../../../kernels/algebra/product.js";
import { unbounded } from "../../../kernels/panel.js";
import { landmarksByWidth } from "../../../ridge/landmarks.js";
import { regressReplicates } from "../../../ridge/regression.js";
import { allRows, radialProducts, ridgeWeights } from "../../../ridge/ridge-weights.js";
import { type RunWeights, runsOf, someColumns, withRunWeights } from "../../../ridge/run-weights.js";
import { type Candidate, type RecipeJob, recipeTaskOf } from "../ensemble.js";
import { affordsRadial } from "../recipe.js";
import { NUMBER_RECIPES, type RegressionRecipeName, WIDTHS, type WidthName } from "./recipes.js";

/** A slice is two neighbours among this many runs of the columns. */
const HALF_SLICES = 16;
/** So many held-out rows can show that the weights of runs gain nothing. */
const ROWS_FOR_RACE = 40;

/** A recipe under a kernel function. Its errors are in deviations of the targets. */
export interface NumberCandidate extends Candidate<RegressionRecipeName> {
  readonly kernel: WidthName;
  /** Which slice of the columns it reads, if not all. */
  readonly slice: number | null;
}

export const regressionRecipeTask = recipeTaskOf("regression recipe", NUMBER_RECIPES, tryRecipe);

/** The places of each slice's columns. */
export function slicesOf(columns: number): Int32Array[] {
  const runs = runsOf(columns, HALF_SLICES);
  return runs.slice(1).map((run, at) => joinIndices([runs[at], run]));
}

/** The unit of the candidates' errors. */
export function errorUnit({ sample }: Folds<Measured>): number {
  return rootMeanSquare(centred(sample.target.values)) || 1;
}

function* tryRecipe({ recipe, folds, rows }: RecipeJob<RegressionRecipeName, Measured>): Steps<NumberCandidate[]> {
  const { scaling: scalingName, kernels: wanted, columns: use } = NUMBER_RECIPES[recipe];
  const { columns } = yield* weightColumns(folds.sample, WEIGHTINGS[scalingName]);
  const [view, scaling] = [keptColumns(folds.sample.view, columns.kept), unbounded(columns.scaling)];
  const kernels = wanted.filter((kernel) => kernel === "linear" || affordsRadial(rows, view.columns));
  const unit = errorUnit(folds);
  const [{ values }, distinct] = [folds.sample.target, distinctMeasurements(folds.sample)];
  const candidateOf = (errors: Float64Array, kernel: WidthName, slice: number | null = null): NumberCandidate => {
    const name = slice !== null ? `${recipe} (${slice + 1})` : kernel === "linear" ? recipe : `${recipe} (${kernel})`;
    return { name, recipe, kernel, slice, rows: folds.rows, errors: asColumn(errors.map((error) => error / unit)) };
  };
  function* inClosedForm(products: Dense): Steps<Float64Array> {
    return yield* closedFormErrors(yield* regressReplicates(products, values, distinct), folds);
  }

  const candidates = [];
  if (use === "slices") {
    for (const [at, slice] of slicesOf(view.columns).entries()) {
      const fit = yield* ridgeWeights(someColumns(view, scaling, slice), values, {
        width: null,
        penalty: null,
        distinct,
      });
      candidates.push(candidateOf(yield* closedFormErrors(fit, folds), "linear", at));
    }
  } else if (use === undefined) {
    const each = yield* underKernels(yield* gram({ view, scaling }), kernels, allRows(view.rows));
    for (const [at, products] of each.entries())
      candidates.push(candidateOf(yield* inClosedForm(products), kernels[at]));
  } else if (use === "runs") {
    const errors = yield* withRunWeights(view, scaling, values, (runs) => raceRuns(runs, folds));
    if (errors !== null) candidates.push(candidateOf(errors, "linear"));
  } else {
    const grams = yield* correlatedProducts(view, columns, folds);
    const errors = kernels.map((): Float64Array[] => []);
    for (const [place, fold] of folds.folds.entries()) {
      for (const [at, products] of (yield* underKernels(grams[place], kernels, fold)).entries()) {
        errors[at].push(yield* refittedErrors(products, folds.sample, fold));
      }
    }
    candidates.push(...kernels.map((kernel, at) => candidateOf(inRowOrder(folds, errors[at]), kernel)));
  }
  return candidates.filter(({ errors }) => Number.isFinite(dot(errors.values, errors.values)));
}

/** The rows' inner products under each kernel function. Only the `known` rows go into landmarks. */
function* underKernels(products: Dense, kernels: readonly WidthName[], known: ClassRows): Steps<Dense[]> {
  let landmarksAt: ReturnType<typeof landmarksByWidth> | undefined;
  const results = [];
  for (const kernel of kernels) {
    const width = WIDTHS[kernel];
    if (width === null) results.push(products);
    else {
      landmarksAt ??= landmarksByWidth(products, known);
      results.push(yield* radialProducts(products, yield* landmarksAt(width)));
    }
  }
  return results;
}

/** For each fold, the inner products of all the rows, under the weights that its training rows give the columns. */
function* correlatedProducts(view: View, columns: ColumnMap, { sample, folds }: Folds<Measured>): Steps<Dense[]> {
  const [{ values }, scaling] = [sample.target, unbounded(columns.scaling)];
  const sets = folds.map(({ rows }) => pick(rows, distinctMeasurements(sample, rows)));

  const grams = [];
  for (const weights of yield* correlationWeights(view, columns, values, sets)) {
    const factor = weights.map((weight, at) => weight * scaling.factor[at]);
    const used = indicesWhere(weights.length, (at) => weights[at] > 0);
    grams.push(yield* gram(someColumns(view, { ...scaling, factor }, used)));
  }
  return grams;
}

/** The held-out errors under weights that each fold learns. They are costly, so it gives null as soon as equal weights do as well. */
function* raceRuns(runs: RunWeights, all: Folds<Measured>): Steps<Float64Array | null> {
  const { sample, folds } = all;
  const byFold = [];
  let [answers, gain] = [0, 0];
  for (const fold of folds) {
    const { products } = yield* runs.learn(pick(fold.rows, distinctMeasurements(sample, fold.rows)));
    const errors = yield* refittedErrors(products, sample, fold);
    byFold.push(errors);
    if (answers >= ROWS_FOR_RACE || all.rows.length < 2 * ROWS_FOR_RACE) continue;
    const plain = yield* refittedErrors(runs.unweighted(), sample, fold);
    answers += errors.length;
    gain += dot(plain, plain) - dot(errors, errors);
    if (answers >= ROWS_FOR_RACE && gain <= 0) return null;
  }
  return inRowOrder(all, byFold);
}
