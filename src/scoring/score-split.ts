import type { FitContext, Task } from "../data/context.js";
import { type Dense, sum, toMatrix, zeros } from "../data/dense.js";
import { EvofeatError, show } from "../data/errors.js";
import { beginFit, beginRegression, type FitRules, fitNested, type Training } from "../data/fit.js";
import type {
  Data,
  DataWithGaps,
  Estimator,
  Interval,
  Label,
  Labels,
  Regressor,
  RunOptions,
} from "../data/interfaces.js";
import type { Split } from "../data/labels.js";
import { numbersOf } from "../data/measured.js";
import { runOptionsOf } from "../data/table.js";
import { toView } from "../data/to-view.js";
import type { View } from "../data/view.js";
import type { ClassPriors } from "../heads/priors.js";
import { type Choice, choicesOf, dataFor, priorsOf } from "../models/base-model.js";
import type { ClassifierModel } from "../models/classifier-model.js";
import { checkPredictions } from "./label-metrics.js";
import { type Metric, readsLabelsOnly, scoreSplits, type Tested } from "./metric.js";
import { predictionErrors } from "./number-metrics.js";
import { rarerOfTwo } from "./ranking-metrics.js";

/** What all the folds of one evaluation share. */
export interface Dataset {
  readonly view: View;
  readonly y: readonly Label[];
  /** None where y holds numbers. */
  readonly classes: readonly Label[];
  readonly run: Pick<RunOptions, "groups" | "featureNames" | "imageSize" | "series" | "metadata">;
}

export interface FoldInput {
  readonly estimator: Estimator;
  readonly dataset: Dataset;
  readonly split: Split;
  /** Asked of evofeat's own classifiers. */
  readonly priors: ClassPriors["usual"] | undefined;
  readonly keepModel: boolean;
  /** Asks for no probabilities, which spares the fit any calibration. */
  readonly labelsOnly: boolean;
}

export interface FoldOutput {
  readonly predictions: Label[];
  /** One column for each class of the whole data, or null where the model gives none. */
  readonly probabilities: Dense | null;
  /** A regressor's, at its default coverage. */
  readonly intervals: Interval[] | null;
  /** Whether those follow the shares of the classes in this split's training rows. */
  readonly followsShares: boolean;
  readonly warnings: readonly string[];
  readonly choices: readonly Choice[];
  readonly milliseconds: number;
  readonly model: object | null;
}

