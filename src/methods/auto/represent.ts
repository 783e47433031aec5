import { someColumnVaries } from "../../columns/varying-columns.js";
import { keepsColumns } from "../../compose/pipeline/column-flow.js";
import { applyStep } from "../../compose/pipeline/model.js";
import { batches } from "../../data/batches.js";
import type { FitContext } from "../../data/context.js";
import { fitNested } from "../../data/fit.js";
import type { Estimator } from "../../data/interfaces.js";
import { PLAIN, shapeOptions } from "../../data/shape.js";
import type { Steps } from "../../data/steps.js";
import type { Table } from "../../data/table.js";
import { View } from "../../data/view.js";
import type { BaseModel } from "../../models/base-model.js";
import { RepresentationModel } from "../../models/representation-model.js";
import { SelectorModel } from "../../models/selector-model.js";
import { makeStep, type StepName } from "./steps.js";

const MOST_COPIED_CELLS = 1 << 25;

/** A table after a recipe's steps. */
export interface Represented {
  readonly estimators: readonly Estimator[];
  readonly models: readonly BaseModel[];
  readonly view: View;
}

/** Fits the steps in turn. Null where one is given rows that are all alike, as ranks are where the columns' order never changes. */
export async function represent(
  steps: readonly StepName[],
  table: Table<unknown>,
  seed: number,
  context: FitContext,
): Promise<Represented | null> {
  const [estimators, models]: [Estimator[], BaseModel[]] = [[], []];
  let { view, shape } = table;
  for (const step of steps) {
    if (step === "varying" && shape.kind !== "plain") continue;
    if (!(await context.run(someColumnVaries(view)))) return null;
    const estimator = makeStep(step, view.columns, seed);
    const model = await fitNested(estimator, view, undefined as never, context.child(step), shapeOptions(shape));
    if (model instanceof SelectorModel) {
      if (model.selected.length === view.columns) continue;
      view = view.selectColumns(model.selected);
    } else if (model instanceof RepresentationModel) {
      view = await context.run(RepresentationModel.represent(model, view));
    } else view = applyStep(view, model);
    if (!keepsColumns(model)) shape = PLAIN;
    estimators.push(estimator);
    models.push(model);
  }
  return { estimators, models, view };
}

/** A fit reads its table some thirty times, and plain arrays are ten times as slow to read as typed ones. */
export function* quickToRead(view: View): Steps<View> {
  if (view.rows * view.columns > MOST_COPIED_CELLS || !view.lines.some(Array.isArray)) return view;
  const lines = [];
  for (const { rows } of batches(view)) {
    lines.push(...View.of(rows.toDense()).lines);
    yield;
  }
  return new View({ ...view, lines, columnIndex: null });
}
