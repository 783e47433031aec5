// Shrinkage LDA from inner products alone. With R the rows less their class means, S_w = Rᵀ·R, and by Woodbury's
// identity λ·aᵀ·(S_w + λ·I)⁻¹·b = a·b − (R·a)ᵀ·(R·Rᵀ + λ·I)⁻¹·(R·b). R·Rᵀ is reduced to tridiagonal form once, after
// which each λ costs next to nothing.

import type { Dense } from "../core/dense.js";
import { diagonalOf, rowOf, rowRange, stack, sum, zeros } from "../core/dense.js";
import { countClasses } from "../core/labels.js";
import type { Steps } from "../core/steps.js";
import type { Tridiagonal } from "../kernels/tridiagonal.js";
import { tridiagonalise } from "../kernels/tridiagonal.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";
import { coordinates, meanRow, meansByClass, residuals, shiftRows } from "../linalg/rows.js";

/** The inner products that one fold needs. */
export interface FoldProducts {
  /** Training rows × training rows. */
  readonly among: Dense;
  /** Held-out rows × training rows. */
  readonly across: Dense;
}

/** One fold's LDA, ready for any shrinkage. Vectors are taken about the mean of the class means. */
export interface DualLDA {
  /** Classes, then held-out rows, × classes: the plain inner products with the class means. */
  readonly products: Dense;
  /** R·Rᵀ, with R·a for each of those rows a, all divided by what makes S_w's mean eigenvalue 1. Null with no spread. */
  readonly within: Tridiagonal | null;
}

/** `classOf` is of the training rows, with every class present. `dimension` is that of the space in which the products were taken. */
export function* dualLDA(
  { among, across }: FoldProducts,
  classOf: Int32Array,
  classCount: number,
  dimension: number,
): Steps<DualLDA> {
  const counts = countClasses(classOf, classCount);
  const means = yield* meansByClass(among, classOf, classCount);
  const centre = meanRow(means);
  const toRows = shiftRows(stack([means, across]), () => centre);
  const toMeans = meansAlongRows(toRows, classOf, counts);
  const toOthers = residuals(among, classOf, means);
  const scatter = lessClassMeans(toOthers, meansAlongRows(toOthers, classOf, counts), classOf);
  const [within, total] = [sum(diagonalOf(scatter)), sum(diagonalOf(among))];
  const rank = Math.min(classOf.length - classCount, dimension);
  const hasSpread = within > RANK_TOLERANCE * total && rank > 0;
  const unit = hasSpread ? within / rank : total || 1;
  const products = centreAlongRows(toMeans, 1 / unit);
  if (!hasSpread) return { products, within: null };
  const toResiduals = lessClassMeans(toRows, toMeans, classOf);
  for (const { values } of [scatter, toResiduals]) for (let at = 0; at < values.length; at++) values[at] /= unit;
  return { products, within: yield* tridiagonalise(scatter, toResiduals) };
}

/** Inner products with the class means after whitening, up to a common factor. */
export interface FoldScores {
  /** Classes × classes. */
  readonly among: Dense;
  /** Held-out rows × classes. */
  readonly products: Dense;
}

/** The scores under whitening by S_w + ridge·u·I, where u is S_w's mean eigenvalue. */
export function* scoresAt({ products, within }: DualLDA, ridge: number): Steps<FoldScores> {
  const classCount = products.columns;
  let whitened = products;
  if (within !== null) {
    const solved = substitute(within, ridge);
    whitened = yield* coordinates(solved, rowRange(solved, 0, classCount));
    const { values } = whitened;
    for (let at = 0; at < values.length; at++) values[at] = products.values[at] - values[at];
  }
  return { among: rowRange(whitened, 0, classCount), products: rowRange(whitened, classCount, whitened.rows) };
}

/** Each row times L⁻ᵀ, where L·Lᵀ = T + ridge·I, so that two rows' inner product becomes aᵀ·(T + ridge·I)⁻¹·b. */
function substitute({ diagonal, offDiagonal, rows }: Tridiagonal, ridge: number): Dense {
  const size = diagonal.length;
  const [reciprocal, below] = [new Float64Array(size), new Float64Array(size)];
  for (let i = 0; i < size; i++) {
    below[i] = i === 0 ? 0 : offDiagonal[i - 1] * reciprocal[i - 1];
    reciprocal[i] = 1 / Math.sqrt(diagonal[i] + ridge - below[i] * below[i]);
  }
  const solved = zeros(rows.rows, size);
  const [from, to] = [rows.values, solved.values];
  for (let row = 0, at = 0; row < rows.rows; row++) {
    for (let i = 0, last = 0; i < size; i++, at++) {
      last = (from[at] - below[i] * last) * reciprocal[i];
      to[at] = last;
    }
  }
  return solved;
}

/** From products with the training rows (any × training rows) to products with their class means (any × classes). */
function meansAlongRows({ rows, columns, values }: Dense, classOf: Int32Array, counts: Int32Array): Dense {
  const means = zeros(rows, counts.length);
  const sums = means.values;
  for (let row = 0, at = 0, first = 0; row < rows; row++, first += counts.length) {
    for (let j = 0; j < columns; j++) sums[first + classOf[j]] += values[at++];
    for (let own = 0; own < counts.length; own++) sums[first + own] /= counts[own];
  }
  return means;
}

/** From products with the training rows and with their class means to products with the rows' residuals. */
function lessClassMeans({ rows, columns, values }: Dense, toMeans: Dense, classOf: Int32Array): Dense {
  const result = zeros(rows, columns);
  const [means, differences] = [toMeans.values, result.values];
  for (let row = 0, at = 0, first = 0; row < rows; row++, first += toMeans.columns) {
    for (let j = 0; j < columns; j++, at++) differences[at] = values[at] - means[first + classOf[j]];
  }
  return result;
}

/** Takes products with the class means (any × classes) about their mean, and scales them. */
function centreAlongRows(toMeans: Dense, factor: number): Dense {
  const result = zeros(toMeans.rows, toMeans.columns);
  for (let row = 0; row < toMeans.rows; row++) {
    const [from, to] = [rowOf(toMeans, row), rowOf(result, row)];
    const centre = sum(from) / from.length;
    for (let own = 0; own < from.length; own++) to[own] = (from[own] - centre) * factor;
  }
  return result;
}
