import type { FitContext } from "../core/context.js";
import { type Dense, identity, rowRange, stack } from "../core/dense.js";
import type { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import { orthonormalise } from "../kernels/gram-schmidt.js";
import { multiply } from "../kernels/product.js";
import { discriminants } from "./discriminants.js";
import { fewFeatures } from "./few-features.js";
import { partitionRows, type Resampling } from "./partition.js";
import { bestCandidate, type Problem, wantsFew } from "./problem.js";
import { pruneFeatures } from "./prune-features.js";
import { coordinates } from "./rows.js";
import { featuresAlong, type Provenance, requireComponents, type Subspace } from "./subspace.js";
import { whiten, withinSquares } from "./whitening.js";

/** The search in the discriminant axes, judged on rows that were left out one at a time. */
export function* tunedSearch(
  problem: Problem,
  resampling: Resampling | null,
  random: Random,
  context: FitContext,
): Steps<Subspace> {
  const { classOf, groupOf, scatter, settings } = problem;
  const rows = partitionRows({ classOf, classCount: scatter.counts.length, groupOf }, 0, resampling, random).fitting;
  if (wantsFew(settings, scatter.counts.length)) {
    const few = yield* fewFeatures(problem, rows, random, context);
    if (few !== null) return few;
  }

  const candidate = bestCandidate(problem, rows);
  const { whitening, shrinkage } = candidate;
  const space = yield* discriminants(scatter, candidate);
  const dimension = space.axes.rows;
  let { sharpness } = candidate;
  let directions = space.axes;
  let provenance: Provenance = { search: { outcome: "whole-space", dimension }, history: [], partition: null };
  if (settings.components !== "auto") {
    directions = yield* widen(space.axes, settings.components);
  } else if (settings.evolve && dimension > 1 && withinSquares(scatter) > 0) {
    const { kept, ...found } = yield* pruneFeatures(problem, space, rows, random, context);
    provenance = found;
    if (kept !== null) [directions, sharpness] = [yield* multiply(kept.basis, space.axes), kept.sharpness];
  }
  const means = yield* coordinates(yield* whiten(scatter.means, whitening), directions);
  const features = yield* featuresAlong(directions, whitening, means, {
    distance: settings.distance,
    sharpness: problem.sharpness ?? sharpness,
  });
  return { ...features, ...provenance, space: "range-between", shrinkage };
}

/** Makes up more features than the class means span with what is left of the first principal axes. */
function* widen(axes: Dense, components: number): Steps<Dense> {
  requireComponents(components, axes.columns, "the rank of the training rows is");
  if (components <= axes.rows) return rowRange(axes, 0, components);
  const leading = rowRange(identity(axes.columns), 0, Math.min(axes.columns, components + axes.rows));
  return rowRange(yield* orthonormalise(stack([axes, leading])), 0, components);
}
