// A member is a recipe's steps, ridge regression, and the intervals of its own held-out errors.

import { type ColumnMap, keptColumns, reweighted } from "../../../columns/column-map.js";
import { correlationWeights } from "../../../columns/correlations.js";
import { WEIGHTINGS, weightColumns } from "../../../columns/weighting.js";
import type { Task } from "../../../data/context.js";
import { distinctMeasurements } from "../../../data/copies.js";
import type { Dense } from "../../../data/dense.js";
import type { Measured } from "../../../data/measured.js";
import type { Resolved } from "../../../data/options.js";
import type { Steps } from "../../../data/steps.js";
import type { Table } from "../../../data/table.js";
import { fitIntervals } from "../../../heads/interval.js";
import type { Folds } from "../../../held-out/folds.js";
import { canLeaveOut, closedFormErrors } from "../../../held-out/regression-errors.js";
import { gram } from "../../../kernels/algebra/product.js";
import { unbounded } from "../../../kernels/panel.js";
import { ridgeWeights } from "../../../ridge/ridge-weights.js";
import { withRunWeights } from "../../../ridge/run-weights.js";
import type { LinearParts } from "../../regression/model.js";
import type { RidgeOptions } from "../../regression/ridge.js";
import type { MembersJob } from "../ensemble.js";
import { errorUnit, type NumberCandidate, slicesOf } from "./candidates.js";
import { NUMBER_RECIPES, type NumberRecipe, WIDTHS } from "./recipes.js";

export interface NumberMember {
  readonly options: Resolved<Required<RidgeOptions>>;
  readonly parts: LinearParts;
  /** For the rows of the folds, in the targets' units. */
  readonly errors: Float64Array;
}

export const regressionMembersTask: Task<MembersJob<NumberCandidate, Measured>, NumberMember[]> = {
  name: "regression members",
  run: (job, context) => context.run(fitEach(job)),
};

function* fitEach({ table, candidates, folds }: MembersJob<NumberCandidate, Measured>): Steps<NumberMember[]> {
  const recipe = NUMBER_RECIPES[candidates[0].recipe];
  const all = yield* learnColumns(table, recipe, folds);
  const isSampled = folds.rows.length < table.view.rows;
  // The folds' errors are those of a fit on the sample. Where it is honest, the whole fit gives its own.
  const givesOwnErrors = isSampled && canLeaveOut(table, folds) && (recipe.columns ?? "slices") === "slices";
  let shared: Dense | undefined;
  const members = [];
  for (const { kernel, slice, errors: judged } of candidates) {
    const columns = slice === null ? all : inSlice(all, slice);
    const rows = { view: keptColumns(table.view, columns.kept), scaling: unbounded(columns.scaling) };
    if ((!isSampled || table.view.rows <= table.view.columns) && slice === null) shared ??= yield* gram(rows);
    const fit = yield* ridgeWeights(
      rows,
      table.target.values,
      { width: WIDTHS[kernel], penalty: null, distinct: distinctMeasurements(table) },
      shared,
    );
    const unit = errorUnit(folds);
    const errors = givesOwnErrors
      ? yield* closedFormErrors(fit, folds, true)
      : judged.values.map((error) => error * unit);
    members.push({
      options: { penalty: fit.penalty, kernel: kernel === "linear" ? kernel : ("rbf" as const) },
      parts: { columns, weights: fit.weights, head: fitIntervals(errors, table.target) },
      errors,
    });
  }
  return members;
}

function inSlice(columns: ColumnMap, slice: number): ColumnMap {
  const factors = new Float64Array(columns.kept.length);
  for (const at of slicesOf(factors.length)[slice]) factors[at] = 1;
  return reweighted(columns, factors);
}

/** The weights of runs cost the cube of the rows, so they come from the folds' sample. */
function* learnColumns(table: Table<Measured>, recipe: NumberRecipe, folds: Folds<Measured>): Steps<ColumnMap> {
  const { columns } = yield* weightColumns(table, WEIGHTINGS[recipe.scaling]);
  const view = keptColumns(table.view, columns.kept);
  if (recipe.columns === "correlations") {
    return reweighted(
      columns,
      (yield* correlationWeights(view, columns, table.target.values, [distinctMeasurements(table)]))[0],
    );
  }
  if (recipe.columns !== "runs") return columns;
  const { factors } = yield* withRunWeights(
    view.selectRows(folds.rows),
    unbounded(columns.scaling),
    folds.sample.target.values,
    (runs) => runs.learn(distinctMeasurements(folds.sample)),
  );
  return reweighted(columns, factors);
}
