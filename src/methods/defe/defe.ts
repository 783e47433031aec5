import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions, isAsPublished, type Resolved } from "../../data/options.js";
import { finishFit } from "../../models/finish-fit.js";
import { liftProjection } from "../../models/lift.js";
import { type EvolvedModel, evolvedModel } from "../discriminant/model.js";
import { type DEFEOptions, type DEFESettings, defeRules } from "./options.js";
import { resolvedOptions, warningsOf } from "./outcome.js";
import { planFit, withPreset } from "./plan.js";
import { findSubspace } from "./replicate.js";
import { stagePlan } from "./stage.js";

/** What `DEFE` fits. */
export type DEFEModel<L extends Label = Label> = EvolvedModel<L, Resolved<DEFESettings>>;

/** Direct evolutionary feature extraction: evolves a subspace of the whitened rows, and classifies by nearest mean. */
export class DEFE extends BaseEstimator<DEFESettings> {
  constructor(options?: DEFEOptions) {
    super("defe", withPreset(checkOptions("DEFE", options, defeRules)));
  }

  /** Learns to tell the classes of y apart. */
  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<DEFEModel<L>> {
    const training = await beginFit(X, y, run, { ungrouped: isAsPublished(this.options) });
    const { context } = training;
    const { classes, counts } = training.target;
    const plan = planFit(this.options, training);
    const [staged] = await context.run(stagePlan(training, plan));
    const subspace = await context.run(
      findSubspace({ problem: staged.problem, plan, resampling: null, index: 0 }, context),
    );
    const { combinations, offset, means, rule, priors, rejection, provenance } = subspace;
    const projection = await context.run(liftProjection(staged.embedding, combinations, offset));
    training.warnings.push(...warningsOf(this.options, plan, training, staged, [subspace]));
    const facts = factsOf(training, resolvedOptions(this.options, staged, subspace));
    return finishFit(
      training,
      evolvedModel(this.method, facts, { projection, classes, counts, means, rule, priors, rejection, provenance }),
    );
  }
}
