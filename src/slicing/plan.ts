import { NaiveBayes } from "../classifiers/naive-bayes.js";
import type { Classifier, Estimator } from "../core/interfaces.js";
import { autoOr, checkOptions, estimator, flag, integer, oneOf, type Rules } from "../core/options.js";
import { type EvolutionOptions, evolutionDefaults, evolutionRules } from "../evolution/evolve.js";
import { type DiscretizeOptions, discretizeRules, resolveDiscretizing } from "../preprocess/discretize.js";

/** A slice's number is one byte. */
const MOST_SLICES = 256;
/** SPEA's clustering compares every two members of a front. */
const MOST_INDIVIDUALS = 2000;

export interface SliceAggregateOptions
  extends Omit<EvolutionOptions, "generations" | "mutationRate">,
    DiscretizeOptions {
  /** "paper" runs the search as printed: every generation, and no `refine`. */
  preset?: "tuned" | "paper";
  /** "auto" is 6, or the number of columns that vary if that is less. */
  slices?: number | "auto";
  /** Evolve the mean φ (AO), evolve a Pareto front (POS), or deal the columns at random. */
  slicing?: "average" | "pareto" | "random";
  /** Hill climbing after the slicing. */
  refine?: boolean;
  /** Average the slices' probabilities (AP), or rank the rows of a call by dominance (PEA). */
  aggregation?: "average" | "pareto";
  /** Fitted on each slice. */
  classifier?: Estimator<Classifier>;
  /** The most slicings that the Pareto front keeps. */
  archiveSize?: number;
  /** "auto" is 200 up to 1,000 columns, and falls with the square of the columns from there. */
  generations?: number | "auto";
  /** "auto" moves one column a child, on average. */
  mutationRate?: number | "auto";
}

export type SliceSettings = Required<SliceAggregateOptions>;

/** The settings of one fit, with each "auto" resolved. */
export interface ResolvedSlicing extends SliceSettings {
  readonly slices: number;
  /** 0 where nothing evolved. */
  readonly generations: number;
  readonly mutationRate: number;
}

export const sliceAggregateRules: Rules<SliceAggregateOptions> = {
  preset: oneOf("tuned", "paper"),
  slices: autoOr(integer(1, MOST_SLICES)),
  slicing: oneOf("average", "pareto", "random"),
  refine: flag,
  aggregation: oneOf("average", "pareto"),
  classifier: estimator,
  archiveSize: integer(1, MOST_INDIVIDUALS),
  ...discretizeRules,
  ...evolutionRules,
  populationSize: integer(2, MOST_INDIVIDUALS),
  generations: autoOr(evolutionRules.generations),
  mutationRate: autoOr(evolutionRules.mutationRate),
};

export function sliceSettings(options: SliceAggregateOptions | undefined): SliceSettings {
  const given = checkOptions("SliceAggregate", options, sliceAggregateRules);
  const discretizing = resolveDiscretizing("SliceAggregate", given);
  const isTuned = given.preset !== "paper";
  return {
    preset: "tuned",
    slices: "auto",
    slicing: "average",
    // Random slicing is the control, so it stays random unless the caller asks.
    refine: isTuned && given.slicing !== "random",
    aggregation: "average",
    classifier: new NaiveBayes(discretizing),
    archiveSize: 20,
    ...discretizing,
    ...evolutionDefaults,
    generations: isTuned ? "auto" : evolutionDefaults.generations,
    mutationRate: "auto",
    ...given,
  };
}
