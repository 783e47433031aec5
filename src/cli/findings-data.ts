// Findings as programs read them: JSON and CSV.
import type { Label } from "../data/interfaces.js";
import { type Cell, freeHeading } from "../findings/answers.js";
import type { Evidence, Ranking, WholeFindings } from "../findings/findings.js";

const COLUMNS_IN_JSON = 10;

/** Programs read this shape, so it may only grow. */
export function findingsJson(
  { record, methods, splits, leaks, notes, metricName, rankings: [ranking] }: WholeFindings,
  showsColumns: boolean,
): object {
  const { data, design, groups, seed, positive, baseline } = record;
  const nameAt = (place: number): string | undefined => record.methods.find((method) => method.place === place)?.name;
  return {
    data,
    splits,
    design: { ...design, testRows: record.methods[0].splits.map(({ test }) => test) },
    groups,
    seed,
    leaks,
    notes,
    metric: metricName,
    positive,
    baseline,
    best: nameAt(0),
    tied: methods.flatMap(({ isFirst }, place) => (isFirst && place > 0 ? nameAt(place) : [])),
    methods: record.methods.map(
      ({ name, place, estimator, permutationTest, classificationReport, neverPredicted, splits: own }) => {
        const { spreads, pooled, rocAuc, pValue, errors, seconds, warnings } = methods[place];
        return {
          name,
          estimator,
          ...spreads,
          pooled,
          pooledRocAuc: rocAuc,
          pValue,
          permutationTest,
          ...(errors
            ? { errors: { ...errors, points: undefined, worst: undefined } }
            : { classificationReport, neverPredicted }),
          choices: own.map(({ choices }) => choices),
          seconds,
          warnings,
        };
      },
    ),
    keyColumns: ranking && showsColumns ? rankingJson(ranking, record.allColumns) : null,
  };
}

function rankingJson(
  { method, isExact, isPanel, preparation, bands, columns }: Ranking,
  all: WholeFindings["record"]["allColumns"],
): object {
  const top = isPanel ? (all ?? columns) : columns.slice(0, COLUMNS_IN_JSON);
  return {
    method,
    by: isExact ? "importance" : "explain",
    after: preparation,
    ...(bands.length > 0 && { bands }),
    top: top.map(({ column, name, weight, alone }) => ({ column, name, weight, ...alone })),
  };
}

export function* predictionRows({ record: { data, idHeading, methods }, target }: WholeFindings): Generator<Cell[]> {
  const header = [
    target ? "target" : "label",
    "prediction",
    ...(target ? ["low", "high"] : []),
    ...data.classes.map((label) => `p(${label})`),
  ];

  yield ["method", "split", freeHeading(idHeading ?? "row", ["method", "split", ...header]), ...header];
  for (const { name, splits } of methods) {
    for (const [split, { test, truth, predictions, probabilities, intervals }] of splits.entries()) {
      for (const [at, row] of test.entries()) {
        yield [
          name,
          split + 1,
          data.ids?.[row] ?? row + 1,
          truth[at],
          predictions[at],
          ...(intervals ? [intervals[at].low, intervals[at].high] : []),
          ...(probabilities?.[at] ?? []),
        ];
      }
    }
  }
}

export function* rankingRows({ record: { allColumns, trainedClasses } }: WholeFindings): Generator<Cell[]> {
  const header = evidenceHeader(trainedClasses);
  yield ["rank", "column", "index", "weight", ...header];
  for (const [at, { name, column, weight, alone }] of (allColumns ?? []).entries())
    yield [at + 1, name, column, weight, ...evidenceCells(alone, header)];
}

/** For the columns of a table with these classes. One of numbers has none. */
export function evidenceHeader(classes: readonly Label[]): string[] {
  return classes.length === 0
    ? ["correlation", "p", "q", "flags"]
    : ["highest", ...classes.map((label) => `mean(${label})`), "f", "p", "q", "auc", "flags", "auc of"];
}

export function evidenceCells(found: Evidence | null, header: readonly string[]): Cell[] {
  if (found === null) return header.map(() => undefined);
  if ("correlation" in found) return [found.correlation, found.p, found.q, found.flags.join("; ")];
  return [found.highest, ...found.means, found.f, found.p, found.q, found.auc, found.flags.join("; "), found.aucOf];
}
