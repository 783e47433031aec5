import type { Dense } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import type { Steps } from "../data/steps.js";
import type { Embedding } from "../ridge/embedding.js";
import type { Projection } from "./projection.js";

/** One GiB of f64. */
const MOST_BASIS_CELLS = 1 << 27;

/** The projection of the caller's columns onto `combinations` (features × axes) of the principal axes. */
export function* liftProjection(
  { columns, radial, axes }: Omit<Embedding, "scatter">,
  combinations: Dense,
  offset: Float64Array = new Float64Array(combinations.rows),
): Steps<Projection> {
  requireBasisSize(combinations.rows, radial?.landmarks.columns ?? columns.kept.length);
  return { columns, radial, basis: yield* axes.lift(combinations), mix: null, offset };
}

/** Refuses a basis of this many features and columns if it is too large. */
export function requireBasisSize(features: number, columns: number): void {
  if (features * columns > MOST_BASIS_CELLS) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `${features} features of ${columns} columns make a basis of over ${MOST_BASIS_CELLS} numbers. ` +
        "Set components to fewer.",
      { option: "components" },
    );
  }
}
