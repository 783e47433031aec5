// Shrinkage LDA from inner products alone. With R the rows' contrasts within their classes, S_w = Rᵀ·R, and by
// Woodbury's identity λ·aᵀ·(S_w + λ·I)⁻¹·b = a·b − (R·a)ᵀ·(R·Rᵀ + λ·I)⁻¹·(R·b).

import type { Dense } from "../core/dense.js";
import { rowRange, zeros } from "../core/dense.js";
import type { Steps } from "../core/steps.js";
import type { FoldProducts } from "../discriminant/refit-folds.js";
import type { ClassRows } from "../kernels/fold-columns.js";
import { ridgeProducts } from "../kernels/ridge-products.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";

/** One fold. Every class has a training row. */
export interface TrialFold extends ClassRows {
  readonly test: Int32Array;
}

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
  return within / Math.min(train.rows.length - train.counts.length, dimension) || total || 1;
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
  const [size, judged] = [fold.rows.length - classCount, classCount + fold.test.length];
  const both = combineColumns(combineColumns(gram, fold, 1 / ridgeUnit(gram, fold, dimension)), fold, 1);
  const toMeans = block(both, size, judged, size, classCount).values;
  const [scatter, toContrasts] = [block(both, 0, size, 0, size), block(both, size, judged, 0, size)];
  return (yield* ridgeProducts(scatter, toContrasts, classCount, ridges)).map((scores) => {
    const { values } = scores;
    for (let at = 0; at < values.length; at++) values[at] = toMeans[at] - values[at];
    return { among: rowRange(scores, 0, classCount), products: rowRange(scores, classCount, judged) };
  });
}

/**
 * From products with the table's rows (any × rows) to products with the fold's Helmert contrasts, then its class
 * means, then its held-out rows, times `factor`. The last two are taken about the mean of the class means. The result
 * is transposed, so that a second call does the same on the other side.
 */
function combineColumns(matrix: Dense, { rows, counts, test }: TrialFold, factor: number): Dense {
  const { rows: height, columns, values } = matrix;
  const result = zeros(rows.length + test.length, height);
  const combined = result.values;
  const firstMean = (rows.length - counts.length) * height;
  const [shares, lengths] = [new Float64Array(rows.length), new Float64Array(rows.length)];
  for (let seen = 0; seen < rows.length; seen++) {
    shares[seen] = 1 / (seen + 1);
    lengths[seen] = factor * Math.sqrt(seen / (seen + 1));
  }
  for (let i = 0, line = 0; i < height; i++, line += columns) {
    let centre = 0;
    for (let own = 0, at = 0, to = i; own < counts.length; own++) {
      let total = values[line + rows[at++]];
      for (let seen = 1, count = counts[own]; seen < count; seen++, to += height) {
        const value = values[line + rows[at++]];
        combined[to] = (value - total * shares[seen - 1]) * lengths[seen];
        total += value;
      }
      const mean = total * shares[counts[own] - 1];
      combined[firstMean + own * height + i] = mean;
      centre += mean;
    }
    centre /= counts.length;
    for (let at = 0; at < test.length; at++) combined[(rows.length + at) * height + i] = values[line + test[at]];
    for (let to = firstMean + i; to < combined.length; to += height) combined[to] = (combined[to] - centre) * factor;
  }
  return result;
}

function block({ columns: width, values }: Dense, row: number, rows: number, column: number, columns: number): Dense {
  const result = zeros(rows, columns);
  const cells = result.values;
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0, first = (row + i) * width + column; j < columns; j++) cells[at++] = values[first + j];
  }
  return result;
}
