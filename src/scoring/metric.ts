import type { Matrix } from "ml-matrix";
import { argmax, sum } from "../data/dense.js";
import { EvofeatError, show } from "../data/errors.js";
import { targetKindOf } from "../data/estimator.js";
import type { Estimator, Label } from "../data/interfaces.js";
import { compareLabels, type Split } from "../data/labels.js";
import { callable, either, oneOf, type Rule } from "../data/options.js";
import { accuracy, balancedAccuracy, recallByClass } from "./label-metrics.js";
import { mae, r2, rmse } from "./number-metrics.js";
import { averagePrecision, rocAuc } from "./ranking-metrics.js";

const OF_LABELS = { accuracy, balancedAccuracy };
const OF_RANKINGS = { averagePrecision, rocAuc };

const OF_NUMBERS = { rmse, mae, r2 };

export type NumberMetricName = keyof typeof OF_NUMBERS;
export type MetricName = keyof typeof OF_LABELS | keyof typeof OF_RANKINGS | NumberMetricName;

/** A metric's name, or a function that scores some test rows. Higher is better, but for "rmse" and "mae". */
export type Metric<L extends Label = Label> =
  | MetricName
  | ((truth: L[], predictions: L[], more: { probabilities: Matrix | null; classes: readonly L[] }) => number);

export const metricRule: Rule = either(
  oneOf(...Object.keys(OF_LABELS), ...Object.keys(OF_RANKINGS), ...Object.keys(OF_NUMBERS)),
  callable,
);

/** What a model made of some test rows. */
export interface Tested<L extends Label = Label> {
  /** The true labels or numbers. */
  readonly truth: L[];
  /** The answers for them. */
  readonly predictions: L[];
  /** One column for each class of the whole data, or null where the model has no `predictProba`. */
  readonly probabilities: Matrix | null;
  /** The class that a ranking metric scores. Absent where it takes the mean over more than two. */
  readonly positive?: L;
}

export function isOfNumbers(metric: unknown): metric is NumberMetricName {
  return typeof metric === "string" && metric in OF_NUMBERS;
}

/** 1 where a higher score is better, and −1 where a lower one is. */
export function directionOf(metric: unknown): 1 | -1 {
  return metric === "rmse" || metric === "mae" ? -1 : 1;
}

/** Where the best score is. The first wins a tie. */
export function bestOf(metric: unknown, scores: readonly number[]): number {
  return argmax(scores.map((score) => directionOf(metric) * score));
}

/** The metric for what these estimators predict, which a named one must suit. `nameOf` names an estimator by its place. */
export function metricFor<L extends Label>(
  named: Metric<L> | undefined,
  estimators: readonly Estimator[],
  nameOf: (at: number) => string,
): { metric: Metric<L>; isOfNumbers: boolean } {
  const kind = targetKindOf(estimators, nameOf) ?? (isOfNumbers(named) ? "numbers" : "classes");
  const metric = named ?? (kind === "numbers" ? "rmse" : "accuracy");
  if (typeof metric === "function" || isOfNumbers(metric) === (kind === "numbers"))
    return { metric, isOfNumbers: kind === "numbers" };
  const [other, advice] =
    kind === "numbers" ? ["classes", "rmse, mae or r2"] : ["numbers", "accuracy, or a regressor such as AutoRegressor"];
  throw new EvofeatError(
    "INVALID_OPTION",
    `The metric ${metric} scores ${other}, but the method predicts ${kind}. Use ${advice}.`,
    { option: "metric" },
  );
}

/** Whether the metric compares rows, and so has no value on test rows that all have one class or one number. */
export function needsVariety<L extends Label>(metric: Metric<L>): boolean {
  return metric === "r2" || (typeof metric === "string" && metric in OF_RANKINGS);
}

/** Whether the metric can do without probabilities. */
export function readsLabelsOnly<L extends Label>(metric: Metric<L>): boolean {
  return typeof metric === "string" && !(metric in OF_RANKINGS);
}

