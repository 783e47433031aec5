import type { Dense } from "../core/dense.js";
import type { Steps } from "../core/steps.js";
import { multiply } from "../kernels/product.js";
import { rowSpace } from "../linalg/principal-axes.js";
import { coordinates, scaleEachColumn } from "../linalg/rows.js";
import type { Candidate } from "./candidates.js";
import { type Scatter, whiten } from "./whitening.js";

/** LDA's axes, and the rows in them as if each had not been seen. */
export interface Discriminants {
  /** Discriminant axes × principal axes: orthonormal in the whitened space, by falling spread of the class means. */
  readonly axes: Dense;
  /** Classes × discriminant axes. */
  readonly means: Dense;
  /** Sample rows × discriminant axes: the points that have the held-out rows' inner products with the class means. */
  readonly unseen: Dense;
}

export function* discriminants(scatter: Scatter, { whitening, outOfFold }: Candidate): Steps<Discriminants> {
  const whitened = yield* whiten(scatter.means, whitening);
  const { eigenvalues, axes } = yield* rowSpace(whitened);
  const means = yield* coordinates(whitened, axes);
  const unseen = yield* multiply(
    outOfFold.products,
    scaleEachColumn(
      means,
      eigenvalues.map((value) => 1 / value),
    ),
  );
  return { axes, means, unseen };
}
