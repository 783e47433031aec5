import { baselineOf, neverPredicted } from "../evaluation/baseline.js";
import { classificationReport } from "../evaluation/classification-report.js";
import type { Comparison } from "../evaluation/compare.js";
import { summarizeErrors } from "../evaluation/error-summary.js";
import type { Dataset } from "../io/dataset.js";
import { isOfOneClass } from "../scoring/metric.js";
import { type Findings, pooledRocAuc, spreads } from "./findings.js";
import { keyColumnsJson } from "./key-columns.js";
import type { Cell } from "./output.js";

/** docs/command.md describes this shape. Programs read it, so it may only grow. */
export function findingsJson(findings: Findings): object {
  const { dataset, splits, design, metric, comparison, keyColumns } = findings;
  const { X, labelSource, groups, ids, missing, notes } = dataset;
  const { best, methods } = comparison;
  return {
    data: { rows: X.rows, columns: X.columns, classes: methods[0].classes, labelSource, missing, notes, ids },
    splits: splits.length,
    design: { ...design, testRows: splits.map(({ test }) => test) },
    groups: groups ? { column: findings.groupSource, count: new Set(groups).size, ofRow: groups } : null,
    seed: findings.seed,
    leaks: findings.leaks,
    metric,
    positive: isOfOneClass(metric, methods[0]) ? methods[0].positive : null,
    baseline: baselineOf(metric, methods[0]),
    best,
    methods: methods.map((method) => ({
      name: method.name,
      estimator: findings.estimators[method.name],
      ...spreads(method, metric),
      pooled: method.pooled,
      pooledRocAuc: pooledRocAuc(method, findings),
      pValue: method.pValue,
      permutationTest: findings.permutations[method.name] ?? null,
      ...(dataset.numbers
        ? { errors: summarizeErrors(method.folds) }
        : {
            classificationReport: classificationReport(method.truth, method.predictions),
            neverPredicted: neverPredicted(method),
          }),
      choices: method.folds.map(({ choices }) => choices),
      seconds: Math.round(method.milliseconds) / 1000,
      warnings: findings.warnings[method.name],
    })),
    keyColumns: keyColumns && keyColumnsJson(keyColumns),
  };
}

export function* predictionRows({ ids, numbers }: Dataset, { methods }: Comparison): Generator<Cell[]> {
  yield [
    "method",
    "split",
    ids ? "id" : "row",
    numbers ? "target" : "label",
    "prediction",
    ...(numbers ? ["low", "high"] : []),
    ...methods[0].classes.map((label) => `p(${label})`),
  ];
  for (const { name, folds } of methods) {
    for (const [split, { test, truth, predictions, probabilities, intervals }] of folds.entries()) {
      for (const [at, row] of test.entries()) {
        yield [
          name,
          split + 1,
          ids?.[row] ?? row + 1,
          truth[at],
          predictions[at],
          ...(intervals ? [intervals[at].low, intervals[at].high] : []),
          ...(probabilities?.getRow(at) ?? []),
        ];
      }
    }
  }
}
