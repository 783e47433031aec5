import { ruleFor } from "../classifiers/nearest-rule.js";
import { type Dense, pickRows, range, zeros } from "../core/dense.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf, type Training } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import { pick } from "../core/labels.js";
import { autoOr, between, checkOptions, integer } from "../core/options.js";
import { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import { type EvolutionOptions, evolutionDefaults, evolutionRules } from "../evolution/evolve.js";
import { rotationBasis, rotationEncoding } from "../kernels/rotations.js";
import { EvolvedModel } from "./evolved-model.js";
import { searchGenomes } from "./genome-search.js";
import { type Resolved, withPreset } from "./options.js";
import { limit } from "./partition.js";
import { bestCandidate, prepare } from "./problem.js";
import { liftProjection } from "./projection.js";
import { columnRange, coordinates, scaleEachColumn } from "./rows.js";

export interface EvolutionaryPursuitOptions extends EvolutionOptions {
  /** The principal components to search in: this many, or as many as there are. The search keeps some of their turns. */
  components?: number;
  /** λ in accuracy + λ·√(Σ‖M_j − M‖²). "auto" makes that term worth at most one row. */
  scatterWeight?: "auto" | number;
}

type Settings = Required<EvolutionaryPursuitOptions>;
export type EvolutionaryPursuitModel<L extends Label = Label> = EvolvedModel<L, Resolved<Settings>>;

/** A genome has ten bits for each pair of components. */
const MOST_COMPONENTS = 1000;

/** Liu and Wechsler (2000): evolves turns of the whitened principal axes, and which of them to keep. */
export class EvolutionaryPursuit extends BaseEstimator<Settings> {
  constructor(options?: EvolutionaryPursuitOptions) {
    const rules = {
      components: integer(1, MOST_COMPONENTS),
      scatterWeight: autoOr(between(0, 1e6)),
      ...evolutionRules,
    };
    const named = checkOptions("EvolutionaryPursuit", options, rules);
    super("evolutionary-pursuit", { components: 30, scatterWeight: "auto", ...evolutionDefaults, ...named });
  }

  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<EvolutionaryPursuitModel<L>> {
    const training = await beginFit(X, y, run);
    return training.context.run(learn(training, this.options));
  }
}

function* learn<L extends Label>(training: Training<L>, options: Settings): Steps<EvolutionaryPursuitModel<L>> {
  const distance = "euclidean";
  const prepared = yield* prepare(training, withPreset({ scaling: "none", whitening: "none", distance }));
  const { scatter, classOf, scores } = prepared.problem;
  const dimension = Math.min(options.components, scatter.squares.length);
  const factors = scatter.squares.slice(0, dimension).map((squares) => Math.sqrt(training.view.rows / squares));
  const whitened = (rows: Dense): Dense => scaleEachColumn(columnRange(rows, 0, dimension), factors);
  const [rows, centres] = [whitened(scores), whitened(scatter.means)];

  const random = new Random(options.seed, "pursuit");
  const judged = limit({ classOf, classCount: centres.rows }, range(rows.rows), rows.rows, random);
  const spread = Math.sqrt(centres.values.reduce((total, value) => total + value * value, 0)) || 1;
  const scatterWeight = options.scatterWeight === "auto" ? 1 / (judged.length * spread) : options.scatterWeight;
  const none = zeros(0, dimension);
  const trial = { prototypes: centres, validation: pickRows(rows, judged), truth: pick(classOf, judged) };
  const { genome, history } = yield* searchGenomes(
    {
      trial: { ...trial, between: none, within: none, prototypeWeights: Array(centres.rows).fill(1), distance },
      encoding: rotationEncoding(dimension),
      options,
      random,
      fitness: ({ accuracy, between }) => accuracy + scatterWeight * Math.sqrt(between),
    },
    training.context,
  );

  const directions = rotationBasis(genome, dimension);
  const means = yield* coordinates(centres, directions);
  // The search saw every row, so nearest mean before whitening stands in to fit the temperature.
  const { sharpness } = bestCandidate(prepared.problem, range(rows.rows));
  return new EvolvedModel(
    "evolutionary-pursuit",
    factsOf(training, { ...options, components: dimension, scatterWeight }),
    {
      projection: yield* liftProjection(prepared, scaleEachColumn(directions, factors)),
      classes: training.classes,
      means,
      rule: ruleFor(means, { distance, sharpness }),
      search: { outcome: "evolved", dimension },
      history,
      partition: null,
    },
  );
}
