// Columns that were weighted by all the labels make even noise look separable to leave-one-out, by about √(d / N)
// deviations. Honest answers come from folds that learn the weights again, as well as the whitening.

import { readsLabels, type Weighted } from "../columns/weighting.js";
import { type Dense, stack, zeros } from "../data/dense.js";
import type { Steps } from "../data/steps.js";
import { selectRows, type Table } from "../data/table.js";
import type { View } from "../data/view.js";
import { solveRows } from "../kernels/algebra/cholesky.js";
import type { Distance } from "../kernels/prototypes/distances.js";
import { coordinates, meanRow, shiftRows } from "../linalg/rows.js";
import type { KernelName } from "../ridge/embedding.js";
import { type FoldProducts, productsByGram, productsByScatter } from "../ridge/fold-products.js";
import { landmarksByWidth } from "../ridge/landmarks.js";
import type { FoldGrams } from "./fold-grams.js";
import { type Folds, innerFolds } from "./folds.js";
import { type HeldOut, heldOutOf } from "./held-out.js";
import { type ClassProducts, distancesInSpan, joinProducts } from "./products.js";

const MOST_ROWS = 600;
/** Where folds are costly, they stop once this many rows were held out… */
const ENOUGH_ROWS = 40;
/** …and they have cost this many multiplications, counted as those of a Gram matrix. */
const ENOUGH_WORK = 1e8;

/** The answers of rows that no part of their model saw, and the same fold by fold. */
export interface Refitted extends HeldOut<ClassProducts> {
  readonly byFold: readonly FoldProducts[];
}

/** Whether leave-one-out under these weights is too optimistically biased to calibrate by. */
export function isBiased({ kind, columns }: Weighted, rows: number): boolean {
  return readsLabels(kind) && columns.kept.length > rows / 4;
}

/** Shrinkage LDA in each fold, for each shrinkage. */
export function* refitFolds(
  folds: Folds,
  { grams, dimension }: FoldGrams,
  kernel: KernelName,
  shrinkages: readonly number[],
): Steps<Refitted[]> {
  const results: FoldProducts[][] = [];
  const { classOf } = folds.sample.target;
  for (const [at, fold] of folds.folds.entries()) {
    if (kernel === "linear") results.push(yield* productsByGram(grams[at], fold, dimension, shrinkages));
    else {
      const { factor, values } = yield* landmarksByWidth(grams[at], fold)(1);
      const centre = meanRow(values);
      const centred = shiftRows(values, () => centre);
      results.push(yield* productsByScatter(yield* solveRows(factor, centred), classOf, fold, shrinkages));
    }
  }
  const held = heldOutOf(folds, null);
  return shrinkages.map((_, at) =>
    refitted(
      held,
      results.map((result) => result[at]),
    ),
  );
}

function refitted(held: HeldOut<unknown>, byFold: readonly FoldProducts[]): Refitted {
  return { ...held, answers: joinProducts(byFold), byFold };
}

/** Folds that only calibrate a model, and so may be few. */
export function calibrationFolds(table: Table, seed: number): Folds | null {
  const rows = Math.min(table.view.rows, MOST_ROWS);
  const work = rows * table.view.columns * Math.min(rows, table.view.columns);
  const enoughAnswers = Math.max(ENOUGH_ROWS, (ENOUGH_WORK / work) * (rows / 5));
  return innerFolds(table, { seed, mostRows: MOST_ROWS, enoughAnswers });
}

/** A fold's held-out rows and its prototypes, in the features of its model. Null where it has none. */
export type FoldFeatures = { readonly rows: Dense; readonly prototypes: Dense } | null;

/** Refits a method that is not shrinkage LDA in each fold. */
export function* refitEachFold(folds: Folds, fit: (train: Table, test: View) => Steps<FoldFeatures>): Steps<Refitted> {
  const results: FoldProducts[] = [];
  for (const { rows, counts, test } of folds.folds) {
    const found = yield* fit(selectRows(folds.sample, rows), folds.sample.view.selectRows(test));
    const { rows: unseen, prototypes } = found ?? { rows: zeros(test.length, 1), prototypes: zeros(counts.length, 1) };
    const centre = meanRow(prototypes);
    const [x, u] = [unseen, prototypes].map((points) => shiftRows(points, () => centre));
    results.push({ products: yield* coordinates(x, u), among: yield* coordinates(u, u) });
  }
  return refitted(heldOutOf(folds, null), results);
}

/** The held-out rows' relative distances to their own fold's prototypes: rows × classes. */
export function* refittedDistances({ byFold }: Refitted, distance: Distance): Steps<Dense> {
  const parts = [];
  for (const fold of byFold) parts.push(yield* distancesInSpan(fold, distance));
  return stack(parts);
}
