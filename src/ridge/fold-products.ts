// Shrinkage LDA on one fold at several shrinkages: the products of metric.ts, each up to a factor.
import { type Dense, diagonalOf, pickRows, pickValues, rowRange, sum } from "../data/dense.js";
import { type ClassRows, type Fold, pick } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import { gram, transposed } from "../kernels/algebra/product.js";
import { betweenSquares, foldContrasts } from "../kernels/folds/contrasts.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";
import { meanRow, meansByClass, residuals, scaleEachRow, shiftRows, squaredLengths } from "../linalg/rows.js";
import { predictAlong } from "./path.js";
import { meanEigenvalue, penaltyOf } from "./penalty.js";

/** What one fold's model makes of its held-out rows x and its prototypes u, about the mean of the prototypes. */
export interface FoldProducts {
  /** x·u: held-out rows × classes. */
  readonly products: Dense;
  /** u·v: classes × classes. */
  readonly among: Dense;
}

/** The training rows' sum of squares, and the part of it that lies within the classes. `gram` is of all rows. */
export function squaresOf(gram: Dense, set: ClassRows): { total: number; within: number } {
  const [total, between] = [sum(pickValues(diagonalOf(gram), set.rows)), betweenSquares(gram, set)];
  return { total, within: total - between > RANK_TOLERANCE * total ? total - between : 0 };
}

/** From the Gram matrix of a table's rows, in a space of this dimension. One result for each shrinkage. */
export function* productsByGram(
  gram: Dense,
  fold: Fold,
  dimension: number,
  shrinkages: readonly number[],
): Steps<FoldProducts[]> {
  const classCount = fold.counts.length;
  const { unit, penalties } = penaltiesOf(squaresOf(gram, fold), fold, dimension, shrinkages);
  const { among, toContrasts, toMeans } = foldContrasts(gram, fold, 1 / unit);
  const path = { matrix: among, targets: rowRange(toContrasts, 0, classCount) };
  const found = yield* predictAlong(path, rowRange(toContrasts, classCount, toContrasts.rows), penalties);
  for (const part of found) subtractFrom(toMeans.values, part.values);
  return found.map((points) => splitPoints(points, classCount));
}

/** From the rows themselves, which is quicker where they outnumber their columns. */
export function* productsByScatter(
  rows: Dense,
  classOf: Int32Array,
  fold: Fold,
  shrinkages: readonly number[],
): Steps<FoldProducts[]> {
  const [known, labels, classCount] = [pickRows(rows, fold.rows), pick(classOf, fold.rows), fold.counts.length];
  const means = yield* meansByClass(known, labels, classCount);
  const scatter = yield* gram(transposed(residuals(known, labels, means)));
  const squares = { within: sum(diagonalOf(scatter)), total: sum(squaredLengths(known)) };
  const { unit, penalties } = penaltiesOf(squares, fold, rows.columns, shrinkages);
  const centre = meanRow(means);
  const [targets, unseen] = [means, pickRows(rows, fold.test)].map((points) =>
    shiftRows(
      points,
      () => centre,
      () => 1 / Math.sqrt(unit),
    ),
  );
  const found = yield* predictAlong({ matrix: scaleEachRow(scatter, () => 1 / unit), targets }, unseen, penalties);
  return found.map((part) => splitPoints(part, classCount));
}

/** The penalties, in a unit near S_w's mean eigenvalue. With no spread in the classes, any unit gives the same answers. */
function penaltiesOf(
  { within, total }: { within: number; total: number },
  { rows, counts }: Fold,
  dimension: number,
  shrinkages: readonly number[],
): { unit: number; penalties: number[] } {
  const hasSpread = within > RANK_TOLERANCE * total;
  const unit = (hasSpread ? meanEigenvalue(within, rows.length - counts.length, dimension) : total) || 1;
  return { unit, penalties: shrinkages.map((shrinkage) => penaltyOf(shrinkage, unit, total) / unit) };
}

function subtractFrom(whole: Float64Array, part: Float64Array): void {
  for (let at = 0; at < part.length; at++) part[at] = whole[at] - part[at];
}

function splitPoints(points: Dense, classCount: number): FoldProducts {
  return { among: rowRange(points, 0, classCount), products: rowRange(points, classCount, points.rows) };
}