/** Refuses, before anything is fitted, splits on which the metric has no value. */
export function requireScorable<L extends Label>(metric: Metric<L>, splits: readonly Split[], y: readonly L[]): void {
  if (!needsVariety(metric)) return;
  const index = splits.findIndex(({ test }) => test.every((row) => y[row] === y[test[0]]));
  if (index < 0) return;
  const [unit, other] = metric === "r2" ? ["value", "rmse"] : ["class", "accuracy"];
  throw new EvofeatError(
    "INVALID_OPTION",
    `Split ${index + 1} tests one ${unit} only, ${show(y[splits[index].test[0]])}, and ${metric} needs two. Use fewer folds, or ${other}.`,
  );
}

/**
 * A score for each split. Balanced accuracy is a mean over all the classes, so where a split tests no row of a class,
 * the class counts with its mean recall in the splits that do. Leaving it out would reward a model that ignores it.
 */
export function scoreSplits<L extends Label>(
  metric: Metric<L>,
  splits: readonly Tested<L>[],
  classes: readonly L[],
): number[] {
  if (metric !== "balancedAccuracy") return splits.map((split) => scoreOf(metric, split, classes));
  return meanRecalls(splits, (recall, { mean }) => recall ?? mean);
}

/**
 * The splits' scores as a t-test needs them. A class that only some splits test makes the mean less certain than the
 * spread of `scoreSplits` suggests, so each such recall's distance from its mean counts for the splits that lack it too.
 * These are the jackknife's pseudo-values, to first order.
 */
export function scoresToTest<L extends Label>(
  metric: Metric<L>,
  splits: readonly Tested<L>[],
  scores: number[],
): number[] {
  if (metric !== "balancedAccuracy") return scores;
  return meanRecalls(splits, (recall, { mean, splits: testing }) =>
    recall === undefined ? mean : recall + (recall - mean) * (splits.length / testing - 1),
  );
}

/** For each split, the mean of `term` over the classes that any split tests. */
function meanRecalls<L extends Label>(
  splits: readonly Tested<L>[],
  term: (recall: number | undefined, overall: { mean: number; splits: number }) => number,
): number[] {
  const recalls = splits.map(({ truth, predictions }) => recallByClass(truth, predictions));
  const tested = [...new Set(recalls.flatMap((split) => [...split.keys()]))].sort(compareLabels);
  const overall = tested.map((label) => {
    const known = recalls.flatMap((split) => split.get(label) ?? []);
    return { mean: sum(known) / known.length, splits: known.length };
  });
  return recalls.map((split) => sum(tested.map((label, at) => term(split.get(label), overall[at]))) / tested.length);
}

export function scoreOf<L extends Label>(metric: Metric<L>, tested: Tested<L>, classes: readonly L[]): number {
  const { truth, predictions, probabilities, positive } = tested;
  if (typeof metric === "function") {
    const score = metric(truth, predictions, { probabilities, classes });
    if (Number.isFinite(score)) return score;
    throw new EvofeatError("INVALID_OPTION", `The metric gave ${show(score)}. It must give a finite number.`);
  }
  if (isOfNumbers(metric)) return OF_NUMBERS[metric](truth as number[], predictions as number[]);
  if (metric === "accuracy" || metric === "balancedAccuracy") return OF_LABELS[metric](truth, predictions);
  if (probabilities !== null) return OF_RANKINGS[metric](truth, probabilities, { classes, positive });
  throw new EvofeatError(
    "INVALID_OPTION",
    `The metric ${metric} needs probabilities, and the model has no predictProba. Add one, or use accuracy.`,
  );
}

/** Whether the score depends on which class is positive. Two classes have one area under the ROC curve. */
export function isOfOneClass(
  metric: MetricName,
  { positive, classes }: Pick<Tested, "positive"> & { readonly classes: readonly Label[] },
): boolean {
  return positive !== undefined && (metric === "averagePrecision" || (metric === "rocAuc" && classes.length > 2));
}
