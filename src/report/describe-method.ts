import type { Compared } from "../evaluation/compare.js";
import { averagePrecision, precisionRecallCurve } from "../evaluation/ranking-metrics.js";
import { rowPicture, type Size } from "./pictures.js";
import type { Confusion, Curve, MethodReport } from "./report.js";
import { readable, rounded, type Subject } from "./subject.js";

const RECALL_STEPS = 50;
const MOST_MISTAKES = 18;

/** One test of one row. `score` is the method's belief in a class. */
interface Answer {
  readonly row: number;
  readonly actual: number;
  readonly predicted: number;
  score(index: number): number;
}

/** What a method's held-out answers show. */
export function describeMethod(method: Compared, subject: Subject): MethodReport {
  const { name, scores, mean, deviation, pValue, rows, predictions, probabilities } = method;
  const indexOf = new Map(subject.classes.map((label, index) => [label, index]));
  const columnOf = new Map(method.classes.map((label, column) => [label, column]));
  const columns = subject.classes.map((label) => columnOf.get(label) as number);
  const answers = rows.map((row, at): Answer => {
    const predicted = indexOf.get(predictions[at]) as number;
    const score = (index: number): number => probabilities?.get(at, columns[index]) ?? Number(index === predicted);
    return { row, actual: subject.classOf[row], predicted, score };
  });
  return {
    name: readable(name),
    scores,
    mean,
    deviation,
    pValue,
    confusion: countConfusions(answers, subject.classes.length),
    curves: [...new Set(answers.map(({ actual }) => actual))].sort((a, b) => a - b).map((of) => curveOf(of, answers)),
    mistakes: subject.imageSize && findMistakes(answers, subject, subject.imageSize),
  };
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

/** The precision at which each recall is first reached: the steps whose area is the average precision. */
function curveOf(actual: number, answers: readonly Answer[]): Curve {
  const truth = answers.map((answer) => answer.actual === actual);
  if (!truth.includes(false)) return { actual, precision: [1, 1], averagePrecision: 1 };
  const scores = answers.map(({ score }) => score(actual));
  const { precision, recall } = precisionRecallCurve(truth, scores, { positive: true });
  let at = recall.findLastIndex((reached) => reached > 0);
  const sampled = Array.from({ length: RECALL_STEPS + 1 }, (_, step) => {
    while (recall[at] < step / RECALL_STEPS) at--;
    return rounded(precision[at]);
  });
  return { actual, precision: sampled, averagePrecision: averagePrecision(truth, scores, { positive: true }) };
}

function findMistakes(answers: readonly Answer[], subject: Subject, size: Size): MethodReport["mistakes"] {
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
