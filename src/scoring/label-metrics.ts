import { Matrix } from "ml-matrix";
import { isList, sum } from "../data/dense.js";
import { EvofeatError, show } from "../data/errors.js";
import type { Label, Labels } from "../data/interfaces.js";
import { compareLabels, type Encoded, encodeLabels } from "../data/labels.js";
import { requireSameLength } from "./splits.js";

const MOST_CLASSES = 10_000;

/** A confusion matrix. */
export interface Confusion<L extends Label | null = Label> {
  /** Every label that is true or predicted, sorted. Where some rows were rejected, `null` comes last. */
  readonly classes: L[];
  /** One row for each true class, one column for each predicted class. */
  readonly counts: Matrix;
}

/** The share of rows predicted rightly. A `null` prediction, a rejected row, is wrong. */
export function accuracy<L extends Label>(truth: Labels<L>, predictions: ArrayLike<L | null>): number {
  return sum(hitsByClass(checkPredictions(truth, predictions), predictions)) / truth.length;
}

/** The mean, over the classes in `truth`, of the share of their rows predicted rightly. */
export function balancedAccuracy<L extends Label>(truth: Labels<L>, predictions: ArrayLike<L | null>): number {
  const recalls = recallByClass(truth, predictions);
  return sum([...recalls.values()]) / recalls.size;
}

/** For each class in `truth`, the share of its rows predicted rightly. */
export function recallByClass<L extends Label>(truth: Labels<L>, predictions: ArrayLike<L | null>): Map<L, number> {
  const encoded = checkPredictions(truth, predictions);
  const hits = hitsByClass(encoded, predictions);
  return new Map(encoded.classes.map((label, at) => [label, hits[at] / encoded.counts[at]]));
}

/** How often each class was taken for each other. Rejected rows are counted in a last column, that of `null`. */
export function confusionMatrix<L extends Label>(truth: Labels<L>, predictions: Labels<L>): Confusion<L>;
export function confusionMatrix<L extends Label>(
  truth: Labels<L>,
  predictions: ArrayLike<L | null>,
): Confusion<L | null>;
export function confusionMatrix<L extends Label>(
  truth: Labels<L>,
  predictions: ArrayLike<L | null>,
): Confusion<L | null> {
  const classes: (L | null)[] = classesOf(truth, predictions);
  if (Array.from(predictions).includes(null)) classes.push(null);
  if (classes.length > MOST_CLASSES) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `There are ${classes.length} different labels, and a confusion matrix holds ${MOST_CLASSES}. Pass classes, not scores or ids.`,
    );
  }
  const indexOf = new Map(classes.map((label, index) => [label, index]));
  const counts = new Matrix(classes.length, classes.length);
  for (let row = 0; row < truth.length; row++) {
    const [i, j] = [indexOf.get(truth[row]) as number, indexOf.get(predictions[row]) as number];
    counts.set(i, j, counts.get(i, j) + 1);
  }
  return { classes, counts };
}

/** Every label that is true or predicted, sorted. */
export function classesOf<L extends Label>(truth: Labels<L>, predictions: ArrayLike<L | null>): L[] {
  const actual = checkPredictions(truth, predictions).classes;
  const answered = Array.from(predictions).filter((label) => label !== null);
  const predicted = encodeLabels(answered, undefined, "predictions").classes;
  return [...new Set([...actual, ...predicted])].sort(compareLabels);
}

export function encodeTruth<L extends Label>(truth: Labels<L>): Encoded<L> {
  const encoded = encodeLabels(truth, undefined, "truth");
  if (truth.length === 0) throw new EvofeatError("INVALID_LABELS", "truth is empty. Pass at least one label.");
  return encoded;
}

export function checkPredictions<L extends Label>(truth: Labels<L>, predictions: ArrayLike<L | null>): Encoded<L> {
  const encoded = encodeTruth(truth);
  if (!isList(predictions)) {
    throw new EvofeatError("INVALID_LABELS", `predictions is ${show(predictions)}. Pass an array of labels.`);
  }
  requireSameLength("predictions", predictions.length, "truth", truth.length);
  for (let row = 0; row < truth.length; row++) {
    const label = predictions[row];
    // "1" never equals 1, so a mix of types would quietly score zero.
    if (label !== null && (typeof label !== typeof truth[0] || Number.isNaN(label))) {
      throw new EvofeatError(
        "INVALID_LABELS",
        `predictions has ${show(label)} at row ${row}, but truth holds ${typeof truth[0]}s. Use one type for both.`,
      );
    }
  }
  return encoded;
}

function hitsByClass({ classes, classOf }: Encoded, predictions: ArrayLike<Label | null>): Float64Array {
  const hits = new Float64Array(classes.length);
  for (const [row, index] of classOf.entries()) if (predictions[row] === classes[index]) hits[index]++;
  return hits;
}
