import { counted, show } from "../data/errors.js";
import type { Label, Labels } from "../data/interfaces.js";
import { encodeLabels } from "../data/labels.js";
import { type Baseline, baselineOf } from "../evaluation/baseline.js";
import { classificationReport } from "../evaluation/classification-report.js";
import { type Pooled, pool } from "../evaluation/pooled.js";
import { classesOf } from "../scoring/label-metrics.js";
import { formatTable } from "./output.js";

const MOST_CLASSES_SHOWN = 12;
const WORST_CLASSES_SHOWN = 5;

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** Such as "93.1% (81.2 to 97.7)". */
export function withInterval({ score, low, high }: Pooled): string {
  return `${percent(score)} (${(100 * low).toFixed(1)} to ${(100 * high).toFixed(1)})`;
}

/** A p-value or a q-value. */
export function formatP(p: number): string {
  return p < 0.001 ? "<0.001" : p.toFixed(3);
}

export function baselineLine({ label, score }: Baseline): string {
  return `The baseline, always answering the commonest class, ${show(label)}, scores ${percent(score)}.`;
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
  const classes = classesOf(truth, predictions);
  const answers = {
    truth: Array.from(truth),
    predictions: Array.from(predictions) as Label[],
    probabilities: null,
    classes,
    rows: Array.from(truth, (_, row) => row),
    crossValidated: false,
  };
  const pooled = pool("accuracy", answers, groups === undefined ? null : encodeLabels(groups).classOf);
  return [
    `Accuracy on ${counted(truth.length, "labelled row")}, with its 95% interval: ${withInterval(pooled)}.`,
    baselineLine(baselineOf("accuracy", answers)),
    ...classLines(truth, predictions),
  ];
}

/** A table whose cells may hold a file's text, which must not steer the terminal. */
export function tableLines(rows: readonly (readonly string[])[]): string[] {
  return formatTable(rows.map((row) => row.map(printable))).split("\n");
}

export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}
