// What a saved model says of new rows, for the command and the playground alike.

import { indicesWhere, range } from "../data/dense.js";
import { counted, show } from "../data/errors.js";
import type { Label, Priors, Regressor } from "../data/interfaces.js";
import { encodeLabels } from "../data/labels.js";
import { toView } from "../data/to-view.js";
import { baselineOf } from "../evaluation/baseline.js";
import { type NumberAnswers, summarizeErrors } from "../evaluation/error-summary.js";
import { type Answers, pool } from "../evaluation/pooled.js";
import type { Dataset } from "../io/dataset.js";
import { describeEmpty, knownLabels, knownNumbers } from "../io/model-input.js";
import { listed } from "../io/table/names.js";
import type { LoadedModel } from "../load-model.js";
import { emptyRows } from "../models/profile/profile.js";
import { classesOf } from "../scoring/label-metrics.js";
import { isOfNumbers, type MetricName } from "../scoring/metric.js";
import { ratesOf } from "./describe-method.js";
import type { Rates } from "./findings.js";
import { scoreText } from "./score-words.js";
import { rounded } from "./subject.js";
import type { Cells } from "./tables.js";
import { errorCells, rateCells, withInterval } from "./tables.js";

export type Cell = Label | undefined;

export interface AnswerOptions {
  readonly reject?: number;
  readonly priors?: Priors;
  readonly coverage?: number;
  /** Which probabilities to give: every class's, or the predicted one's. */
  readonly probabilities?: "all" | "own";
}

export interface NewAnswers {
  /** A header, and a line for each row. */
  readonly table: Cell[][];

  readonly rejected: number;
  readonly warnings: readonly string[];
  /** Null unless the rows have their true answers. */
  readonly score: {
    readonly sentences: readonly string[];
    readonly cells: Cells;
    readonly rates: readonly Rates[];
  } | null;
}

/** The heading of a column of ids, marked where another column has it already. */
export function freeHeading(heading: string, taken: readonly Cell[]): string {
  return taken.includes(heading) ? `${heading} (id)` : heading;
}

/** A table of a dataset's rows: first their ids under their own heading, and last any other columns that name them. */
export function withIds(
  { X, ids, idHeading = "id", otherIds = [] }: Dataset,
  header: readonly Cell[],
  cells: (row: number) => Cell[],
): Cell[][] {
  const lines = Array.from(range(X.rows), (row) => [
    ...(ids ? [ids[row]] : []),
    ...cells(row),
    ...otherIds.map((other) => other.cells[row]),
  ]);
  return [
    [
      ...(ids ? [freeHeading(idHeading, header)] : []),
      ...header,
      ...otherIds.map(({ heading }) => freeHeading(heading, header)),
    ],
    ...lines,
  ];
}

export function answerRows(
  model: LoadedModel,
  dataset: Dataset,
  { reject, priors, coverage, probabilities: wanted }: AnswerOptions,
): NewAnswers {
  const { X, ids } = dataset;
  const predictions: (Label | null)[] = model.predict(X, { reject, ...(priors && !model.intervals && { priors }) });
  const empty = emptyRows(toView(X, { missing: true }), model.requiredIndex);
  const isEmpty = new Set(empty);
  const truth = model.intervals ? knownNumbers(dataset) : knownLabels(dataset, model.classes);
  const intervals = model.intervals && (model as object as Regressor).predictInterval(X, { coverage });
  const probabilities = wanted && !intervals ? model.predictProba(X, { priors }) : undefined;
  const header = [
    "prediction",
    ...(intervals
      ? ["low", "high"]
      : wanted === "all"
        ? model.classes.map((label) => `p(${label})`)
        : wanted
          ? ["probability"]
          : []),
    ...(truth ? [intervals ? "target" : "label"] : []),
  ];
  const beside = (row: number, answer: Label | null): Cell[] => {
    if (intervals) return answer === null ? ["", ""] : [intervals[row].low, intervals[row].high];
    if (wanted === "own") return [answer === null ? "" : probabilities?.get(row, model.classes.indexOf(answer))];
    return probabilities?.getRow(row).map((probability) => (isEmpty.has(row) ? "" : probability)) ?? [];
  };
  const scored = indicesWhere(
    X.rows,
    (row) => truth?.[row] !== undefined && !isEmpty.has(row) && !(intervals && predictions[row] === null),
  );
  const at = <Value>(values: readonly (Value | undefined)[]): Value[] =>
    Array.from(scored, (row) => values[row] as Value);
  const strange = intervals ? [] : [...new Set(at(truth ?? []))].filter((label) => !model.classes.includes(label));
  const groupOf = dataset.groups && scored.length > 0 ? encodeLabels(at(dataset.groups)).classOf : null;
  return {
    table: withIds(dataset, header, (row) => [
      predictions[row] ?? "",
      ...beside(row, predictions[row]),
      ...(truth ? [truth[row]] : []),
    ]),
    rejected: predictions.filter((answer) => answer === null).length - empty.length,
    warnings: [
      ...model.warningsFor(X),
      ...describeEmpty(empty, ids),
      ...(strange.length > 0
        ? [`The model has no class ${listed(strange)}, so the rows labelled so count as wrong.`]
        : []),
    ],
    score:
      !truth || scored.length === 0
        ? null
        : intervals
          ? scoreNumbers(
              {
                truth: at(truth),
                predictions: at(predictions) as Label[],
                intervals: coverage === undefined ? at(intervals) : null,
              },
              groupOf,
            )
          : scoreClasses(at(truth), at(predictions), groupOf),
  };
}

/** A label that is no class may be of another type than the classes are, so all are compared as text. A null is wrong. */
function scoreClasses(
  labels: readonly Label[],
  answers: readonly (Label | null)[],
  groupOf: Int32Array | null,
): NewAnswers["score"] {
  const [truth, predictions] = [
    labels.map(String),
    answers.map((label) => (label === null ? label : String(label))) as string[],
  ];
  const classes = classesOf(truth, predictions) as string[];
  const placeOf = new Map(classes.map((label, place) => [label, place]));
  const tested = truth.map((label, row) => ({
    row,
    actual: placeOf.get(label) as number,
    predicted: placeOf.get(predictions[row]) ?? -1,
  }));
  const rates = ratesOf(tested, { classes, classOf: Int32Array.from(tested, ({ actual }) => actual) });
  return {
    sentences: scoreSentences("accuracy", "Accuracy", { truth, predictions, classes }, groupOf),
    cells: rateCells(rates, classes),
    rates,
  };
}

function scoreNumbers(answers: NumberAnswers, groupOf: Int32Array | null): NewAnswers["score"] {
  const tested = { truth: [...answers.truth], predictions: [...answers.predictions], classes: [] };
  return {
    sentences: scoreSentences("rmse", "RMSE", tested, groupOf),
    cells: errorCells(summarizeErrors([answers])),
    rates: [],
  };
}

function scoreSentences(
  metric: MetricName,
  name: string,
  given: Pick<Answers, "truth" | "predictions" | "classes">,
  groupOf: Int32Array | null,
): string[] {
  const answers = { ...given, probabilities: null, rows: [...given.truth.keys()], crossValidated: false };
  const { label, score } = baselineOf(metric, answers);
  const answer = isOfNumbers(metric) ? `the mean, ${rounded(label as number)}` : `the commonest class, ${show(label)}`;
  return [
    `${name} on ${counted(given.truth.length, "labelled row")}, with its 95% interval: ${withInterval(metric, pool(metric, answers, groupOf))}.`,
    `The baseline, always answering ${answer}, scores ${scoreText(metric, score)}.`,
  ];
}
