import type { Estimator } from "../data/interfaces.js";
import { encodeLabels } from "../data/labels.js";
import type { Compared, Comparison } from "../evaluation/compare.js";
import type { PermutationTest } from "../evaluation/permutation-test.js";
import { type Pooled, pool } from "../evaluation/pooled.js";
import { meanAndDeviation } from "../evaluation/significance.js";
import type { MetricName } from "../scoring/metric.js";
import { isOfNumbers, scoreSplits } from "../scoring/metric.js";
import type { KeyColumns } from "./key-columns.js";
import type { Study } from "./study.js";

/** All that `evaluate` found, which it prints as text or as JSON. */
export interface Findings extends Study {
  readonly estimators: Readonly<Record<string, Estimator>>;
  readonly metric: MetricName;
  readonly seed: number;
  /** The column that gave the groups. */
  readonly groupSource: string | undefined;
  readonly comparison: Comparison;
  /** By method. Empty unless they were asked for. */
  readonly permutations: Readonly<Record<string, PermutationTest>>;
  /** By method: the fits' own, and those on its answers. */
  readonly warnings: Readonly<Record<string, readonly string[]>>;
  /** Of the best method. Null for pictures. */
  readonly keyColumns: KeyColumns | null;
}

/** With two classes, the area under the ROC curve of all the held-out rows, whatever the metric. */
export function pooledRocAuc(method: Compared, { dataset: { groups }, design }: Study): Pooled | null {
  if (method.classes.length !== 2 || new Set(method.truth).size !== 2 || method.probabilities === null) return null;
  const answers = {
    ...method,
    probabilities: method.ranking,
    crossValidated: design.kind !== "cohort" && method.folds.length > 1,
  };
  return pool("rocAuc", answers, groups ? encodeLabels(groups).classOf : null);
}

export interface Spread {
  readonly mean: number;
  readonly deviation: number;
  readonly scores: readonly number[];
}

/** The chosen metric over the splits, and accuracy or the RMSE whichever that is. */
export function spreads({ mean, deviation, scores, folds }: Compared, metric: MetricName): Record<string, Spread> {
  const usual = isOfNumbers(metric) ? "rmse" : "accuracy";
  const own = scoreSplits(usual, folds, []);
  return { [metric]: { mean, deviation, scores }, [usual]: { ...meanAndDeviation(own), scores: own } };
}
