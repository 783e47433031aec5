import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf, type Training } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import type { Rules } from "../core/options.js";
import { autoOr, between, checkOptions, integer } from "../core/options.js";
import { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import type { Problem } from "../discriminant/features.js";
import { featuresAlong } from "../discriminant/features.js";
import { liftProjection } from "../discriminant/lift.js";
import { learnWhitening } from "../discriminant/whitening.js";
import { type EvolutionOptions, evolutionDefaults, evolutionRules } from "../evolution/evolve.js";
import { columnRange } from "../linalg/rows.js";
import type { EvolvedModel } from "../models/discriminant-model.js";
import { evolvedModel } from "../models/discriminant-model.js";
import { finishFit } from "../preprocess/finish-fit.js";
import { pursuitSearch } from "../search/pursuit.js";
import type { Resolved } from "./options.js";
import { evolutionOf, namedNumber, planWhitenings } from "./plan.js";
import { runBaselineStages } from "./stages.js";

export interface EvolutionaryPursuitOptions extends EvolutionOptions {
  /** The principal components to search in: this many, or as many as there are. The search rotates them, and keeps some. */
  components?: number;
  /** λ in accuracy + λ·√(Σ‖M_j − M‖²). "auto" makes that term worth at most one row. */
  scatterWeight?: "auto" | number;
}

type Settings = Required<EvolutionaryPursuitOptions>;
export type EvolutionaryPursuitModel<L extends Label = Label> = EvolvedModel<L, Resolved<Settings>>;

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
    super("evolutionary-pursuit", { components: 30, scatterWeight: "auto", ...evolutionDefaults, ...named });
  }

  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<EvolutionaryPursuitModel<L>> {
    const training = await beginFit(X, y, run);
    return finishFit(training, await training.context.run(learn(training, this.options)));
  }
}

function* learn<L extends Label>(training: Training<L>, options: Settings): Steps<EvolutionaryPursuitModel<L>> {
  const { embedding, problem: unwhitened } = yield* runBaselineStages(training, planWhitenings("none", 1));
  const components = Math.min(options.components, unwhitened.scatter.eigenvalues.length);
  const problem = yield* whitenLeadingAxes(unwhitened, components);
  const { scatterWeight, ...found } = yield* pursuitSearch(
    problem,
    { scatterWeight: namedNumber(options.scatterWeight), evolution: evolutionOf(options) },
    { resampling: null, random: new Random(options.seed, "pursuit"), context: training.context },
  );
  const { combinations, offset, means, rule } = yield* featuresAlong(problem, found);
  const projection = yield* liftProjection(embedding, combinations, offset);
  const facts = factsOf(training, { ...options, components, scatterWeight });
  return evolvedModel("evolutionary-pursuit", facts, {
    projection,
    classes: training.classes,
    counts: training.counts,
    means,
    rule,
    provenance: found.provenance,
  });
}

/**
 * The problem in its first `count` principal axes, each with unit variance. The search sees every row, so the
 * out-of-fold scores that give the temperature stay those of nearest mean before whitening.
 */
function* whitenLeadingAxes(problem: Problem, count: number): Steps<Problem> {
  const { eigenvalues, means, counts } = problem.scatter;
  const scatter = { eigenvalues: eigenvalues.slice(0, count), means: columnRange(means, 0, count), counts };
  const candidate = { ...problem.candidates[0], shrinkage: 0, whitening: yield* learnWhitening(scatter, "total", 0) };
  const scores = columnRange(problem.scores, 0, count);
  return { ...problem, scatter, scores, whiteningName: "total", candidates: [candidate] };
}
