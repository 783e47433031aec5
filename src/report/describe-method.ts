import type { ImageSize } from "../data/interfaces.js";
import { countClasses, pick } from "../data/labels.js";
import { classificationReport } from "../evaluation/classification-report.js";
import type { Compared } from "../evaluation/compare.js";
import { balancedAccuracy } from "../scoring/label-metrics.js";
import { curvesOf } from "./curves.js";
import { describeErrors } from "./describe-regressor.js";
import { rowPicture } from "./pictures.js";
import type { Confusion, MethodReport, Rates } from "./report.js";
import { readable, type Subject } from "./subject.js";

const MOST_MISTAKES = 18;

/** One test of one row. `score` is the method's belief in a class. */
interface Answer {
  readonly row: number;
  readonly actual: number;
  readonly predicted: number;
  score(index: number): number;
  /** The same under one prior for all splits. */
  rank(index: number): number;
}

/** What a method's held-out answers show. */
export function describeMethod(method: Compared, subject: Subject): Omit<MethodReport, "permutation" | "side"> {
  const { name, scores, pooled, pValue, rows, truth, predictions, probabilities, ranking } = method;
  const common = { name: readable(name), scores, pooled, pValue };
  if (subject.targets) {
    return {
      ...common,
      errors: describeErrors(method, subject),
      balancedAccuracy: null,
      confusion: [],
      rates: [],
      curves: [],
      mistakes: null,
    };
  }
  const indexOf = new Map(subject.classes.map((label, index) => [label, index]));
  const columnOf = new Map(method.classes.map((label, column) => [label, column]));
  const columns = subject.classes.map((label) => columnOf.get(label) as number);
  const answers = rows.map((row, at): Answer => {
    const predicted = indexOf.get(predictions[at]) as number;
    const score = (index: number): number => probabilities?.get(at, columns[index]) ?? Number(index === predicted);
    const rank = (index: number): number => ranking?.get(at, columns[index]) ?? score(index);
    return { row, actual: subject.classOf[row], predicted, score, rank };
  });
  const rates = ratesOf(answers, subject);
  return {
    ...common,
    errors: null,
    balancedAccuracy: balancedAccuracy(truth, predictions),
    confusion: countConfusions(answers, subject.classes.length),
    rates,
    curves: classesToDraw(rates, subject).map((of) => ({
      actual: of,
      ...curvesOf(
        answers.map(({ actual }) => actual === of),
        answers.map(({ rank }) => rank(of)),
      ),
    })),
    mistakes: subject.imageSize && findMistakes(answers, subject, subject.imageSize),
  };
}

function ratesOf(answers: readonly Answer[], { classes, classOf }: Subject): Rates[] {
  const predictions = answers.map(({ predicted }) => predicted);
  const given = new Set(predictions);
  const rows = countClasses(pick(classOf, [...new Set(answers.map(({ row }) => row))]), classes.length);
  return classificationReport(
    answers.map(({ actual }) => actual),
    predictions,
  )
    .filter(({ support }) => support > 0)
    .map(({ label, support, sensitivity, specificity, precision }) => ({
      actual: label,
      rows: rows[label],
      answers: support,
      found: Math.round(sensitivity * support),
      sensitivity,
      specificity: support < answers.length ? specificity : null,
      precision: given.has(label) ? precision : null,
    }));
}

/** A curve needs rows on both sides. Of two classes, the commoner one's precision is high whatever the method does. */
function classesToDraw(rates: readonly Rates[], { counts }: Subject): number[] {
  if (rates.length < 2) return [];
  return counts.length === 2 ? [counts[0] < counts[1] ? 0 : 1] : rates.map(({ actual }) => actual);
}

function countConfusions(answers: readonly Answer[], classCount: number): Confusion[] {
  const counts = new Map<number, number>();
  for (const { actual, predicted } of answers) {
    const cell = actual * classCount + predicted;
    counts.set(cell, (counts.get(cell) ?? 0) + 1);
  }
  return [...counts]
    .sort(([a], [b]) => a - b)
    .map(([cell, count]) => ({ actual: Math.floor(cell / classCount), predicted: cell % classCount, count }));
}

function findMistakes(answers: readonly Answer[], subject: Subject, size: ImageSize): MethodReport["mistakes"] {
  const wrong = answers
    .filter(({ actual, predicted }) => actual !== predicted)
    .sort((a, b) => a.score(a.predicted) - b.score(b.predicted));
  // An image that several splits got wrong appears once, with the surest of those answers.
  const distinct = [...new Map(wrong.map((answer) => [answer.row, answer])).values()].sort(
    (a, b) => b.score(b.predicted) - a.score(a.predicted),
  );
  const shown = distinct.slice(0, MOST_MISTAKES).map(({ row, actual, predicted }) => ({
    name: subject.rowName(row),
    actual,
    predicted,
    picture: rowPicture(subject.view.getRow(row), size),
  }));
  return { total: distinct.length, shown };
}
