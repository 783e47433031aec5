import type { Matrix } from "ml-matrix";
import type { FitContext } from "../data/context.js";
import { withCopiesGrouped } from "../data/copies.js";
import { type Dense, pickRows, range, stack, sum, toMatrix } from "../data/dense.js";
import { EvofeatError, show } from "../data/errors.js";
import { runRules } from "../data/fit.js";
import type { DataWithGaps, Estimator, Label, Labels, RunOptions } from "../data/interfaces.js";
import { countClasses, encodeLabels, pick, type Split } from "../data/labels.js";
import { checkOptions, estimator as estimatorRule, flag, oneOf, type Rules } from "../data/options.js";
import { reweigh } from "../heads/priors.js";
import { type Metric, metricFor, metricRule, requireScorable, type Tested } from "../scoring/metric.js";
import { labelRule } from "../scoring/ranking-metrics.js";
import {
  beginScoring,
  datasetOf,
  type FoldOutput,
  fitSplits,
  requirePositive,
  type Scoring,
  type SplitResult,
} from "../scoring/score-split.js";
import { defaultSplits } from "../scoring/splits.js";
import { checkSplits } from "./check-splits.js";
import { type Pooled, pool } from "./pooled.js";
import { meanAndDeviation } from "./significance.js";

/** How to split and to score. The options of a fit are passed on to each one. */
export interface CrossValidateOptions<L extends Label = Label> extends RunOptions {
  /**
   * Default: five stratified folds that keep `groups` whole, and a row with its copies. There are fewer, down to two,
   * where the classes are too small.
   */
  splits?: readonly {
    /** The rows to learn from. */
    readonly train: ArrayLike<number>;
    /** The rows to score. */
    readonly test: ArrayLike<number>;
  }[];
  /** Default "accuracy", or "rmse" for a regressor. */
  metric?: Metric<L>;
  /** Those that the models answer under. Default: "equal" for balanced accuracy, and otherwise each model's usual ones. */
  priors?: "training" | "equal";
  /** The class that "averagePrecision" and "rocAuc" score. Default: the rarer of two, or the mean over more. */
  positive?: L;
  /** Keeps each split's model. Default false. */
  keepModels?: boolean;
}

/** `truth`, `predictions` and `probabilities` hold the test rows of all splits, in the order of `rows`. */
export interface CrossValidation<L extends Label = Label, Model = object> extends Tested<L> {
  /** One for each split. */
  readonly scores: number[];
  /** The mean of the scores. */
  readonly mean: number;
  /** The sample deviation of the scores. */
  readonly deviation: number;
  /** The metric over the test rows of all splits together, with its 95% interval. */
  readonly pooled: Pooled;
  /** Spent fitting and predicting, summed over the splits. */
  readonly milliseconds: number;
  /** None for a regressor. */
  readonly classes: readonly L[];
  /** The tested rows of X in rising order, each as often as it was tested. For k folds: every row, once. */
  readonly rows: number[];
  /** @internal `probabilities` under one prior for all splits, by which rows of different splits can be ranked together. */
  readonly ranking: Matrix | null;
  /** Each split's own rows and answers. */
  readonly folds: SplitResult<L>[];
  /** One for each split, under `keepModels`. */
  readonly models: Model[] | null;
  /** The distinct warnings of all the fits. */
  readonly warnings: string[];
}

/** The checked data, splits and options, which any number of estimators can then run on. */
export interface Evaluation<L extends Label> extends Scoring<L> {
  /** Each row's group as an index, or null where rows are independent. */
  readonly groupOf: Int32Array | null;
  readonly keepModels: boolean;
  readonly context: FitContext;
  readonly warnings: readonly string[];
}

export const crossValidateRules: Rules<CrossValidateOptions> = {
  splits: {
    expected: "a list of { train, test }, such as stratifiedFolds(y, { folds: 10 })",
    accepts: (value) => Array.isArray(value) && value.length > 0,
  },
  metric: metricRule,
  priors: oneOf("training", "equal"),
  positive: labelRule,
  keepModels: flag,
  ...runRules,
};

/**
 * Fits the estimator on each split's training rows alone, and scores it on that split's test rows. A split with a row
 * or a group on both sides is refused. A class that a split never trained on gets probability 0 there, with a warning.
 */
export async function crossValidate<L extends Label, Model extends object = object>(
  estimator: Estimator<Model>,
  X: DataWithGaps,
  y: Labels<L>,
  options?: CrossValidateOptions<L>,
): Promise<CrossValidation<L, Model>> {
  requireEstimator(estimator, "The first argument of crossValidate");
  const evaluation = await prepareEvaluation(
    { estimator },
    X,
    y,
    checkOptions("crossValidate", options, crossValidateRules),
  );
  return runEvaluation(estimator, evaluation, evaluation.context);
}

