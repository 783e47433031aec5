import { squaredLengths } from "../classifiers/nearest-rule.js";
import { type Dense, identity, sum } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import { countClasses } from "../core/labels.js";
import type { Steps } from "../core/steps.js";
import { orthogonalComplement } from "../kernels/gram-schmidt.js";
import type { Space } from "./options.js";
import { rowSpace } from "./principal-axes.js";
import { meanRow, meansByClass, residuals, scaleEachRow, shiftRows } from "./rows.js";

/** Rows whose squared lengths, in any subspace, sum to its d_b (eq. 12) and its d_w (eq. 13). */
export interface ScatterRows {
  readonly between: Dense;
  readonly within: Dense;
  /** Both sums in the whole space: the size against which an eigenvalue counts as zero. */
  readonly scale: number;
}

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
  const { squares, axes } = yield* rowSpace(rows, scale);
  return scaleEachRow(axes, (axis) => Math.sqrt(squares[axis]));
}

/**
 * Section 2.2: an orthonormal basis of a search space, one vector a row. "auto" is null(S_w) if `preferNull` and
 * that space has room for the class means, and otherwise range(S_b).
 */
export function* searchSpace(
  spread: ScatterRows,
  wanted: "auto" | Space,
  preferNull: boolean,
): Steps<{ space: Space; basis: Dense }> {
  if (wanted !== "auto") {
    const basis = yield* basisOf(spread, wanted);
    if (basis.rows > 0) return { space: wanted, basis };
    throw new EvofeatError(
      "INVALID_OPTION",
      `The space "${wanted}" is empty here: ${EMPTY[wanted]}. Set space to "auto".`,
    );
  }
  const ofMeans = yield* basisOf(spread, "range-between");
  const still = preferNull ? yield* basisOf(spread, "null-within") : null;
  if (still !== null && still.rows >= Math.max(1, ofMeans.rows)) return { space: "null-within", basis: still };
  return ofMeans.rows > 0
    ? { space: "range-between", basis: ofMeans }
    : { space: "full", basis: yield* basisOf(spread, "full") };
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
