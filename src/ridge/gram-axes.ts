import { asRow, type Dense, rowRange, transpose } from "../data/dense.js";
import type { Steps } from "../data/steps.js";
import { eigen } from "../kernels/algebra/eigen.js";
import { multiply, transposed } from "../kernels/algebra/product.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";
import { coordinates, doublyCentred, meanRow, scaleEachRow, summingToZero } from "../linalg/rows.js";
import type { GramMetric } from "./metric.js";

/** LDA's axes, which are orthonormal once rows are whitened by (S_w + λ·I) / N. */
export interface GramAxes {
  /** Rows × axes: each axis as a combination of the table's rows. */
  readonly weights: Dense;
  /** The mean of the class means along each axis, from which features are measured. */
  readonly offset: Float64Array;
  /** Classes × axes. */
  readonly means: Dense;
}

/**
 * From the metric of so many centred rows with this sum of squares, in a space of this dimension, at a tenth of the arithmetic of
 * their principal axes. Null where the class means coincide.
 */
export function* axesByGram(
  metric: Pick<GramMetric, "among" | "weights" | "penalty">,
  gram: { readonly rows: number; readonly squares: number },
  dimension: number,
): Steps<GramAxes | null> {
  const toCentre = meanRow(metric.among);
  const { values, vectors } = yield* eigen(doublyCentred(metric.among));
  // The metric is a difference of plain products over λ, and so has their rounding.
  const least = Math.max(RANK_TOLERANCE * values[0], (Number.EPSILON * gram.squares) / metric.penalty);
  const kept = values.filter((value, at) => value > least && at < Math.min(toCentre.length - 1, dimension));
  if (kept.length === 0) return null;
  const directions = summingToZero(rowRange(vectors, 0, kept.length));
  const mix = scaleEachRow(directions, (axis) => Math.sqrt(gram.rows / kept[axis]));
  return {
    weights: yield* multiply(transposed(yield* metric.weights()), transposed(mix)),
    offset: (yield* coordinates(asRow(toCentre), mix)).values,
    means: transpose(scaleEachRow(directions, (axis) => Math.sqrt(gram.rows * kept[axis]))),
  };
}