/** Fits on one split's training rows, and predicts its test rows. */
export const foldTask: Task<FoldInput, FoldOutput> = {
  name: "fold",
  async run({ estimator, dataset, split: { train, test }, priors, keepModel, labelsOnly }, context) {
    const { view, y, classes, run } = dataset;
    const start = performance.now();
    const at = (values: ArrayLike<Label>, rows: number[]): Label[] => rows.map((row) => values[row]);
    const inner = { ...run, groups: run.groups && at(run.groups, train), standalone: true, labelsOnly };
    context.throwIfAborted();
    const fitted = await fitNested(estimator, view.selectRows(train), at(y, train), context, inner);
    context.throwIfAborted();
    const model: Partial<ClassifierModel> = fitted ?? {};
    if (typeof model.predict !== "function") {
      throw new EvofeatError(
        "INVALID_OPTION",
        "The estimator's model has no predict, so it cannot be scored. Put it in a Pipeline that ends with a classifier or a regressor.",
      );
    }
    const rows = dataFor(model, view.selectRows(test));
    const options = priors && priorsOf(model) && { priors };
    const predictions = model.predict(rows, options) as Label[];
    (classes.length === 0 ? predictionErrors : checkPredictions)(at(y, test), predictions);
    const given = labelsOnly || classes.length === 0 ? undefined : model.predictProba?.(rows, options);
    return {
      predictions: Array.from(predictions),
      probabilities: given === undefined ? null : widen(given, model.classes, classes, test.length),
      intervals: (!labelsOnly && (model as Partial<Regressor>).predictInterval?.(rows)) || null,
      followsShares: priorsOf(model) !== undefined && (priors ?? priorsOf(model)?.usual) === "training",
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

/** One split's rows and results. */
export interface SplitResult<L extends Label = Label> extends Split, Tested<L> {
  /** A regressor's 90% intervals for the test rows. Null for a classifier. */
  readonly intervals: Interval[] | null;
  /** @internal What this split's model chose by itself, which can be told without keeping the model. */
  readonly choices: readonly Choice[];
}

/** The splits of one evaluation, and how they are scored. */
export interface Scoring<L extends Label> {
  readonly dataset: Dataset;
  readonly splits: readonly Split[];
  readonly metric: Metric<L>;
  /** By default equal under balanced accuracy, and otherwise each model's usual ones. */
  readonly priors?: ClassPriors["usual"];
  /** The class that a ranking metric scores. By default the rarer of two, in all the rows. */
  readonly positive?: L;
}

/** Checks the data of an evaluation or a search. Missing cells pass, so that a Pipeline can fill them in each split. */
export function beginScoring(
  X: DataWithGaps,
  y: Labels,
  run: RunOptions | undefined,
  isOfNumbers: boolean,
  rules?: FitRules,
): Promise<Training> {
  return (isOfNumbers ? beginRegression : beginFit)(X, y, run, { missing: true, ...rules });
}

/** The checked data, with the run options that every inner fit is given. */
export function datasetOf(training: Training, y: Labels, run: RunOptions | undefined): Dataset {
  const { view, target, featureNames, metadata } = training;
  const groups = run?.groups && Array.from(run.groups);
  const inner = { ...runOptionsOf(training), groups, featureNames: featureNames ?? undefined, metadata };
  return { view, y: Array.from(y), classes: numbersOf(target) ? [] : target.classes, run: inner };
}

/** Refuses a `positive` that is none of the classes. */
export function requirePositive(positive: Label | undefined, classes: readonly Label[]): void {
  if (positive === undefined || classes.includes(positive)) return;
  const advice =
    classes.length === 0
      ? "but y holds numbers. Leave it out"
      : `which no row has. Name a class, such as ${show(classes[0])}`;
  const message = `positive is ${show(positive)}, ${advice}.`;
  throw new EvofeatError("INVALID_OPTION", message, { option: "positive" });
}

/** The mean score alone, which is all that a permutation or an inner search needs. */
export async function meanScore<L extends Label>(
  estimator: Estimator,
  scoring: Scoring<L>,
  context: FitContext,
): Promise<number> {
  const wanted = { keepModel: false, labelsOnly: readsLabelsOnly(scoring.metric) };
  return sum((await fitSplits(estimator, scoring, wanted, context)).scores) / scoring.splits.length;
}

export async function fitSplits<L extends Label>(
  estimator: Estimator,
  { dataset, splits, metric, priors, positive: named }: Scoring<L>,
  wanted: Pick<FoldInput, "keepModel" | "labelsOnly">,
  context: FitContext,
): Promise<{ outputs: FoldOutput[]; folds: SplitResult<L>[]; scores: number[] }> {
  // Balanced accuracy counts the classes alike, and so is highest at equal priors.
  const asked = priors ?? (metric === "balancedAccuracy" ? "equal" : undefined);
  const inputs = splits.map((split) => ({ estimator, dataset, split, priors: asked, ...wanted }));
  const outputs = await context.map(foldTask, inputs, "fold");
  const positive = named ?? (rarerOfTwo(dataset.y, dataset.classes) as L | undefined);
  const folds = outputs.map(({ predictions, probabilities, intervals, choices }, at) => ({
    ...splits[at],
    truth: splits[at].test.map((row) => dataset.y[row] as L),
    predictions: predictions as L[],
    probabilities: probabilities && toMatrix(probabilities),
    positive,
    intervals,
    choices,
  }));
  return { outputs, folds, scores: scoreSplits(metric, folds, dataset.classes as L[]) };
}
