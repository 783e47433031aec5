import { range, rowRange } from "../core/dense.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf, type Training } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import type { Rules } from "../core/options.js";
import { autoOr, between, checkOptions, integer } from "../core/options.js";
import type { Steps } from "../core/steps.js";
import { bestCandidate } from "../discriminant/candidates.js";
import { discriminants } from "../discriminant/discriminants.js";
import { featuresAlong } from "../discriminant/features.js";
import { liftProjection } from "../discriminant/lift.js";
import { DiscriminantModel } from "../models/discriminant-model.js";
import { finishFit } from "../preprocess/finish-fit.js";
import { requireRoom } from "./limits.js";
import { inOwnUnits, levelColumns } from "./mixed-units.js";
import type { Resolved } from "./options.js";
import { namedNumber, planComponents, planWhitenings } from "./plan.js";
import { runBaselineStages } from "./stages.js";

export interface ShrinkageLDAOptions {
  /** "auto" keeps all that the class means span: at most one fewer than the classes. */
  components?: "auto" | number;
  /** From 0 to 1. "auto" chooses by leave-one-out. */
  shrinkage?: "auto" | number;
}

type Settings = Required<ShrinkageLDAOptions>;
export type ShrinkageLDAModel<L extends Label = Label> = DiscriminantModel<L, Resolved<Settings>>;

export const shrinkageLDARules: Rules<ShrinkageLDAOptions> = {
  components: autoOr(integer(1)),
  shrinkage: autoOr(between(0, 1)),
};

/** Linear discriminant analysis, with the within-class scatter shrunk towards a multiple of the identity. */
export class ShrinkageLDA extends BaseEstimator<Settings> {
  constructor(options?: ShrinkageLDAOptions) {
    const named = checkOptions("ShrinkageLDA", options, shrinkageLDARules);
    super("shrinkage-lda", { components: "auto", shrinkage: "auto", ...named });
  }

  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<ShrinkageLDAModel<L>> {
    const training = await beginFit(X, y, run);
    return finishFit(training, await training.context.run(learn(training, this.options)));
  }
}

function* learn<L extends Label>(training: Training<L>, options: Settings): Steps<ShrinkageLDAModel<L>> {
  requireRoom(training.view, namedNumber(options.components), training.counts.length - 1, true);
  const { embedding, problem } = yield* runBaselineStages(
    training,
    levelColumns(training),
    planWhitenings("within", options.shrinkage),
  );
  const calibrationRows = range(problem.rows.length);
  const candidate = bestCandidate(problem, calibrationRows, problem.distance);
  const lda = yield* discriminants(problem.scatter, candidate);
  const components = planComponents(options.components, lda.axes.rows, "the dimensions that the class means span are");
  const { combinations, offset, means, rule, rejection } = yield* featuresAlong(problem, {
    candidate,
    directions: rowRange(lda.axes, 0, components),
    calibrationRows,
    lda,
  });
  const projection = inOwnUnits(yield* liftProjection(embedding, combinations, offset));
  const facts = factsOf(training, { components, shrinkage: candidate.shrinkage });
  return new DiscriminantModel("shrinkage-lda", facts, {
    projection,
    classes: training.classes,
    counts: training.counts,
    means,
    rule,
    rejection,
  });
}
