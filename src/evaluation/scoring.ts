import type { Matrix } from "ml-matrix";
import { EvofeatError, show } from "../core/errors.js";
import type { Split } from "../core/folds.js";
import type { Label } from "../core/interfaces.js";
import { callable, either, oneOf, type Rule } from "../core/options.js";
import { accuracy, balancedAccuracy } from "./label-metrics.js";
import { averagePrecision, rocAuc } from "./ranking-metrics.js";

const OF_LABELS = { accuracy, balancedAccuracy };
const OF_RANKINGS = { averagePrecision, rocAuc };

/** A metric's name, or a function that scores one split's test rows. Higher is better. */
export type Metric<L extends Label = Label> =
  | keyof typeof OF_LABELS
  | keyof typeof OF_RANKINGS
  | ((truth: L[], predictions: L[], more: { probabilities: Matrix | null; classes: readonly L[] }) => number);

export const metricRule: Rule = either(oneOf(...Object.keys(OF_LABELS), ...Object.keys(OF_RANKINGS)), callable);

/** What a model made of some test rows. */
export interface Tested<L extends Label = Label> {
  readonly truth: L[];
  readonly predictions: L[];
  /** One column for each class of the whole data, or null where the model has no `predictProba`. */
  readonly probabilities: Matrix | null;
}

/** Refuses, before anything is fitted, splits on which the metric has no value. */
export function requireScorable<L extends Label>(metric: Metric<L>, splits: readonly Split[], y: readonly L[]): void {
  if (typeof metric === "function" || !(metric in OF_RANKINGS)) return;
  const index = splits.findIndex(({ test }) => test.every((row) => y[row] === y[test[0]]));
  if (index < 0) return;
  throw new EvofeatError(
    "INVALID_OPTION",
    `Split ${index + 1} tests one class only, ${show(y[splits[index].test[0]])}, and ${metric} needs two. Use fewer folds, or accuracy.`,
  );
}

export function scoreOf<L extends Label>(metric: Metric<L>, tested: Tested<L>, classes: readonly L[]): number {
  const { truth, predictions, probabilities } = tested;
  if (typeof metric === "function") {
    const score = metric(truth, predictions, { probabilities, classes });
    if (Number.isFinite(score)) return score;
    throw new EvofeatError("INVALID_OPTION", `The metric gave ${show(score)}. It must give a finite number.`);
  }
  if (metric === "accuracy" || metric === "balancedAccuracy") return OF_LABELS[metric](truth, predictions);
  if (probabilities !== null) return OF_RANKINGS[metric](truth, probabilities, { classes });
  throw new EvofeatError(
    "INVALID_OPTION",
    `The metric ${metric} needs probabilities, and the model has no predictProba. Add one, or use accuracy.`,
  );
}
