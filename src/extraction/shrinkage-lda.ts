import { range, rowRange } from "../core/dense.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf, type Training } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import { checkOptions } from "../core/options.js";
import type { Steps } from "../core/steps.js";
import { discriminants } from "./discriminants.js";
import { against, calibrateOn } from "./held-out.js";
import { defeRules, type Resolved, withPreset } from "./options.js";
import { bestCandidate, prepare } from "./problem.js";
import { liftProjection } from "./projection.js";
import { DiscriminantModel } from "./projection-model.js";
import { columnRange } from "./rows.js";
import { featuresAlong, requireComponents } from "./subspace.js";

export interface ShrinkageLDAOptions {
  /** "auto" keeps all that the class means span: at most one fewer than the classes. */
  components?: "auto" | number;
  /** From 0 to 1. "auto" chooses by leave-one-out. */
  shrinkage?: "auto" | number;
}

type Settings = Required<ShrinkageLDAOptions>;
export type ShrinkageLDAModel<L extends Label = Label> = DiscriminantModel<L, Resolved<Settings>>;

/** Linear discriminant analysis, with the within-class scatter shrunk towards a multiple of the identity. */
export class ShrinkageLDA extends BaseEstimator<Settings> {
  constructor(options?: ShrinkageLDAOptions) {
    const { components, shrinkage } = defeRules;
    const named = checkOptions("ShrinkageLDA", options, { components, shrinkage });
    super("shrinkage-lda", { components: "auto", shrinkage: "auto", ...named });
  }

  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<ShrinkageLDAModel<L>> {
    const training = await beginFit(X, y, run);
    return training.context.run(learn(training, this.options));
  }
}

function* learn<L extends Label>(training: Training<L>, options: Settings): Steps<ShrinkageLDAModel<L>> {
  const distance = "euclidean";
  const prepared = yield* prepare(training, withPreset({ scaling: "none", distance, shrinkage: options.shrinkage }));
  const { problem } = prepared;
  const rows = range(problem.rows.length);
  const candidate = bestCandidate(problem, rows);
  const space = yield* discriminants(problem.scatter, candidate);
  const components = options.components === "auto" ? space.axes.rows : options.components;
  requireComponents(components, space.axes.rows, "the dimensions that the class means span are");

  const means = columnRange(space.means, 0, components);
  const heldOut = yield* against(columnRange(space.unseen, 0, components), means);
  const { sharpness } = calibrateOn(heldOut, problem.classOf, rows, distance);
  const directions = rowRange(space.axes, 0, components);
  const { combinations, offset, rule } = yield* featuresAlong(directions, candidate.whitening, means, {
    distance,
    sharpness,
  });
  const projection = yield* liftProjection(prepared, combinations, offset);
  const facts = factsOf(training, { components, shrinkage: candidate.shrinkage });
  return new DiscriminantModel("shrinkage-lda", facts, { projection, classes: training.classes, means, rule });
}
