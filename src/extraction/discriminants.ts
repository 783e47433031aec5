import type { Dense } from "../core/dense.js";
import type { Steps } from "../core/steps.js";
import { multiply } from "../kernels/product.js";
import { rowSpace } from "./principal-axes.js";
import type { Candidate } from "./problem.js";
import { coordinates, scaleEachColumn } from "./rows.js";
import { type Scatter, whiten } from "./whitening.js";

/** LDA's axes, and the rows in them as if each had not been seen. */
export interface Discriminants {
  /** Orthonormal in the whitened space, one a row, by falling spread of the class means. */
  readonly axes: Dense;
  readonly means: Dense;
  /** The points that have the held-out rows' inner products with the class means. */
  readonly unseen: Dense;
}

export function* discriminants(scatter: Scatter, { whitening, heldOut }: Candidate): Steps<Discriminants> {
  const whitened = yield* whiten(scatter.means, whitening);
  const { squares, axes } = yield* rowSpace(whitened);
  const means = yield* coordinates(whitened, axes);
  const unseen = yield* multiply(
    heldOut.products,
    scaleEachColumn(
      means,
      squares.map((value) => 1 / value),
    ),
  );
  return { axes, means, unseen };
}
