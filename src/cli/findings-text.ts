import { sum } from "../data/dense.js";
import { counted, show } from "../data/errors.js";
import { baselineOf, sideOfBaseline } from "../evaluation/baseline.js";
import type { Compared } from "../evaluation/compare.js";
import { inRankOrder } from "../evaluation/compare.js";
import { summarizeChoices } from "../evaluation/describe-choice.js";
import { scoreText } from "../evaluation/score-words.js";
import { directionOf, isOfOneClass, type MetricName } from "../scoring/metric.js";
import { type Findings, pooledRocAuc, spreads } from "./findings.js";
import { keyColumnLines } from "./key-columns.js";
import { baselineLine, classLines, errorLines, formatP, printable, tableLines, withInterval } from "./score-text.js";

/** A split that tests fewer rows or groups scores little but 0 or 100%, and the deviation of such scores misleads. */
const LEAST_UNITS_FOR_DEVIATION = 3;

/** The methods, best first; how they were scored; and the best one's classes and columns. */
export function findingsText(findings: Findings): string {
  const { comparison, keyColumns } = findings;
  const ranked = inRankOrder(comparison, findings.metric);
  const [best] = ranked;
  const repeated = best.rows.length > new Set(best.rows).size ? ", counting a row each time that it was tested" : "";
  const auc = findings.metric === "rocAuc" ? null : pooledRocAuc(best, findings);
  const paragraphs = [
    methodTable(ranked, findings),
    legend(best, findings),
    ranked.flatMap(({ name, folds }) =>
      summarizeChoices(folds.map(({ choices }) => choices)).map((sentence) => `${name}: ${sentence}`),
    ),
    [
      ...(findings.dataset.numbers
        ? [`${best.name}, over all held-out rows${repeated}:`, ...errorLines(best.folds)]
        : [`${best.name}, by class${repeated}:`, ...classLines(best.truth, best.predictions)]),
      ...(auc ? [`Pooled ROC AUC: ${withInterval("rocAuc", auc)}.`] : []),
    ],
    keyColumns ? keyColumnLines(keyColumns) : [],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join("\n"))
    .join("\n\n");
}

function methodTable(ranked: readonly Compared[], findings: Findings): string[] {
  const { metric, splits, permutations } = findings;
  const isCompared = ranked.some(({ pValue }) => pValue !== null);
  const isPermuted = Object.keys(permutations).length > 0;
  const withDeviation = showsDeviation(findings);
  const rows = ranked.map((method) => [
    method.name,
    ...Object.entries(spreads(method, metric)).map(([name, { mean, deviation }]) => {
      const [text, spread] = [mean, deviation].map((value) => scoreText(name as MetricName, value));
      return text + (withDeviation ? ` ± ${spread.replace("%", "").padStart(4)}` : "");
    }),
    ...(isCompared ? [method.pValue === null ? "best" : formatP(method.pValue)] : []),
    withInterval(metric, method.pooled),
    ...(isPermuted ? [formatP(permutations[method.name].pValue)] : []),
    `${(method.milliseconds / splits.length / 1000).toFixed(2)} s`,
  ]);
  const header = [
    "method",
    ...Object.keys(spreads(ranked[0], metric)).map(inWords),
    ...(isCompared ? ["p"] : []),
    "pooled (95% interval)",
    ...(isPermuted ? ["permutation p"] : []),
    "a split",
  ];
  return tableLines([header, ...rows]);
}

function legend(best: Compared, findings: Findings): string[] {
  const { design, metric, comparison, permutations } = findings;
  const baseline = baselineOf(metric, best);
  const lines = [describeSplits(findings)];
  if (findings.splits.length > 1) lines.push(`Pooled is the ${inWords(metric)} of all those rows together.`);
  if (isOfOneClass(metric, best)) {
    lines.push(`The ${inWords(metric)} is that of the class ${show(best.positive)}. --positive names another.`);
  }
  lines.push(baselineLine(metric, baseline));
  if (sideOfBaseline(metric, best.pooled, baseline.score) <= 0) {
    lines.push(
      `The interval of ${best.name} is not wholly ${directionOf(metric) > 0 ? "above" : "below"} that, so it may be no better than the baseline.`,
    );
    if (metric === "accuracy" && baseline.score > 1.5 / best.classes.length) {
      lines.push("The classes differ much in size: --metric balanced-accuracy counts them alike.");
    }
  }
  if (comparison.methods.some(({ pValue }) => pValue !== null)) {
    lines.push("A p above 0.05 means that the gap to the best method may be chance.");
  }
  const shuffles = permutations[best.name]?.permuted.length;
  if (shuffles !== undefined) {
    const least = formatP(1 / (shuffles + 1));
    lines.push(
      `Permutation p is how often shuffled labels score as well. With ${counted(shuffles, "shuffle")}, its least is ${least}.`,
    );
  }
  if (findings.leaks.length > 0)
    lines.push(
      `These scores may be too ${directionOf(metric) > 0 ? "high" : "good"}: see the warnings on leaks, given before the fits.`,
    );
  if (design.kind === "cohort" && comparison.methods.length > 1) {
    lines.push(
      "Choosing a method by this cohort makes its score optimistic. Choose without --test, then test that one.",
    );
  }
  return lines;
}

function describeSplits(findings: Findings): string {
  const { design, splits, dataset } = findings;
  if (design.kind === "cohort") {
    const [{ train, test }] = splits;
    return `Fitted on ${counted(train.length, "row")}, and tested on the ${counted(test.length, "row")} of ${design.name}.`;
  }
  if (splits.length === 1) return "On the held-out rows of one split.";
  const grouped = dataset.groups ? `, which keep each of ${counted(new Set(dataset.groups).size, "group")} whole` : "";
  return `Mean${showsDeviation(findings) ? " ± deviation" : ""} on the held-out rows of ${splits.length} splits${grouped}.`;
}

function showsDeviation({ splits, dataset: { groups } }: Findings): boolean {
  const units = splits.map(({ test }) => new Set(test.map((row) => groups?.[row] ?? row)).size);
  return splits.length > 1 && sum(units) >= LEAST_UNITS_FOR_DEVIATION * splits.length;
}

/** "rocAuc" as "roc auc". */
function inWords(metric: string): string {
  return metric.replace(/[A-Z]/, " $&").toLowerCase();
}
