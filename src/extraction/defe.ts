import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import { checkOptions } from "../core/options.js";
import { EvolvedModel } from "./evolved-model.js";
import { type DEFEOptions, type DEFESettings, defeRules, type Resolved, withPreset } from "./options.js";
import { type Problem, prepare } from "./problem.js";
import { liftProjection } from "./projection.js";
import { findSubspace } from "./replicate.js";
import type { Subspace } from "./subspace.js";

export type DEFEModel<L extends Label = Label> = EvolvedModel<L, Resolved<DEFESettings>>;

/** Direct evolutionary feature extraction: evolves a subspace of the whitened rows, and classifies by nearest mean. */
export class DEFE extends BaseEstimator<DEFESettings> {
  constructor(options?: DEFEOptions) {
    super("defe", withPreset(checkOptions("DEFE", options, defeRules)));
  }

  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<DEFEModel<L>> {
    const training = await beginFit(X, y, run);
    const { context, classes } = training;
    const prepared = await context.run(prepare(training, this.options));
    const { problem } = prepared;
    const subspace = await context.run(findSubspace({ problem, resampling: null, index: 0 }, context));
    const projection = await context.run(liftProjection(prepared, subspace.combinations, subspace.offset));
    training.warnings.push(...warningsOf(problem, subspace));
    const { means, rule, search, history, partition } = subspace;
    const parts = { projection, classes, means, rule, search, history, partition };
    return new EvolvedModel(this.method, factsOf(training, resolve(problem, subspace)), parts);
  }
}

/** The options as one search settled them. */
export function resolve({ settings }: Problem, { space, shrinkage, means }: Subspace): Resolved<DEFESettings> {
  const fitness = settings.fitness && "custom";
  return { ...settings, space, shrinkage, components: means.columns, fitness } as Resolved<DEFESettings>;
}

export function warningsOf({ settings }: Problem, { space, search, means }: Subspace): string[] {
  const warnings = [];
  if (space === "range-within" && settings.whitening === "total") {
    warnings.push(
      'After total whitening of wide data the class means coincide in "range-within", so expect chance accuracy.',
    );
  }
  if (means.columns > search.dimension) {
    warnings.push(
      `The class means span only ${search.dimension} of the ${means.columns} components. The rest show the rows' main spread, and tell no classes apart.`,
    );
  }
  return warnings;
}
