import type { Dense } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import type { Steps } from "../core/steps.js";
import type { Projection } from "../models/projection.js";
import type { Embedding } from "./embedding.js";

/** One GiB of f64. */
const MOST_BASIS_CELLS = 1 << 27;

/** The projection of the caller's columns onto `combinations` (features × axes) of the principal axes. */
export function* liftProjection(
  { columns, axes }: Pick<Embedding, "columns" | "axes">,
  combinations: Dense,
  offset: Float64Array = new Float64Array(combinations.rows),
): Steps<Projection> {
  if (combinations.rows * columns.kept.length > MOST_BASIS_CELLS) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `${combinations.rows} features of ${columns.kept.length} columns make a basis of over ${MOST_BASIS_CELLS} numbers. ` +
        "Set components to fewer.",
      { option: "components" },
    );
  }
  return { columns, basis: yield* axes.lift(combinations), mix: null, offset };
}
