import { keptColumns } from "../../columns/column-map.js";
import { warnOfMixedUnits } from "../../columns/mixed-units.js";
import { centreAll, WEIGHTINGS, type Weighted, weightColumns } from "../../columns/weighting.js";
import { range } from "../../data/dense.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf, type Training } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import { autoOr, between, checkOptions, integer, namedNumber, type Resolved, type Rules } from "../../data/options.js";
import { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { selectRows, type Table, withColumns } from "../../data/table.js";
import type { View } from "../../data/view.js";
import { type EvolutionOptions, evolutionDefaults, evolutionRules } from "../../evolution/evolve.js";
import type { Folds } from "../../held-out/folds.js";
import { calibrationFolds, type FoldFeatures, refitEachFold } from "../../held-out/refit.js";
import { columnRange } from "../../linalg/rows.js";
import { finishFit } from "../../models/finish-fit.js";
import { liftProjection } from "../../models/lift.js";
import { principalEmbedding } from "../../ridge/embedding.js";
import { learnWhitening, type Scatter, type Whitening, whiten } from "../../ridge/whitening.js";
import { warnOfSmallClass } from "../class-weight.js";
import { featuresAlong, type Problem } from "../discriminant/features.js";
import { type EvolvedModel, evolvedModel } from "../discriminant/model.js";
import { runStages } from "../discriminant/stages.js";
import { gridOf } from "../discriminant/whitenings.js";
import { evolutionOf } from "./plan.js";
import { pursuitSearch } from "./search/pursuit.js";

/** The options of `EvolutionaryPursuit`. */
export interface EvolutionaryPursuitOptions extends EvolutionOptions {
  /**
   * The principal components to search in: this many, or as many as there are. The search rotates them, and keeps some.
   * Default 30.
   */
  components?: number;
  /** λ in accuracy + λ·√(Σ‖M_j − M‖²). The default, "auto", makes that term worth at most one row. */
  scatterWeight?: "auto" | number;
}

type Settings = Required<EvolutionaryPursuitOptions>;
/** What `EvolutionaryPursuit` fits. */
export type EvolutionaryPursuitModel<L extends Label = Label> = EvolvedModel<L, Resolved<Settings>>;

const DEFAULT_COMPONENTS = 30;
/** A genome has ten bits for each pair of components. */
const MOST_COMPONENTS = 1000;

export const pursuitRules: Rules<EvolutionaryPursuitOptions> = {
  components: integer(1, MOST_COMPONENTS),
  scatterWeight: autoOr(between(0, 1e6)),
  ...evolutionRules,
};

/** Liu and Wechsler (2000): evolves Givens rotations of the whitened principal axes, and which of them to keep. */
export class EvolutionaryPursuit extends BaseEstimator<Settings> {
  constructor(options?: EvolutionaryPursuitOptions) {
    const named = checkOptions("EvolutionaryPursuit", options, pursuitRules);
    super("evolutionary-pursuit", {
      components: DEFAULT_COMPONENTS,
      scatterWeight: "auto",
      ...evolutionDefaults,
      ...named,
    });
  }

  /** Learns to tell the classes of y apart. */
  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<EvolutionaryPursuitModel<L>> {
    const training = await beginFit(X, y, run);
    return finishFit(training, await training.context.run(learn(training, this.options)));
  }
}

function* learn<L extends Label>(training: Training<L>, options: Settings): Steps<EvolutionaryPursuitModel<L>> {
  const staging = {
    kernel: "linear",
    asPublished: false,
    grid: gridOf("none", 1),
    distances: ["euclidean"],
    seed: options.seed,
  } as const;
  const [{ embedding, problem: unwhitened }] = yield* runStages(
    training,
    onlyCentre(training),
    staging,
    training.context,
  );
  const components = Math.min(options.components, unwhitened.scatter.eigenvalues.length);
  if (components < options.components && options.components !== DEFAULT_COMPONENTS) {
    training.warnings.push(
      `components is ${options.components}, but the training rows have only ${components} principal axes.`,
    );
  }
  // The search counts every row alike, so it may drop the axes that a small class needs.
  warnOfSmallClass("EvolutionaryPursuit", training);
  yield* warnOfMixedUnits(training, embedding.columns, true);
  const folds = calibrationFolds(
    selectRows(withColumns(training, keptColumns(training.view, embedding.columns.kept)), unwhitened.rows),
    options.seed,
  );
  const problem = yield* whitenLeadingAxes(unwhitened, components, folds);
  const { scatterWeight, ...found } = yield* pursuitSearch(
    problem,
    { scatterWeight: namedNumber(options.scatterWeight), evolution: evolutionOf(options) },
    { resampling: null, random: new Random(options.seed, "pursuit"), context: training.context },
  );
  const { combinations, offset, means, rule, priors } = yield* featuresAlong(problem, found);
  const projection = yield* liftProjection(embedding, combinations, offset);
  const facts = factsOf(training, { ...options, components, scatterWeight });
  return evolvedModel("evolutionary-pursuit", facts, {
    projection,
    classes: training.target.classes,
    counts: training.target.counts,
    means,
    rule,
    priors,
    provenance: found.provenance,
  });
}

function* onlyCentre(table: Table): Steps<Weighted[]> {
  return [yield* weightColumns(table, WEIGHTINGS.none)];
}

/** The scatter in its first `count` principal axes, and the whitening that gives each of them unit variance. */
function* leadingAxes(
  { eigenvalues, means, counts }: Scatter,
  count: number,
): Steps<{ scatter: Scatter; whitening: Whitening }> {
  const scatter = { eigenvalues: eigenvalues.slice(0, count), means: columnRange(means, 0, count), counts };
  return { scatter, whitening: yield* learnWhitening(scatter, "total", 0) };
}

/**
 * The problem in its first `count` principal axes, whitened. The search sees every row and is too costly to repeat,
 * so the calibration comes from folds that classify in all of their own first axes.
 */
function* whitenLeadingAxes(problem: Problem, count: number, folds: Folds | null): Steps<Problem> {
  function* fitFold(train: Table, test: View): Steps<FoldFeatures> {
    const own = yield* principalEmbedding(
      train,
      { kept: range(test.columns), scaling: yield* centreAll(train) },
      "linear",
    );
    const kept = Math.min(count, own.scatter.eigenvalues.length);
    if (kept === 0) return null;
    const { scatter, whitening } = yield* leadingAxes(own.scatter, kept);
    const rows = yield* whiten(columnRange(yield* own.axes.place(test), 0, kept), whitening);
    return { rows, prototypes: yield* whiten(scatter.means, whitening) };
  }
  const { scatter, whitening } = yield* leadingAxes(problem.scatter, count);
  const refitted = folds ? yield* refitEachFold(folds, fitFold) : undefined;
  const chosen = { ...problem.tried[0], shrinkage: 0, whitening, refitted };
  const scores = columnRange(problem.scores, 0, count);
  return { ...problem, scatter, scores, whiteningName: "total", tried: [chosen] };
}
