// Shrinkage LDA on one fold, from the inner products of its rows.

import type { Dense } from "../data/dense.js";
import { rowRange } from "../data/dense.js";
import type { Steps } from "../data/steps.js";
import type { FoldProducts } from "../held-out/refit-folds.js";
import type { ClassRows } from "../kernels/folds/columns.js";
import type { TrialFold } from "../kernels/folds/ridge-products.js";
import { ridgeProducts } from "../kernels/folds/ridge-products.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";

/** The training rows' sum of squares, and the part of it that lies within the classes. `gram` is of all rows. */
export function squaresOf({ columns, values }: Dense, { rows, counts }: ClassRows): { total: number; within: number } {
  let [total, between, first] = [0, 0, 0];
  for (const count of counts) {
    for (let i = first; i < first + count; i++) {
      total += values[rows[i] * columns + rows[i]];
      for (let j = first; j < first + count; j++) between += values[rows[i] * columns + rows[j]] / count;
    }
    first += count;
  }
  return { total, within: total - between > RANK_TOLERANCE * total ? total - between : 0 };
}

/** S_w's mean eigenvalue, in a space of this dimension. With no spread, any unit gives the same answers. */
export function ridgeUnit(gram: Dense, train: ClassRows, dimension: number): number {
  const { total, within } = squaresOf(gram, train);
  return within / Math.max(1, Math.min(train.rows.length - train.counts.length, dimension)) || total || 1;
}

/**
 * The fold's inner products with its class means, about the mean of those, after whitening by S_w + ridge·u·I: one
 * result for each ridge, up to a factor. u is the `ridgeUnit`.
 */
export function* foldScores(
  gram: Dense,
  fold: TrialFold,
  dimension: number,
  ridges: readonly number[],
): Steps<FoldProducts[]> {
  const classCount = fold.counts.length;
  return (yield* ridgeProducts(gram, fold, ridgeUnit(gram, fold, dimension), ridges)).map((scores) => ({
    among: rowRange(scores, 0, classCount),
    products: rowRange(scores, classCount, scores.rows),
  }));
}
