import { type Dense, identity, sum } from "../../../data/dense.js";
import { EvofeatError } from "../../../data/errors.js";
import { countClasses } from "../../../data/labels.js";
import type { Steps } from "../../../data/steps.js";
import { orthogonalComplement } from "../../../kernels/algebra/gram-schmidt.js";
import { rowSpace } from "../../../linalg/principal-axes.js";
import { meanRow, meansByClass, residuals, scaleEachRow, shiftRows, squaredLengths } from "../../../linalg/rows.js";
import type { Space } from "../../discriminant/provenance.js";

/** Rows whose squared lengths, in any subspace, sum to its d_b (eq. 12) and its d_w (eq. 13). */
export interface ScatterRows {
  /** Classes × axes. */
  readonly between: Dense;
  /** Rows × axes. */
  readonly within: Dense;
  /** Both sums in the whole space: the size against which an eigenvalue counts as zero. */
  readonly scale: number;
}

/** `rows` is rows × axes. */
export function* scatterRows(rows: Dense, classOf: Int32Array, classCount: number): Steps<ScatterRows> {
  const counts = countClasses(classOf, classCount);
  const present = counts.filter((count) => count > 0).length;
  const means = yield* meansByClass(rows, classOf, classCount);
  const centre = meanRow(means, counts);
  const between = shiftRows(
    means,
    () => centre,
    (index) => Math.sqrt(counts[index] / rows.rows),
  );
  const within = residuals(rows, classOf, means, (row) => 1 / Math.sqrt(present * counts[classOf[row]]));
  return { between, within, scale: (sum(squaredLengths(between)) + sum(squaredLengths(within))) / rows.columns };
}

/** The fewest rows with the same sum of squares in every subspace. */
export function* compress(rows: Dense, scale: number): Steps<Dense> {
  const { eigenvalues, axes } = yield* rowSpace(rows, scale);
  return scaleEachRow(axes, (axis) => Math.sqrt(eigenvalues[axis]));
}

/**
 * Section 2.2: an orthonormal basis (dimension × axes) of the first of `spaces` that is not empty. Where range(S_b) is
 * also on offer, null(S_w) must be at least as large, to have room for the class means.
 */
export function* searchSpace(spread: ScatterRows, spaces: readonly Space[]): Steps<{ space: Space; basis: Dense }> {
  const ofMeans = spaces.includes("range-between") ? yield* basisOf(spread, "range-between") : null;
  for (const space of spaces) {
    const basis = (space === "range-between" && ofMeans) || (yield* basisOf(spread, space));
    if (basis.rows >= Math.max(1, ofMeans?.rows ?? 0)) return { space, basis };
  }
  const message = `The space "${spaces[0]}" is empty here: ${EMPTY[spaces[0]]}. Set space to "auto".`;
  throw new EvofeatError("INVALID_OPTION", message, { option: "space" });
}

function* basisOf({ between, within, scale }: ScatterRows, space: Space): Steps<Dense> {
  if (space === "full") return identity(between.columns);
  const { axes } = yield* rowSpace(space === "range-between" ? between : within, scale);
  return space === "null-within" ? yield* orthogonalComplement(axes) : axes;
}

const EMPTY: Record<Space, string> = {
  "null-within": "the rows vary within their classes in every direction, as happens with more rows than columns",
  "range-within": "no class has any spread",
  "range-between": "the class means coincide",
  full: "no column varies",
};
