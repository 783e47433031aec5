import { countClasses, encodeLabels, pick } from "../data/labels.js";
import { classificationReport } from "../evaluation/classification-report.js";
import type { Compared } from "../evaluation/compare.js";
import { type Pooled, pool } from "../evaluation/pooled.js";
import { meanAndDeviation } from "../evaluation/significance.js";
import { balancedAccuracy } from "../scoring/label-metrics.js";
import { type MetricName, scoreSplits } from "../scoring/metric.js";
import { describeErrors } from "./describe-regressor.js";
import { curvesOf } from "./figures/curves.js";
import type { Album } from "./figures/pictures.js";
import type { Confusion, MethodFindings, Rates } from "./findings.js";
import { MOST_MISTAKES } from "./format.js";
import { readable, type Subject } from "./subject.js";

const MOST_PAIRS = 300;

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
export function describeMethod(
  method: Compared,
  subject: Subject,
  metric: MetricName,
  album: Album | null,
): Omit<MethodFindings, "permutation" | "side" | "isFirst" | "warnings"> {
  const { name, mean, deviation, scores, folds, pooled, pValue, rows, truth, predictions, probabilities, ranking } =
    method;
  const usual = subject.targets ? "rmse" : "accuracy";
  const own = scoreSplits(usual, folds, []);
  const spreads = { [metric]: { mean, deviation, scores }, [usual]: { ...meanAndDeviation(own), scores: own } };
  const rocAuc = metric === "rocAuc" && method.classes.length === 2 ? pooled : pooledRocAuc(method, subject);
  const common = {
    name: readable(name),
    spreads,
    pooled,
    pValue,
    rocAuc,
    seconds: Math.round(method.milliseconds) / 1000,
  };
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
    mistakes: album && findMistakes(answers, album),
  };
}

function pooledRocAuc(method: Compared, { groups }: Subject): Pooled | null {
  if (method.classes.length !== 2 || new Set(method.truth).size !== 2 || method.probabilities === null) return null;
  return pool(
    "rocAuc",
    { ...method, probabilities: method.ranking, crossValidated: method.folds.length > 1 },
    groups && encodeLabels(groups).classOf,
  );
}

/** Each tested class against the rest. A prediction of −1 is no class. */
export function ratesOf(
  answers: readonly Pick<Answer, "row" | "actual" | "predicted">[],
  { classes, classOf }: Pick<Subject, "classes" | "classOf">,
): Rates[] {
  const predictions = answers.map(({ predicted }) => predicted);
  const given = new Set(predictions);
  const rows = countClasses(pick(classOf, [...new Set(answers.map(({ row }) => row))]), classes.length);
  return classificationReport(
    answers.map(({ actual }) => actual),
    predictions,
  )
    .filter(({ support }) => support > 0)
    .map(({ label, support, sensitivity, specificity, precision, f1 }) => ({
      actual: label,
      rows: rows[label],
      answers: support,
      found: Math.round(sensitivity * support),
      sensitivity,
      specificity: support < answers.length ? specificity : null,
      precision: given.has(label) ? precision : null,
      f1,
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

function findMistakes(answers: readonly Answer[], album: Album): MethodFindings["mistakes"] {
  const wrong = answers
    .filter(({ actual, predicted }) => actual !== predicted)
    .sort((a, b) => a.score(a.predicted) - b.score(b.predicted));
  // An image that several splits got wrong appears once, with the surest of those answers.
  const distinct = [...new Map(wrong.map((answer) => [answer.row, answer])).values()].sort(
    (a, b) => b.score(b.predicted) - a.score(a.predicted),
  );
  const surestOfPair = new Map(wrong.map((answer) => [`${answer.actual} ${answer.predicted}`, answer]));
  const chosen = new Set([...distinct.slice(0, MOST_MISTAKES), ...[...surestOfPair.values()].slice(0, MOST_PAIRS)]);
  const shown = [...chosen].map(({ row, actual, predicted }) => ({ actual, predicted, picture: album.placeOf(row) }));
  return { total: distinct.length, shown };
}
