import { scalingName } from "../../columns/weighting.js";
import { type Dense, joinColumns, stack } from "../../data/dense.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions, integer, isAsPublished, oneOf, type Resolved, type Rules } from "../../data/options.js";
import type { Steps } from "../../data/steps.js";
import { ifFinite, rejectionQuantiles } from "../../heads/rejection.js";
import { orthonormalise } from "../../kernels/algebra/gram-schmidt.js";
import { average, coordinates, scaleEachColumn } from "../../linalg/rows.js";
import { finishFit } from "../../models/finish-fit.js";
import { liftProjection } from "../../models/lift.js";
import type { Projection } from "../../models/projection.js";
import type { Embedding } from "../../ridge/embedding.js";
import { BaggedModel, type Bagging } from "./befe-model.js";
import { type DEFESettings, defeRules } from "./options.js";
import { resolvedOptions, warningsOf } from "./outcome.js";
import { LEAST_REPLICATE_CLASSES, planBag, planResampling, withBagging } from "./plan.js";
import { replicateTask, type Subspace } from "./replicate.js";
import { chooseWeightings } from "./replicate-choices.js";
import { stagePlan } from "./stage.js";

type BEFESettings = DEFESettings & Bagging;
/** The options of DEFE, and those of the bagging. */
export type BEFEOptions = Partial<BEFESettings>;
/** What `BEFE` fits. */
export type BEFEModel<L extends Label = Label> = BaggedModel<L, Resolved<BEFESettings>>;

export const befeRules: Rules<BEFEOptions> = {
  ...defeRules,
  replicates: integer(1, 1000),
  resample: oneOf("auto", "classes", "rows"),
  replicateShare: {
    expected: "a number above 0 and at most 1",
    accepts: (value) => typeof value === "number" && value > 0 && value <= 1,
  },
  fusion: oneOf("vote", "average"),
};

/** Bagging evolutionary feature extraction: DEFE on several replicates of the training rows, their answers fused. */
export class BEFE extends BaseEstimator<BEFESettings> {
  constructor(options?: BEFEOptions) {
    super("befe", withBagging(checkOptions("BEFE", options, befeRules)));
  }

  /** Learns to tell the classes of y apart. */
  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<BEFEModel<L>> {
    const training = await beginFit(X, y, run, { ungrouped: isAsPublished(this.options) });
    const { context, warnings } = training;
    const { classes, counts } = training.target;
    const { replicates, resample, replicateShare, fusion, ...settings } = this.options;
    const plan = planBag(settings, training);
    const resampling = planResampling(this.options, classes.length);
    if (resample === "classes" && resampling.by === "rows") {
      warnings.push(`Class replicates need at least ${LEAST_REPLICATE_CLASSES} classes, so resample is "rows".`);
    }

    const staged = await context.run(stagePlan(training, plan));
    const chosen = chooseWeightings(staged, replicates, { plan, resampling });
    // Members of one weighting stand together, so that their features can come from one projection.
    const order = Array.from(chosen.keys()).sort((a, b) => chosen[a] - chosen[b]);
    const inputs = order.map((index) => ({ problem: staged[chosen[index]].problem, plan, resampling, index }));
    const subspaces = await context.map(replicateTask, inputs, "replicate");
    const projections = [];
    for (const [weighting, { embedding }] of staged.entries()) {
      const own = subspaces.filter((_, at) => chosen[order[at]] === weighting);
      if (own.length > 0) projections.push(await context.run(jointProjection(embedding, own)));
    }
    // Members of several weightings share one `basis()`, for the scaling that mutes no column.
    const common = staged.find(({ weighted }) => weighted.kind === "standard") ?? staged[0];
    const basisFactor = staged.length > 1 ? common.weighted.columns.scaling.factor : undefined;
    warnings.push(...warningsOf(this.options, plan, training, common, subspaces));

    const members = subspaces.map(({ space, shrinkage, means, rule, rejection, provenance }, at) => {
      const scaling = scalingName(staged[chosen[order[at]]].weighted);
      return { scaling, space, shrinkage, components: means.columns, rule, rejection, provenance };
    });
    const options = {
      ...resolvedOptions(settings, common, subspaces[0]),
      shrinkage: members.map(({ shrinkage }) => shrinkage).sort((a, b) => a - b)[replicates >> 1],
      components: Math.max(...members.map(({ components }) => components)),
      ...{ replicates, resample: resampling.by, replicateShare, fusion },
    };
    const means = joinColumns(subspaces.map((subspace) => subspace.means));
    const prototypes = { classes, counts, means, priors: subspaces[0].priors, rejection: fusedRejection(subspaces) };
    const parts = { ...prototypes, projections, basisFactor, fusion, members };
    return finishFit(training, new BaggedModel(factsOf(training, options), parts));
  }
}

/** The quantiles of the held-out rows' distances, which are the members' mean as for any other row. */
function fusedRejection(subspaces: readonly Subspace[]): Float64Array | undefined {
  const parts = subspaces.map(({ distances }) => distances);
  return parts.every((part) => part !== null) ? ifFinite(rejectionQuantiles(average(parts))) : undefined;
}

/** One basis for the span of all the members' features, and the mix that gives those features from it. */
function* jointProjection(embedding: Embedding, subspaces: readonly Subspace[]): Steps<Projection> {
  // Each axis is weighted by the rows' spread along it, so that what orthonormalising drops as rounding is also
  // negligible in the features.
  const spread = embedding.axes.eigenvalues.map(Math.sqrt);
  const weighted: Dense = scaleEachColumn(stack(subspaces.map(({ combinations }) => combinations)), spread);
  const span = yield* orthonormalise(weighted);
  const offset = Float64Array.from(subspaces.flatMap((subspace) => [...subspace.offset]));
  const shared = yield* liftProjection(
    embedding,
    scaleEachColumn(
      span,
      spread.map((value) => 1 / value),
    ),
    offset,
  );
  return { ...shared, mix: yield* coordinates(span, weighted) };
}
