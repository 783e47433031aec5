import { type Dense, sum, tabulate, zeros } from "../data/dense.js";
import type { Steps } from "../data/steps.js";
import { multiply } from "../kernels/algebra/product.js";
import { RANK_TOLERANCE, rowSpace } from "../linalg/principal-axes.js";
import { coordinates, meanRow, scaleEachColumn, scaleEachRow, shiftRows, squaredLengths } from "../linalg/rows.js";
import { fitAt } from "./path.js";
import { meanEigenvalue, penaltyOf } from "./penalty.js";

export type WhiteningName = "total" | "within" | "none";

/** The scatter of rows in their principal axes, where the total scatter is diagonal and S_w is that less S_b. */
export interface Scatter {
  /** Of the total scatter, from the largest down. */
  readonly eigenvalues: Float64Array;
  /** Classes × axes. */
  readonly means: Dense;
  readonly counts: Int32Array;
}

/** x ↦ (x − centre)·D·(I + Vᵀ·E·V), for principal scores x. */
export interface Whitening {
  readonly centre: Float64Array;
  /** D */
  readonly diagonal: Float64Array;
  /** V: fewer than L orthonormal rows × axes */
  readonly axes: Dense;
  /** E */
  readonly stretch: Float64Array;
  /** A whitened residual r adds leverage·r·rᵀ to the identity that was whitened by. */
  readonly leverage: number;
}

/** The rows' sum of squares about their class means, or 0 where that is only rounding. */
export function withinSquares({ eigenvalues, means, counts }: Scatter): number {
  const within = sum(eigenvalues) - sum(squaredLengths(means).map((squared, index) => squared * counts[index]));
  return within > RANK_TOLERANCE * sum(eigenvalues) ? within : 0;
}

/**
 * "total" is eq. 1 to 3. "within" whitens by S_w + ρ·u·I, where ρ = shrinkage / (1 − shrinkage) and u is S_w's mean
 * eigenvalue, and centres on the mean of the class means. That matrix is a diagonal less a term of rank below L, so
 * each shrinkage costs an L × L eigenproblem and not a second large one.
 */
export function* learnWhitening(scatter: Scatter, name: WhiteningName, shrinkage: number): Steps<Whitening> {
  const { eigenvalues, means, counts } = scatter;
  const rows = sum(counts);
  const rank = eigenvalues.length;
  const within = withinSquares(scatter);
  const plain: Whitening = {
    centre: name === "total" ? new Float64Array(rank) : meanRow(means),
    diagonal: new Float64Array(rank).fill(1),
    axes: zeros(0, rank),
    stretch: new Float64Array(0),
    leverage: 0,
  };
  if (name === "none" || shrinkage === 1 || (name === "within" && within === 0)) return plain;
  if (name === "total") {
    const ridge = ((shrinkage / (1 - shrinkage)) * sum(eigenvalues)) / rank;
    return { ...plain, diagonal: eigenvalues.map((value) => Math.sqrt(rows / (value + ridge))) };
  }

  const unit = meanEigenvalue(within, rows - counts.length, rank);
  const targets = scaleEachRow(means, (own) => Math.sqrt(counts[own]));
  const fit = yield* fitAt({ matrix: eigenvalues, targets }, penaltyOf(shrinkage, unit, eigenvalues[0]));
  const { values: diagonal } = yield* fit.whiten(tabulate(1, rank, () => Math.sqrt(rows)));
  const { eigenvalues: between, axes } = yield* rowSpace(fit.whitenedTargets, 1);
  const stretch = between.map((value) => 1 / Math.sqrt(Math.max(1 - value, Number.EPSILON)) - 1);
  return { centre: plain.centre, diagonal, axes, stretch, leverage: 1 / rows };
}

/** Whitens `scores` (rows × axes). */
export function whiten(scores: Dense, whitening: Whitening): Steps<Dense> {
  return stretched(
    scaleEachColumn(
      shiftRows(scores, () => whitening.centre),
      whitening.diagonal,
    ),
    whitening,
  );
}

/** Turns directions in the whitened space (directions × axes) into combinations of the principal axes. */
export function* unwhiten(directions: Dense, whitening: Whitening): Steps<Dense> {
  return scaleEachColumn(yield* stretched(directions, whitening), whitening.diagonal);
}

function* stretched(rows: Dense, { axes, stretch }: Whitening): Steps<Dense> {
  if (axes.rows === 0) return rows;
  const result = yield* multiply(scaleEachColumn(yield* coordinates(rows, axes), stretch), axes);
  for (let at = 0; at < result.values.length; at++) result.values[at] += rows.values[at];
  return result;
}
