import { levelColumns } from "../../columns/mixed-units.js";
import { SCALINGS, type ScalingName, WEIGHTINGS, type Weighted, weightColumns } from "../../columns/weighting.js";
import { range, rowRange } from "../../data/dense.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf, type Training } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import {
  autoOr,
  between,
  checkOptions,
  integer,
  namedNumber,
  oneOf,
  type Resolved,
  type Rules,
} from "../../data/options.js";
import { DEFAULT_SEED } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { DISTANCES, type Distance } from "../../kernels/prototypes/distances.js";
import { scaleEachRow } from "../../linalg/rows.js";
import { finishFit } from "../../models/finish-fit.js";
import { liftProjection } from "../../models/lift.js";
import { componentsOf, requireRoom } from "../../models/limits.js";
import type { Projection } from "../../models/projection.js";
import { KERNELS, type KernelName } from "../../ridge/embedding.js";
import { allAxes } from "../discriminant/discriminants.js";
import { featuresAlong } from "../discriminant/features.js";
import { type Discriminant, DiscriminantModel } from "../discriminant/model.js";
import { runStages } from "../discriminant/stages.js";
import { gridOf } from "../discriminant/whitenings.js";

/** The options of `ShrinkageLDA`. */
export interface ShrinkageLDAOptions {
  /**
   * The features to keep. The default, "auto", keeps all that the class means span: at most one fewer than the classes.
   */
  components?: "auto" | number;
  /**
   * From 0 to 1. The default, "auto", chooses by leave-one-out. scikit-learn's shrinks towards the scatter's trace over
   * the columns, so on wide data equal values differ.
   */
  shrinkage?: "auto" | number;
  /** As DEFE's. The default, "level", only centres, but for columns whose units are far from the rest's. */
  scaling?: "level" | ScalingName;
  /** As DEFE's. Default "linear". */
  kernel?: KernelName;
  /** Default "euclidean". "auto" chooses by leave-one-out. */
  distance?: "auto" | Distance;
}

type Settings = Required<ShrinkageLDAOptions>;
/** What `ShrinkageLDA` fits. */
export type ShrinkageLDAModel<L extends Label = Label> = DiscriminantModel<L, Resolved<Settings>>;

/** All that a model is made of, as plain data. */
export interface ShrinkageParts<L extends Label = Label> {
  readonly options: Resolved<Settings>;
  readonly parts: Discriminant<L>;
}

export const shrinkageLDARules: Rules<ShrinkageLDAOptions> = {
  components: autoOr(integer(1)),
  shrinkage: autoOr(between(0, 1)),
  scaling: oneOf("level", ...SCALINGS),
  kernel: oneOf(...KERNELS),
  distance: oneOf("auto", ...DISTANCES),
};

/** Linear discriminant analysis, with the within-class scatter shrunk towards a multiple of the identity. */
export class ShrinkageLDA extends BaseEstimator<Settings> {
  constructor(options?: ShrinkageLDAOptions) {
    const named = checkOptions("ShrinkageLDA", options, shrinkageLDARules);
    super("shrinkage-lda", {
      components: "auto",
      shrinkage: "auto",
      scaling: "level",
      kernel: "linear",
      distance: "euclidean",
      ...named,
    });
  }

  /** Learns to tell the classes of y apart. */
  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<ShrinkageLDAModel<L>> {
    const training = await beginFit(X, y, run);
    const { options, parts } = await training.context.run(learnShrinkageLDA(training, this.options, DEFAULT_SEED));
    return finishFit(training, new DiscriminantModel(this.method, factsOf(training, options), parts));
  }
}

/** `seed` is of the folds, where there are any. */
export function* learnShrinkageLDA<L extends Label>(
  training: Training<L>,
  settings: Settings,
  seed: number,
): Steps<ShrinkageParts<L>> {
  const { classes, counts } = training.target;
  const { scaling, kernel } = settings;
  if (kernel === "linear") requireRoom(training.view, namedNumber(settings.components), counts.length - 1, true);
  const distances = settings.distance === "auto" ? DISTANCES : [settings.distance];
  const staging = {
    kernel,
    asPublished: false,
    grid: gridOf("within", namedNumber(settings.shrinkage)),
    distances,
    seed,
  };
  const [{ embedding, problem }] = yield* runStages(training, weigh(training, scaling), staging, training.context);
  const all = yield* allAxes(problem, range(problem.rows.length));
  const components = componentsOf(
    settings.components,
    all.directions.rows,
    "the dimensions that the class means span are",
  );
  const directions = rowRange(all.directions, 0, components);
  const { combinations, offset, means, rule, priors, rejection } = yield* featuresAlong(problem, {
    ...all,
    directions,
  });
  const lifted = yield* liftProjection(embedding, combinations, offset);
  const projection = scaling === "level" && kernel === "linear" ? inOwnUnits(lifted) : lifted;
  return {
    options: { components, shrinkage: all.chosen.shrinkage, scaling, kernel, distance: rule.distance },
    parts: { projection, classes, counts, means, rule, priors, rejection },
  };
}

function* weigh(training: Training, scaling: Settings["scaling"]): Steps<Weighted[]> {
  if (scaling !== "level") return [yield* weightColumns(training, WEIGHTINGS[scaling])];
  return [{ kind: "none", columns: yield* levelColumns(training) }];
}

/** The same features, from a basis that applies to columns which are only centred. */
function inOwnUnits(projection: Projection): Projection {
  const { scaling, deviations } = projection.columns;
  const { factor } = scaling;
  const columns = {
    ...projection.columns,
    scaling: { ...scaling, factor: factor.map(() => 1) },
    deviations: deviations?.map((value, at) => value / factor[at]),
  };
  return { ...projection, columns, basis: scaleEachRow(projection.basis, (at) => factor[at]) };
}
