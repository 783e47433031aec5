import { factsOf, type Training } from "../core/fit.js";
import type { Label } from "../core/interfaces.js";
import type { Steps } from "../core/steps.js";
import { weightColumns } from "../discriminant/column-weighting.js";
import { embed, type KernelName, requireEmbeddable } from "../discriminant/embedding.js";
import { combine } from "../discriminant/features.js";
import { type Calibrated, headFor } from "../discriminant/head.js";
import { liftProjection } from "../discriminant/lift.js";
import { learnWhitening, whiten, withinSquares } from "../discriminant/whitening.js";
import type { Distance } from "../kernels/prototypes.js";
import { rowSpace } from "../linalg/principal-axes.js";
import { coordinates } from "../linalg/rows.js";
import { evolvedModel } from "../models/discriminant-model.js";
import { unsearched } from "../search/search.js";
import type { DEFEModel } from "./defe.js";
import type { ScalingName } from "./options.js";
import { resolvedOptions } from "./outcome.js";
import { planFit, withPreset } from "./plan.js";

/** The options of DEFE that held-out rows would otherwise settle. */
export interface Chosen {
  readonly scaling: ScalingName;
  readonly kernel: KernelName;
  readonly shrinkage: number;
  readonly distance: Distance;
  readonly seed?: number;
}

/**
 * The model of `new DEFE({ ...chosen, evolve: false })`, for a caller that has scored held-out rows itself and so
 * supplies the calibration. The model has no profile for `warningsFor`.
 */
export function* fitChosen<L extends Label>(
  training: Training<L>,
  chosen: Chosen,
  calibrated: Calibrated,
): Steps<DEFEModel<L>> {
  const { kernel, shrinkage, distance } = chosen;
  const { classes, counts } = training;
  const settings = withPreset({ ...chosen, evolve: false });
  requireEmbeddable(training, kernel);
  const weighted = yield* weightColumns(training, planFit(settings, training).weighting);
  const embedding = yield* embed(training, weighted.columns, kernel);
  const whiteningName = withinSquares(embedding.scatter) === 0 ? "none" : "within";
  const whitening = yield* learnWhitening(embedding.scatter, whiteningName, shrinkage);
  const whitened = yield* whiten(embedding.scatter.means, whitening);
  const { axes } = yield* rowSpace(whitened);
  const head = headFor(yield* coordinates(whitened, axes), distance, calibrated);
  const { combinations, offset } = yield* combine(axes, whitening);
  const projection = yield* liftProjection(embedding, combinations, offset);
  const options = resolvedOptions(
    settings,
    { weighted, problem: { whiteningName, distance } },
    { space: "range-between", shrinkage: whiteningName === "none" ? 1 : shrinkage, means: head.means },
  );
  const provenance = unsearched(axes.rows, axes.rows);
  return evolvedModel("defe", factsOf(training, options), { projection, classes, counts, ...head, provenance });
}
