import type { Dense } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { multiply } from "../../kernels/algebra/product.js";
import { rowSpace } from "../../linalg/principal-axes.js";
import { coordinates, scaleEachColumn } from "../../linalg/rows.js";
import { type Scatter, whiten } from "../../ridge/whitening.js";
import type { Candidate } from "./whitenings.js";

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
  const { axes } = yield* rowSpace(whitened);
  const means = yield* coordinates(whitened, axes);
  return { axes, means, unseen: yield* pointsWithProducts(outOfFold.products, means) };
}

/** The points (rows × discriminant axes) that have these inner products (rows × classes) with the class means. */
export function pointsWithProducts(products: Dense, means: Dense): Steps<Dense> {
  const squares = new Float64Array(means.columns);
  for (const [at, value] of means.values.entries()) squares[at % means.columns] += value * value;
  return multiply(
    products,
    scaleEachColumn(
      means,
      squares.map((value) => 1 / value),
    ),
  );
}
