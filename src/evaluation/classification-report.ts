import type { Label, Labels } from "../data/interfaces.js";
import { classesOf } from "../scoring/label-metrics.js";

/** One class against the rest. A rate whose denominator is 0 is given as 0. */
export interface ClassReport<L extends Label = Label> {
  /** The class. */
  readonly label: L;
  /** The rows that truly are of this class. */
  readonly support: number;
  /** The share of those that were found; also called recall. */
  readonly sensitivity: number;
  /** The share of the other rows that were not taken for this class. */
  readonly specificity: number;
  /** The share of the rows taken for this class that are of it; also called positive predictive value. */
  readonly precision: number;
  /** The harmonic mean of sensitivity and precision. */
  readonly f1: number;
}

/** The rates of each class that is true or predicted, in sorted order. A `null` prediction is a miss. */
export function classificationReport<L extends Label>(
  truth: Labels<L>,
  predictions: ArrayLike<L | null>,
): ClassReport<L>[] {
  const classes = classesOf(truth, predictions);
  const indexOf = new Map(classes.map((label, index) => [label, index]));
  const tallies = classes.map(() => ({ support: 0, predicted: 0, hits: 0 }));
  for (let row = 0; row < truth.length; row++) {
    const prediction = predictions[row];
    const actual = tallies[indexOf.get(truth[row]) as number];
    actual.support++;
    if (prediction === truth[row]) actual.hits++;
    if (prediction !== null) tallies[indexOf.get(prediction) as number].predicted++;
  }
  return tallies.map(({ support, predicted, hits }, at) => {
    const others = truth.length - support;
    return {
      label: classes[at],
      support,
      sensitivity: share(hits, support),
      specificity: share(others - (predicted - hits), others),
      precision: share(hits, predicted),
      f1: share(2 * hits, support + predicted),
    };
  });
}

function share(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
