import type { Task } from "../data/context.js";
import { type Dense, zeros } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import { fitNested } from "../data/fit.js";
import type { Classifier, Data, Estimator, Label, RunOptions } from "../data/interfaces.js";
import { toView } from "../data/to-view.js";
import type { View } from "../data/view.js";
import { type Choice, choicesOf } from "../evaluation/describe-choice.js";
import type { Split } from "../held-out/folds.js";
import { dataFor } from "../models/base-model.js";
import { checkPredictions } from "./label-metrics.js";

/** What all the folds of one evaluation share. */
export interface Dataset {
  readonly view: View;
  readonly y: readonly Label[];
  readonly classes: readonly Label[];
  readonly run: Pick<RunOptions, "groups" | "featureNames" | "imageSize" | "metadata">;
}

export interface FoldInput {
  readonly estimator: Estimator;
  readonly dataset: Dataset;
  readonly split: Split;
  readonly keepModel: boolean;
  /** Asks for no probabilities, which spares the fit any calibration. */
  readonly labelsOnly: boolean;
}

export interface FoldOutput {
  readonly predictions: Label[];
  /** One column for each class of the whole data, or null where the model gives none. */
  readonly probabilities: Dense | null;
  readonly warnings: readonly string[];
  readonly choices: readonly Choice[];
  readonly milliseconds: number;
  readonly model: object | null;
}

/** Fits on one split's training rows, and predicts its test rows. */
export const foldTask: Task<FoldInput, FoldOutput> = {
  name: "fold",
  async run({ estimator, dataset: { view, y, classes, run }, split: { train, test }, keepModel, labelsOnly }, context) {
    const start = performance.now();
    const at = (values: ArrayLike<Label>, rows: number[]): Label[] => rows.map((row) => values[row]);
    const inner = { ...run, groups: run.groups && at(run.groups, train), standalone: keepModel, labelsOnly };
    context.throwIfAborted();
    const fitted = await fitNested(estimator, view.selectRows(train), at(y, train), context, inner);
    context.throwIfAborted();
    const model: Partial<Classifier & { warnings: unknown }> = fitted ?? {};
    if (typeof model.predict !== "function") {
      throw new EvofeatError(
        "INVALID_OPTION",
        "The estimator's model has no predict, so it cannot be scored. Put it in a Pipeline that ends with a classifier.",
      );
    }
    const rows = dataFor(model, view.selectRows(test));
    const predictions = model.predict(rows);
    checkPredictions(at(y, test), predictions);
    const given = labelsOnly ? undefined : model.predictProba?.(rows);
    return {
      predictions: Array.from(predictions),
      probabilities: given === undefined ? null : widen(given, model.classes, classes, test.length),
      warnings: Array.isArray(model.warnings) ? model.warnings : [],
      choices: choicesOf(model),
      milliseconds: performance.now() - start,
      model: keepModel ? model : null,
    };
  },
};

/** Gives probability 0 to the classes that a fold's model never saw. */
function widen(given: Data, own: readonly Label[] | undefined, all: readonly Label[], rows: number): Dense {
  const columnOf = new Map(all.map((label, column) => [label, column]));
  const places = Array.from(own ?? [], (label) => columnOf.get(label) ?? -1);
  const view = toView(given);
  if (view.rows !== rows || view.columns !== places.length || places.includes(-1)) {
    throw new EvofeatError(
      "INVALID_OPTION",
      `The model's predictProba gave ${view.rows} × ${view.columns} values for ${rows} rows and ${places.length} classes. ` +
        "It must give one column for each of model.classes, which are labels from y.",
    );
  }
  const wide = zeros(rows, all.length);
  for (let row = 0; row < rows; row++) {
    for (const [column, value] of view.getRow(row).entries()) wide.values[row * all.length + places[column]] = value;
  }
  return wide;
}
