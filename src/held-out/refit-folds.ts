// Columns that were weighted by all the labels make even noise look separable to leave-one-out, by about √(d / N)
// deviations. Honest scores come from folds that learn the weights again, as well as the whitening.

import { keptColumns } from "../columns/column-map.js";
import { readsLabels, type Weighted } from "../columns/weighting.js";
import { type Dense, range, stack, zeros } from "../data/dense.js";
import type { Training } from "../data/fit.js";
import { countClasses, pick } from "../data/labels.js";
import { Random } from "../data/random.js";
import type { Steps } from "../data/steps.js";
import type { View } from "../data/view.js";
import { evenSample } from "../heads/calibrate.js";
import { type Calibrated, genuineRows, rejectionFrom, toWholeClasses } from "../heads/head.js";
import type { Distance } from "../kernels/prototypes/distances.js";
import { coordinates } from "../linalg/rows.js";
import type { Labelled } from "../ridge/embedding.js";
import { makeFolds } from "./folds.js";
import { calibrateOn, heldOutDistances, type OutOfFold } from "./out-of-fold.js";

const FOLDS = 5;
const MOST_ROWS = 600;
/** Where folds are costly, they are refitted only until this many rows were held out… */
const ENOUGH_ROWS = 40;
/** …and they have cost this many multiplications, counted as those of a Gram matrix. */
const ENOUGH_WORK = 1e8;

/** One fold: the rows to learn from, and those to judge. */
export interface Fold {
  readonly train: Labelled;
  readonly test: View;
  /** The test rows' places among those that were dealt, and their classes. */
  readonly rows: Int32Array;
  readonly classOf: Int32Array;
}

/** What one fold's model makes of its test rows x and its prototypes u. */
export interface FoldProducts {
  /** x·u: test rows × classes. */
  readonly products: Dense;
  /** u·v: classes × classes. */
  readonly among: Dense;
}

/** The scores of rows that no part of their model saw, fold after fold. */
export interface Refitted {
  /** Their places among the rows that were dealt. */
  readonly rows: Int32Array;
  readonly classOf: Int32Array;
  readonly outOfFold: OutOfFold;
  readonly folds: readonly FoldProducts[];
}

/** Whether leave-one-out under these weights is too optimistically biased to calibrate by. */
export function isBiased({ kind, columns }: Weighted, rows: number): boolean {
  return readsLabels(kind) && columns.kept.length > rows / 4;
}

/**
 * Stratified folds, in the `kept` columns, of the training rows `among` or an even sample of them. There are none
 * where no row can be held out.
 */
export function dealFolds(training: Training, among: Int32Array, kept: Int32Array, seed: number): Fold[] {
  const classCount = training.counts.length;
  const places = evenSample(pick(training.classOf, among), classCount, MOST_ROWS);
  const rows = pick(among, places);
  const view = keptColumns(training.view, kept).selectRows(rows);
  const classOf = pick(training.classOf, rows);
  const groupOf = training.groupOf && pick(training.groupOf, rows);
  const work = view.rows * view.columns * Math.min(view.rows, view.columns);
  // A small class's offset needs all the rows that it has.
  const needsAll = training.counts.some((count) => count * classCount * 1.5 < training.view.rows);
  const folds: Fold[] = [];
  let held = 0;
  for (const split of makeFolds(classOf, classCount, groupOf, FOLDS, new Random(seed, "temperature folds"))) {
    const labels = pick(classOf, split.train);
    const counts = countClasses(labels, classCount);
    const test = split.test.filter((row) => counts[classOf[row]] > 0);
    if (test.length === 0) continue;
    folds.push({
      train: { view: view.selectRows(split.train), classOf: labels, counts },
      test: view.selectRows(test),
      classOf: pick(classOf, test),
      rows: pick(places, test),
    });
    held += test.length;
    if (!needsAll && held >= ENOUGH_ROWS && folds.length * work >= ENOUGH_WORK) break;
  }
  return folds;
}

/** The products of a fold's test rows and prototypes, both given in its model's features. */
export function* foldProducts(rows: Dense, prototypes: Dense): Steps<FoldProducts> {
  return { products: yield* coordinates(rows, prototypes), among: yield* coordinates(prototypes, prototypes) };
}

/** What stands for a fold whose rows gave no features. */
export function noProducts({ train, test }: Fold): FoldProducts {
  const classCount = train.counts.length;
  return { products: zeros(test.rows, classCount), among: zeros(classCount, classCount) };
}

/** Joins the results of the folds, one for each. */
export function joinFolds(folds: readonly Fold[], results: readonly FoldProducts[]): Refitted {
  return {
    rows: Int32Array.from(folds.flatMap((fold) => [...fold.rows])),
    classOf: Int32Array.from(folds.flatMap((fold) => [...fold.classOf])),
    outOfFold: outOfFolds(results),
    folds: results,
  };
}

/** The scores of the folds' test rows, fold after fold. */
export function outOfFolds(results: readonly FoldProducts[]): OutOfFold {
  const products = stack(results.map((result) => result.products));
  const norms = zeros(products.rows, products.columns);
  let at = 0;
  for (const { products, among } of results) {
    for (let row = 0; row < products.rows; row++) {
      for (let own = 0; own < among.rows; own++) norms.values[at++] = Math.max(0, among.values[own * among.rows + own]);
    }
  }
  return { products, norms };
}

/** The held-out rows' relative distances to their own fold's prototypes: rows × classes. */
export function* refittedDistances({ folds }: Pick<Refitted, "folds">, distance: Distance): Steps<Dense> {
  const parts = [];
  for (const { products, among } of folds) parts.push(yield* heldOutDistances(products, among, distance));
  return stack(parts);
}

/** What the results of the folds say of a model that judges by Euclidean distance, on classes of these `counts`. */
export function* calibrateFolds(
  folds: readonly Fold[],
  results: readonly FoldProducts[],
  counts: Int32Array,
): Steps<Calibrated> {
  if (folds.length === 0) return { inverseTemperature: 1, offsets: null, rejection: null };
  const refitted = joinFolds(folds, results);
  const { classOf, outOfFold } = refitted;
  const distances = toWholeClasses(yield* refittedDistances(refitted, "euclidean"), classOf, counts, "euclidean");
  return {
    ...calibrateOn(outOfFold, { classOf, offsetCounts: counts }, range(classOf.length), "euclidean"),
    rejection: rejectionFrom(genuineRows(distances, classOf, counts)),
  };
}
