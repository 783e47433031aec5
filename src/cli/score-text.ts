import { counted, show } from "../data/errors.js";
import type { Label, Labels } from "../data/interfaces.js";
import { encodeLabels } from "../data/labels.js";
import { type Baseline, baselineOf } from "../evaluation/baseline.js";
import { classificationReport } from "../evaluation/classification-report.js";
import { type NumberAnswers, summarizeErrors } from "../evaluation/error-summary.js";
import { type Answers, type Pooled, pool } from "../evaluation/pooled.js";
import { errorFigures, percent, scoreText } from "../evaluation/score-words.js";
import { classesOf } from "../scoring/label-metrics.js";
import { isOfNumbers, type MetricName } from "../scoring/metric.js";
import { formatTable } from "./output.js";

const MOST_CLASSES_SHOWN = 12;
const WORST_CLASSES_SHOWN = 5;

/** Such as "93.1% (81.2 to 97.7)". */
export function withInterval(metric: MetricName, { score, low, high }: Pooled): string {
  const [from, to] = [low, high].map((end) => scoreText(metric, end).replace("%", ""));
  return `${scoreText(metric, score)} (${from} to ${to})`;
}

/** A p-value or a q-value. */
export function formatP(p: number): string {
  return p < 0.001 ? "<0.001" : p.toFixed(3);
}

export function baselineLine(metric: MetricName, { label, score }: Baseline): string {
  const answer = isOfNumbers(metric)
    ? `the mean, ${Number((label as number).toPrecision(5))}`
    : `the commonest class, ${show(label)}`;
  return `The baseline, always answering ${answer}, scores ${scoreText(metric, score)}.`;
}

/** A table of the figures of some predictions. */
export function errorLines(splits: readonly NumberAnswers[]): string[] {
  const figures = errorFigures(summarizeErrors(splits));
  return tableLines([figures.map(([name]) => name), figures.map(([, text]) => text)]);
}

/** A table of each class's rates. Of many classes, it shows those that are found least often. */
export function classLines(truth: Labels, predictions: ArrayLike<Label | null>): string[] {
  const all = classificationReport(truth, predictions).filter(({ support }) => support > 0);
  const isCut = all.length > MOST_CLASSES_SHOWN;
  if (isCut && all.every(({ sensitivity }) => sensitivity === 1))
    return [`Every row of all ${all.length} classes is right.`];
  const shown = isCut
    ? all.toSorted((a, b) => a.sensitivity - b.sensitivity || a.f1 - b.f1).slice(0, WORST_CLASSES_SHOWN)
    : all;
  const given = new Set(Array.from(predictions));
  const rows = shown.map(({ label, support, sensitivity, specificity, precision, f1 }) => [
    String(label),
    String(support),
    percent(sensitivity),
    support < truth.length ? percent(specificity) : "-",
    given.has(label) ? percent(precision) : "-",
    percent(f1),
  ]);
  return [
    ...tableLines([["class", "tested", "sensitivity", "specificity", "precision", "F1"], ...rows]),
    ...(isCut ? [`These are the ${WORST_CLASSES_SHOWN} least often found of ${all.length} classes.`] : []),
  ];
}

/** How a saved model did on labelled rows that it was not fitted on. A `null` prediction is wrong. */
export function scoreLines(truth: Labels, predictions: ArrayLike<Label | null>, groups?: Labels): string[] {
  const answers = {
    truth: Array.from(truth),
    predictions: Array.from(predictions) as Label[],
    classes: classesOf(truth, predictions),
  };
  return [...pooledLines("accuracy", "Accuracy", answers, groups), ...classLines(truth, predictions)];
}

/** The same for a regressor, on the rows that have both a prediction and a measurement. */
export function numberScoreLines(given: NumberAnswers, groups?: Labels): string[] {
  const answers = { truth: [...given.truth], predictions: [...given.predictions], classes: [] };
  return [...pooledLines("rmse", "RMSE", answers, groups), ...errorLines([given])];
}

function pooledLines(
  metric: MetricName,
  name: string,
  given: Pick<Answers, "truth" | "predictions" | "classes">,
  groups: Labels | undefined,
): string[] {
  const answers = { ...given, probabilities: null, rows: [...given.truth.keys()], crossValidated: false };
  const pooled = pool(metric, answers, groups === undefined ? null : encodeLabels(groups).classOf);
  return [
    `${name} on ${counted(given.truth.length, "labelled row")}, with its 95% interval: ${withInterval(metric, pooled)}.`,
    baselineLine(metric, baselineOf(metric, answers)),
  ];
}

/** A table whose cells may hold a file's text, which must not steer the terminal. */
export function tableLines(rows: readonly (readonly string[])[]): string[] {
  return formatTable(rows.map((row) => row.map(printable))).split("\n");
}

export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}
