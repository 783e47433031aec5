import type { Dense } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import type { Judging } from "../../heads/fit-nearest.js";
import { pointsWithProducts } from "../../held-out/products.js";
import { rowSpace } from "../../linalg/principal-axes.js";
import { coordinates } from "../../linalg/rows.js";
import { type Scatter, whiten } from "../../ridge/whitening.js";
import { bestWhitened, type Scored, type Whitened } from "./whitenings.js";

/** LDA's axes, and the rows in them as if each had not been seen. */
export interface Discriminants {
  /** Discriminant axes × principal axes: orthonormal in the whitened space, by falling spread of the class means. */
  readonly axes: Dense;
  /** Classes × discriminant axes. */
  readonly means: Dense;
  /** Sample rows × discriminant axes: the points that have the held-out rows' inner products with the class means. */
  readonly unseen: Dense;
}

export function* discriminants(scatter: Scatter, { whitening, heldOut }: Whitened): Steps<Discriminants> {
  const whitened = yield* whiten(scatter.means, whitening);
  const { axes } = yield* rowSpace(whitened);
  const means = yield* coordinates(whitened, axes);
  return { axes, means, unseen: yield* pointsWithProducts(heldOut.answers.products, means) };
}

/** No search: all of LDA's axes, under the shrinkage that suits the given rows of the sample. */
export function* allAxes(
  problem: Scored & Judging,
  calibrationRows: Int32Array,
): Steps<Directions & { lda: Discriminants }> {
  const chosen = bestWhitened(problem, calibrationRows);
  const lda = yield* discriminants(problem.scatter, chosen);
  return { chosen, lda, directions: lda.axes, calibrationRows };
}

/** A subspace of one whitening's whitened space. */
export interface Directions {
  readonly chosen: Whitened;
  /** Features × principal axes, orthonormal. */
  readonly directions: Dense;
  /**
   * The whitening's discriminant axes, where the directions lie in their span. Held-out rows are known only there, so
   * other directions take the whitening's own calibration, and cannot reject by a rate.
   */
  readonly lda?: Discriminants;
  /** Classes × features, where the prototypes are not simply the class means. */
  readonly prototypes?: Dense;
  /** The rows of the sample that give the calibration, unless the chosen has refitted folds. */
  readonly calibrationRows: Int32Array;
}
