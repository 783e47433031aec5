import { counted } from "../core/errors.js";
import type { Compared, Comparison } from "../evaluation/compare.js";
import { accuracy } from "../evaluation/label-metrics.js";
import type { Metric } from "../evaluation/scoring.js";
import { meanAndDeviation } from "../evaluation/significance.js";
import type { Dataset } from "../io/dataset.js";
import { type Cell, formatTable } from "./output.js";

export type MetricName = Extract<Metric, string>;

interface Spread {
  readonly mean: number;
  readonly deviation: number;
  readonly scores: readonly number[];
}

/** The library's metrics, by the command's names. */
export const METRICS: Readonly<Record<string, MetricName>> = {
  accuracy: "accuracy",
  "balanced-accuracy": "balancedAccuracy",
  "average-precision": "averagePrecision",
  "roc-auc": "rocAuc",
};

export function resultsJson({ X, labelSource }: Dataset, { best, methods }: Comparison, metric: MetricName): object {
  return {
    data: { rows: X.rows, columns: X.columns, classes: methods[0].classes, labelSource },
    splits: methods[0].folds.length,
    metric,
    best,
    methods: methods.map((method) => ({
      name: method.name,
      ...spreads(method, metric),
      pValue: method.pValue,
      seconds: Math.round(method.milliseconds) / 1000,
      warnings: method.warnings,
    })),
  };
}

/** The best method first. */
export function resultsTable({ methods }: Comparison, metric: MetricName): string {
  const splits = methods[0].folds.length;
  const tested = methods.some(({ pValue }) => pValue !== null);
  const percent = (value: number): string => (100 * value).toFixed(1);
  const rows = methods
    .toSorted((a, b) => b.mean - a.mean)
    .map((method) => [
      method.name,
      ...Object.values(spreads(method, metric)).map(
        ({ mean, deviation }) => `${percent(mean)}%${splits > 1 ? ` ± ${percent(deviation).padStart(4)}` : ""}`,
      ),
      ...(tested ? [formatP(method.pValue)] : []),
      `${(method.milliseconds / splits / 1000).toFixed(2)} s`,
    ]);
  const scores = Object.keys(spreads(methods[0], metric)).map((name) => name.replace(/[A-Z]/, " $&").toLowerCase());
  return [
    formatTable([["method", ...scores, ...(tested ? ["p"] : []), "a split"], ...rows]),
    "",
    splits > 1
      ? `Mean ± deviation on the held-out rows of ${counted(splits, "split")}.`
      : "On the held-out rows of one split.",
    ...(tested ? ["A p above 0.05 means that the gap to the best method may be chance."] : []),
  ].join("\n");
}

export function* predictionRows({ ids }: Dataset, { methods }: Comparison): Generator<Cell[]> {
  yield ["method", "split", ids ? "id" : "row", "label", "prediction"];
  for (const { name, folds } of methods) {
    for (const [split, { test, truth, predictions }] of folds.entries()) {
      for (const [at, row] of test.entries())
        yield [name, split + 1, ids?.[row] ?? row + 1, truth[at], predictions[at]];
    }
  }
}

/** The chosen metric, and accuracy whichever that is. */
function spreads({ mean, deviation, scores, folds }: Compared, metric: MetricName): Record<string, Spread> {
  const accuracies = folds.map(({ truth, predictions }) => accuracy(truth, predictions));
  return { [metric]: { mean, deviation, scores }, accuracy: { ...meanAndDeviation(accuracies), scores: accuracies } };
}

function formatP(pValue: number | null): string {
  return pValue === null ? "best" : pValue < 0.001 ? "<0.001" : pValue.toFixed(3);
}
