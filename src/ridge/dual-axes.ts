// Shrinkage LDA at one ridge, from a Cholesky factor of the rows' Gram matrix G. It takes a tenth of the arithmetic of
// their principal axes. Whitening by S_t + λ·I differs from whitening by S_w + λ·I only along the class means, so the
// rest is an L × L eigenproblem.

import { type Dense, identity, rowRange, tabulate, zeros } from "../data/dense.js";
import type { Encoded } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import { cholesky, solveRows } from "../kernels/algebra/cholesky.js";
import { eigen } from "../kernels/algebra/eigen.js";
import { multiply, transposed } from "../kernels/algebra/product.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";
import { coordinates, meanRow, meansByClass, scaleEachRow, squaredLengths } from "../linalg/rows.js";
import type { Scatter, Whitening } from "./whitening.js";

/**
 * Axes that are orthonormal under S_t + λ·I and span the class means. One more, the last, stands for all other
 * directions: it holds what is left of each row's length, which is all that leaving the row out needs of them.
 */
export interface DualAxes {
  /** Axes × rows: each axis as a combination of the rows. The last is zero. */
  readonly weights: Dense;
  /** Rows × axes. */
  readonly scores: Dense;
  readonly scatter: Scatter;
  readonly whitening: Whitening;
}

/** `gram` is of centred rows, and `ridge` is λ itself. */
export function* dualAxes(
  gram: Dense,
  { classOf, counts }: Pick<Encoded, "classOf" | "counts">,
  ridge: number,
): Steps<DualAxes> {
  const { rows } = gram;
  // With Y as below, Y·X holds the class means times the roots of their counts.
  const targets = tabulate(
    counts.length,
    rows,
    (own, i) => (Number(classOf[i] === own) / counts[own] - 1 / rows) * Math.sqrt(counts[own]),
  );
  const inverseFactor = yield* solveRows(yield* cholesky(gram, ridge), identity(rows));
  const solved = yield* coordinates(yield* multiply(targets, inverseFactor), inverseFactor);
  const fitted = { ...targets, values: targets.values.map((value, at) => value - ridge * solved.values[at]) };
  const { values, vectors } = yield* eigen(yield* coordinates(fitted, targets));
  const between = values.filter((value, at) => value > RANK_TOLERANCE && at < counts.length - 1);
  const last = between.length;
  const mix = scaleEachRow(rowRange(vectors, 0, last + 1), (axis) => (axis < last ? 1 / Math.sqrt(between[axis]) : 0));

  const scores = yield* multiply(transposed(fitted), transposed(mix));
  const means = yield* meansByClass(scores, classOf, counts.length);
  const [inverseDiagonal, along] = [squaredLengths(inverseFactor), squaredLengths(scores)];
  for (let i = 0; i < rows; i++) {
    scores.values[i * scores.columns + last] = Math.sqrt(Math.max(0, 1 - ridge * inverseDiagonal[i] - along[i]));
  }
  const eigenvalues = new Float64Array(last + 1).fill(1);
  const whitening = {
    centre: meanRow(means),
    diagonal: eigenvalues.map((_, axis) => Math.sqrt(rows / Math.max(1 - (between[axis] ?? 0), Number.EPSILON))),
    axes: zeros(0, last + 1),
    stretch: new Float64Array(0),
    leverage: 1 / rows,
  };
  return { weights: yield* multiply(mix, solved), scores, scatter: { eigenvalues, means, counts }, whitening };
}