export function requireEstimator(value: unknown, place: string): void {
  if (estimatorRule.accepts(value)) return;
  throw new EvofeatError("INVALID_OPTION", `${place} is ${show(value)} with no fit. Use ${estimatorRule.expected}.`);
}

export async function prepareEvaluation<L extends Label>(
  estimators: Readonly<Record<string, Estimator>>,
  X: DataWithGaps,
  y: Labels<L>,
  { splits: given, metric: named, priors, positive, keepModels = false, ...run }: CrossValidateOptions<L>,
): Promise<Evaluation<L>> {
  const { metric, isOfNumbers } = metricFor(
    named,
    Object.values(estimators),
    (at) => `The method ${show(Object.keys(estimators)[at])}`,
  );
  const training = await beginScoring(X, y, run, isOfNumbers, { ungrouped: true });
  const { context, warnings } = training;
  const { groupOf: withCopies } = await context.run(withCopiesGrouped(training));
  const splits = checkSplits(given ?? defaultSplits(training.target, withCopies), training);
  const groupOf = withCopies && splits.every((split) => keepsWhole(split, withCopies)) ? withCopies : training.groupOf;
  const dataset = datasetOf(training, y, run);
  requirePositive(positive, dataset.classes);
  requireScorable(metric, splits, dataset.y as L[]);
  return { dataset, splits, metric, priors, positive, groupOf, keepModels, context, warnings };
}

function keepsWhole({ train, test }: Split, groupOf: Int32Array): boolean {
  const trained = new Set(pick(groupOf, train));
  return test.every((row) => !trained.has(groupOf[row]));
}

export async function runEvaluation<L extends Label, Model extends object>(
  estimator: Estimator<Model>,
  evaluation: Evaluation<L>,
  context: FitContext,
): Promise<CrossValidation<L, Model>> {
  const { dataset, splits, metric, groupOf, keepModels, warnings } = evaluation;
  const { outputs, folds, scores } = await fitSplits(
    estimator,
    evaluation,
    { keepModel: keepModels, labelsOnly: false },
    context,
  );
  const [y, classes] = [dataset.y as L[], dataset.classes as L[]];

  const tested = splits.flatMap(({ test }) => test);
  const order = Array.from(range(tested.length)).sort((a, b) => tested[a] - tested[b]);
  const rows = order.map((at) => tested[at]);
  const predictions = folds.flatMap((fold) => fold.predictions);
  const parts = outputs.map(({ probabilities }) => probabilities);
  const answers = {
    truth: rows.map((row) => y[row]),
    predictions: order.map((at) => predictions[at]),
    probabilities: parts.includes(null) ? null : toMatrix(pickRows(stack(parts as Dense[]), order)),
    positive: folds[0].positive,
  };
  const ranking = answers.probabilities && toMatrix(pickRows(stack(underOnePrior(outputs, evaluation)), order));
  const trained = new Set(splits.flatMap(({ train }) => train));
  const crossValidated = rows.some((row) => trained.has(row));
  let pooled: Pooled | undefined;
  return {
    scores,
    ...meanAndDeviation(scores),
    // Worked out when first read, since the bootstrap calls a caller's own metric hundreds of times.
    get pooled(): Pooled {
      pooled ??= pool(
        metric,
        {
          ...answers,
          probabilities: typeof metric === "string" ? ranking : answers.probabilities,
          classes,
          rows,
          crossValidated,
        },
        groupOf,
      );
      return pooled;
    },
    milliseconds: sum(outputs.map(({ milliseconds }) => milliseconds)),
    classes,
    rows,
    ...answers,
    ranking,
    folds,
    models: keepModels ? outputs.map(({ model }) => model as Model) : null,
    warnings: [...new Set([...warnings, ...outputs.flatMap((output) => output.warnings)])],
  };
}

/**
 * Each split's probabilities under the mean of the splits' training shares. A split that tests more of a class trained
 * on less of it, so under their own shares its rows would rank too low: under leave-one-out, every one of them.
 */
function underOnePrior<L extends Label>(outputs: readonly FoldOutput[], { dataset, splits }: Evaluation<L>): Dense[] {
  const { classOf, counts } = encodeLabels(dataset.y);
  const trained = splits.map(({ train }) => Float64Array.from(countClasses(pick(classOf, train), counts.length)));
  const totals = Float64Array.from(counts, (_, own) => sum(trained.map((split) => split[own])) / splits.length);
  return outputs.map(({ probabilities, followsShares }, at) => {
    const factors = trained[at].map((rows, own) => totals[own] / (rows || 1));
    return reweigh(probabilities as Dense, followsShares && factors.some((factor) => factor !== 1) ? factors : null);
  });
}
