// Findings as the cells of tables, for the terminal and the pages alike. The pages bundle this, so it imports no code that fits.

import type { ErrorSummary } from "../evaluation/error-summary.js";
import type { Pooled } from "../evaluation/pooled.js";
import type { MetricName } from "../scoring/metric.js";
import type { Findings, MethodFindings, RankedColumn, Ranking, Rates } from "./findings.js";
import { quantity, SIGNIFICANCE, whole } from "./format.js";
import { errorFigures, measurement, percent, scoreText } from "./score-words.js";

/** A header, and then the rows. */
export type Cells = string[][];

/** Columns whose first item is false are left out. */
function tableOf<Row>(
  rows: readonly Row[],
  columns: readonly (readonly [isShown: unknown, title: string, cell: (row: Row) => string])[],
): Cells {
  const shown = columns.filter(([isShown]) => isShown);
  return [shown.map(([, title]) => title), ...rows.map((row) => shown.map(([, , cell]) => cell(row)))];
}

/** A p-value or a q-value. */
function formatP(p: number): string {
  return p < 0.001 ? "<0.001" : p.toFixed(3);
}

/** Such as "93.1% (81.2 to 97.7)". */
export function withInterval(metric: MetricName, { score, low, high }: Pooled): string {
  const [from, to] = [low, high].map((end) => scoreText(metric, end).replace("%", ""));
  return `${scoreText(metric, score)} (${from} to ${to})`;
}

/** The methods, best first. */
export function scoreCells(findings: Findings): Cells {
  const { methods, metric, metricName, unbalanced, showsDeviation, splits } = findings;
  const isTied = methods.filter(({ isFirst }) => isFirst).length > 1;
  const overSplits = ({ spreads }: MethodFindings): string => {
    const { mean = 0, deviation = 0 } = spreads[metricName] ?? {};
    return `${scoreText(metricName, mean)} ± ${scoreText(metricName, deviation).replace("%", "")}`;
  };
  return tableOf(methods, [
    [true, "Method", ({ name }) => name],
    [true, `${metric} (95% interval)`, ({ pooled }) => withInterval(metricName, pooled)],
    [showsDeviation, "By split", overSplits],
    [
      methods.length > 1 && (splits > 1 || isTied),
      "p",
      ({ isFirst, pValue }) => (isFirst ? (isTied ? "tied" : "first") : pValue === null ? "" : formatP(pValue)),
    ],
    [unbalanced, "Balanced accuracy", ({ balancedAccuracy }) => percent(Number(balancedAccuracy))],
    [
      metricName !== "rocAuc" && methods[0].rocAuc,
      "ROC AUC",
      ({ rocAuc }) => (rocAuc ? withInterval("rocAuc", rocAuc) : ""),
    ],
    [methods[0].permutation, "Permutation p", ({ permutation }) => formatP(Number(permutation?.pValue))],
  ]);
}

/** What the columns of that table mean. */
export function scoreCaption({ methods, showsDeviation, splits }: Findings): string[] {
  const shuffles = methods[0].permutation?.count;
  return [
    ...(splits > 1
      ? [
          `Methods are ranked by their score over all held-out rows together.${showsDeviation ? " “By split” is the mean ± deviation of the splits' own scores." : ""}`,
        ]
      : []),
    ...(methods.some(({ pValue, isFirst }) => pValue !== null && !isFirst)
      ? [`A p above ${SIGNIFICANCE} means that the gap to the first method may be chance.`]
      : []),
    ...(shuffles
      ? [
          `Permutation p is how often shuffled labels score as well. With ${quantity(shuffles, "shuffle")}, its least is ${formatP(1 / (shuffles + 1))}.`,
        ]
      : []),
  ];
}

export function rateCells(rates: readonly Rates[], classes: readonly string[]): Cells {
  const rate = (share: number | null): string => (share === null ? "-" : percent(share));
  return tableOf(rates, [
    [true, "Class", ({ actual }) => classes[actual]],
    [true, "Found", ({ found, answers }) => `${whole(found)} of ${whole(answers)}`],
    [true, "Sensitivity", ({ sensitivity }) => rate(sensitivity)],
    [true, "Specificity", ({ specificity }) => rate(specificity)],
    [true, "Precision", ({ precision }) => rate(precision)],
    [true, "F1", ({ f1 }) => rate(f1)],
  ]);
}

export function rankingCells({ columns, stability }: Pick<Ranking, "columns" | "stability">): Cells {
  const [{ alone: first }] = columns;
  const isOfClasses = first !== null && "auc" in first;
  const isZero = ({ alone }: RankedColumn): boolean => alone?.flags.includes("nearly always zero") === true;
  return tableOf(columns, [
    [true, "Column", ({ name }) => name],
    [true, "Weight", ({ weight }) => measurement(weight)],
    [isOfClasses, "Highest in", ({ alone }) => (alone && "auc" in alone ? String(alone.highest) : "")],
    [
      first,
      isOfClasses ? "AUC" : "r",
      ({ alone }) => (alone ? ("auc" in alone ? alone.auc : alone.correlation).toFixed(2) : ""),
    ],
    [first, "q", ({ alone }) => formatP(Number(alone?.q))],
    [stability, "Stability", ({ times }) => `${times} of ${stability?.splits}`],
    [columns.some(isZero), "Note", (column) => (isZero(column) ? "nearly always zero" : "")],
  ]);
}

export function errorCells(errors: ErrorSummary): Cells {
  const figures = errorFigures(errors);
  return [figures.map(([name]) => name), figures.map(([, text]) => text)];
}
