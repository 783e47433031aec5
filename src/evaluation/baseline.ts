import { Matrix } from "ml-matrix";
import { argmax, sum } from "../data/dense.js";
import { show } from "../data/errors.js";
import type { Label } from "../data/interfaces.js";
import { encodeTruth } from "../scoring/label-metrics.js";
import { directionOf, isOfNumbers, type MetricName, scoreOf, type Tested } from "../scoring/metric.js";
import type { Answers, Pooled } from "./pooled.js";

const MOST_CLASSES_NAMED = 5;

/** What always giving one answer scores. */
export interface Baseline<L extends Label = Label> {
  readonly label: L;
  readonly score: number;
}

/** The score of answering the commonest class of the tested rows, or their mean number, whatever the row holds. */
export function baselineOf<L extends Label>(
  metric: MetricName,
  { truth, classes, positive }: Pick<Tested<L>, "truth" | "positive"> & { readonly classes: readonly L[] },
): Baseline<L> {
  const tested = encodeTruth(truth);
  const label = isOfNumbers(metric)
    ? ((sum(truth as number[]) / truth.length) as L)
    : tested.classes[argmax(tested.counts)];
  const probabilities = Matrix.zeros(truth.length, classes.length);
  const score = scoreOf(metric, { truth, predictions: truth.map(() => label), probabilities, positive }, classes);
  return { label, score };
}

/** 1 where the whole interval is better than the baseline's score, −1 where it is all worse, and otherwise 0. */
export function sideOfBaseline(metric: MetricName, { low, high }: Pooled, baseline: number): number {
  return directionOf(metric) * (Number(low > baseline) - Number(high < baseline));
}

/** The tested classes that were never given as an answer. */
export function neverPredicted<L extends Label>({
  truth,
  predictions,
  classes,
}: Omit<Answers<L>, "rows" | "probabilities" | "crossValidated">): L[] {
  if (classes.length === 0) return [];
  const given = new Set(predictions);
  return encodeTruth(truth).classes.filter((label) => !given.has(label));
}

/** A sentence on the classes that a method never answers, which a high accuracy can hide. Null where there are none. */
export function neverPredictedNote(name: string, tested: Parameters<typeof neverPredicted>[0]): string | null {
  const missed = neverPredicted(tested);
  if (missed.length === 0) return null;
  const named = missed.slice(0, MOST_CLASSES_NAMED).map(show).join(", ");
  const more = missed.length > MOST_CLASSES_NAMED ? ` and ${missed.length - MOST_CLASSES_NAMED} more` : "";
  const [noun, pronoun] = missed.length > 1 ? ["classes", "their"] : ["class", "its"];
  return `${name} never predicts the ${noun} ${named}${more}, so it finds none of ${pronoun} rows.`;
}
