import { inOwnUnits, levelColumns } from "../../columns/mixed-units.js";
import { range, rowRange } from "../../data/dense.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf, type Training } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import type { Rules } from "../../data/options.js";
import { autoOr, between, checkOptions, integer } from "../../data/options.js";
import type { Steps } from "../../data/steps.js";
import { finishFit } from "../../models/finish-fit.js";
import { liftProjection } from "../../models/lift.js";
import { requireRoom } from "../../models/limits.js";
import type { Resolved } from "../defe/options.js";
import { namedNumber, planComponents, planWhitenings } from "../defe/plan.js";
import { runBaselineStages } from "../defe/stages.js";
import { discriminants } from "../discriminant/discriminants.js";
import { featuresAlong } from "../discriminant/features.js";
import { DiscriminantModel } from "../discriminant/model.js";
import { bestCandidate } from "../discriminant/whitenings.js";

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
