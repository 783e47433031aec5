import { type Dense, identity, rowRange, stack } from "../../../data/dense.js";
import type { Steps } from "../../../data/steps.js";
import { orthonormalise } from "../../../kernels/algebra/gram-schmidt.js";
import { requireComponents } from "../../../models/limits.js";
import { allAxes } from "../../discriminant/discriminants.js";
import type { Problem } from "../../discriminant/features.js";
import { type Found, unsearched } from "./search.js";

export interface FirstAxes {
  readonly kind: "first-axes";
  /** Null for all that the class means span. */
  readonly components: number | null;
}

/** No search: LDA's axes, under the shrinkage that suits the given rows of the sample. */
export function* firstAxes(problem: Problem, components: number | null, rows: Int32Array): Steps<Found> {
  const all = yield* allAxes(problem, rows);
  const { lda } = all;
  const dimension = lda.axes.rows;
  const directions = components === null ? lda.axes : yield* widen(lda.axes, components);
  const provenance = unsearched(dimension, dimension);
  return {
    ...all,
    directions,
    space: "range-between",
    provenance,
    lda: directions.rows > dimension ? undefined : lda,
  };
}

/** The first `components` axes. Beyond those that the class means span, the leading principal axes fill up. */
function* widen(axes: Dense, components: number): Steps<Dense> {
  requireComponents(components, axes.columns, "the rank of the training rows is");
  if (components <= axes.rows) return rowRange(axes, 0, components);
  const leading = rowRange(identity(axes.columns), 0, Math.min(axes.columns, components + axes.rows));
  return rowRange(yield* orthonormalise(stack([axes, leading])), 0, components);
}
