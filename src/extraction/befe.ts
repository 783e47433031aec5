import { type Dense, stack } from "../core/dense.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import { checkOptions, integer, oneOf, type Rules } from "../core/options.js";
import type { Steps } from "../core/steps.js";
import { orthonormalise } from "../kernels/gram-schmidt.js";
import { BEFEModel, type BEFESettings } from "./befe-model.js";
import { resolve, warningsOf } from "./defe.js";
import { type DEFEOptions, defeRules, withPreset } from "./options.js";
import type { Resampling } from "./partition.js";
import { type Prepared, prepare } from "./problem.js";
import { liftProjection, type Projection } from "./projection.js";
import { replicateTask } from "./replicate.js";
import { coordinates, joinColumns, scaleEachColumn } from "./rows.js";
import type { Subspace } from "./subspace.js";

export type BEFEOptions = Partial<BEFESettings>;

const rules: Rules<BEFEOptions> = {
  ...defeRules,
  replicates: integer(1, 1000),
  resample: oneOf("auto", "classes", "rows"),
  replicateShare: {
    expected: "a number above 0 and at most 1",
    accepts: (value) => typeof value === "number" && value > 0 && value <= 1,
  },
  fusion: oneOf("vote", "average"),
};

/** Class replicates need two classes on each side. */
const LEAST_CLASSES = 4;

/** Bagging evolutionary feature extraction: DEFE on several replicates of the training rows, their answers fused. */
export class BEFE extends BaseEstimator<BEFESettings> {
  constructor(options?: BEFEOptions) {
    const named = checkOptions("BEFE", options, rules);
    const { replicates = 9, resample = "auto", replicateShare = 0.75, fusion, ...shared } = named;
    const settings = withPreset(shared as DEFEOptions, resample === "classes");
    const defaultFusion = settings.preset === "paper" ? "vote" : "average";
    super("befe", { ...settings, replicates, resample, replicateShare, fusion: fusion ?? defaultFusion });
  }

  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<BEFEModel<L>> {
    const training = await beginFit(X, y, run);
    const { context, classes, warnings } = training;
    const { replicates, resample, replicateShare, fusion, ...settings } = this.options;
    const wantsClasses = resample === "classes" || (resample === "auto" && settings.validationRows !== "leave-one-out");
    const by = wantsClasses && classes.length >= LEAST_CLASSES ? "classes" : "rows";
    if (resample === "classes" && by === "rows") {
      warnings.push(`Class replicates need at least ${LEAST_CLASSES} classes, so resample is "rows".`);
    }
    const resampling: Resampling = { by, share: replicateShare };

    const prepared = await context.run(prepare(training, settings));
    const { problem } = prepared;
    const inputs = Array.from({ length: replicates }, (_, index) => ({ problem, resampling, index }));
    const subspaces = await context.map(replicateTask, inputs, "replicate");
    const projection = await context.run(jointProjection(prepared, subspaces));
    warnings.push(...subspaces.flatMap((subspace) => warningsOf(problem, subspace)));

    const members = subspaces.map((subspace) => {
      const { space, shrinkage, means, rule, search, history, partition } = subspace;
      return { space, shrinkage, components: means.columns, rule, search, history, partition };
    });
    const options = {
      ...resolve(problem, subspaces[0]),
      shrinkage: members.map(({ shrinkage }) => shrinkage).sort((a, b) => a - b)[replicates >> 1],
      components: Math.max(...members.map(({ components }) => components)),
      ...{ replicates, resample: resampling.by, replicateShare, fusion },
    };
    const means = joinColumns(subspaces.map((subspace) => subspace.means));
    return new BEFEModel(factsOf(training, options), { projection, classes, means, fusion, members });
  }
}

/** One basis for the span of all the members' features, and the mix that gives those features from it. */
function* jointProjection(prepared: Prepared, subspaces: readonly Subspace[]): Steps<Projection> {
  // Weighted by the rows' spread along each axis, what the span leaves out is small beside the features themselves.
  const spread = prepared.axes.squares.map(Math.sqrt);
  const weighted: Dense = scaleEachColumn(stack(subspaces.map(({ combinations }) => combinations)), spread);
  const span = yield* orthonormalise(weighted);
  const offset = Float64Array.from(subspaces.flatMap((subspace) => [...subspace.offset]));
  const shared = yield* liftProjection(
    prepared,
    scaleEachColumn(
      span,
      spread.map((value) => 1 / value),
    ),
    offset,
  );
  return { ...shared, mix: yield* coordinates(span, weighted) };
}
