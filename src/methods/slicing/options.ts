import { counted } from "../../data/errors.js";
import type { Classifier, Estimator } from "../../data/interfaces.js";
import { autoOr, checkOptions, estimator, flag, integer, oneOf, type Rules } from "../../data/options.js";
import { type EvolutionOptions, evolutionDefaults, evolutionRules } from "../../evolution/evolve.js";
import {
  type DiscretizeOptions,
  discretizeRules,
  requireColumns,
  resolveDiscretizing,
} from "../../steps/discretize/discretize.js";
import { NaiveBayes } from "../bayes/naive-bayes.js";

/** A slice's number is one byte. */
const MOST_SLICES = 256;
/** SPEA's clustering compares every two members of a front. */
const MOST_INDIVIDUALS = 2000;
const DEFAULT_SLICES = 6;
const DEFAULT_ARCHIVE_SIZE = 20;
/** A child costs about columns², so past this many the tuned preset runs fewer generations. */
const FULL_SEARCH_COLUMNS = 1000;
/** Past this many columns, the generations that there is time for add nothing to what hill climbing finds. */
const MOST_EVOLVED_COLUMNS = 2000;
/** Their information matrix takes 576 MB. The scoring kernel could take no more than 16,384. */
const MOST_MATRIX_COLUMNS = 12_000;
const SWEEPS = 100;
/** Past the matrix's limit, a climb from a random slicing computes most of the matrix again in each sweep… */
const SWEEPS_FROM_RANDOM = 3;
/** …and one from a single large slice mostly far less. */
const SWEEPS_FROM_ONE_SLICE = 10;

/** The options of `SliceAggregate`. */
export interface SliceAggregateOptions
  extends Omit<EvolutionOptions, "generations" | "mutationRate">,
    DiscretizeOptions {
  /** "paper" runs the search as printed: every generation, and no `refine`. Default "tuned". */
  preset?: "tuned" | "paper";
  /** Up to 256. The default, "auto", is 6, or the number of columns that vary if that is less. */
  slices?: number | "auto";
  /**
   * "average", the default, evolves the mean φ (AO). "pareto" evolves a front (POS). "random" shares the columns out
   * evenly, as a control.
   */
  slicing?: "average" | "pareto" | "random";
  /** Hill climbing after the slicing. Default true, but false for "random" slicing and under the paper preset. */
  refine?: boolean;
  /**
   * "average", the default, takes the mean of the slices' probabilities (AP). "pareto" ranks the rows of a call by
   * dominance (PEA).
   */
  aggregation?: "average" | "pareto";
  /**
   * Fitted on each slice's own values. Its model needs `classes` and `predictProba`. Default NaiveBayes, with the same
   * `discretize` and `bins`.
   */
  classifier?: Estimator<Classifier>;
  /** The most slicings that the Pareto front keeps. Default 20. */
  archiveSize?: number;
  /**
   * The default, "auto", is 200 up to 1,000 columns, and falls with their square from there. Past 2,000 it only climbs,
   * unless an option of evolution is named.
   */
  generations?: number | "auto";
  /** The chance that each column of a child moves. The default, "auto", moves one on average. */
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
  generations: autoOr(integer(0, 1_000_000)),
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
    archiveSize: DEFAULT_ARCHIVE_SIZE,
    ...discretizing,
    ...evolutionDefaults,
    generations: isTuned ? "auto" : evolutionDefaults.generations,
    mutationRate: "auto",
    ...given,
  };
}

/** How one fit finds its slices. */
export interface SearchPlan {
  readonly options: ResolvedSlicing;
  /**
   * "none" keeps a random slicing. "matrix" holds the information matrix, and evolves, climbs or both. "rows" climbs from
   * a random slicing and computes the matrix's rows as it needs them. "wide" does so from one large slice.
   */
  readonly search: "none" | "matrix" | "rows" | "wide";
  /** The most sweeps of a climb. */
  readonly sweeps: number;
  readonly warnings: readonly string[];
}

/** Resolves each "auto" for a table in which `varying` of `all` columns vary. */
export function planSearch(
  settings: SliceSettings,
  varying: number,
  all: number,
  matrixColumns: number = MOST_MATRIX_COLUMNS,
): SearchPlan {
  const slices = settings.slices === "auto" ? Math.min(DEFAULT_SLICES, varying) : settings.slices;
  requireColumns("SliceAggregate", "slices", slices, varying, all);
  const mutationRate = settings.mutationRate === "auto" ? 1 / varying : settings.mutationRate;
  const still = { ...settings, slices, mutationRate, generations: 0 };
  const named = evolutionOptionsSet(settings, varying);
  const unused = (reason: string): string[] =>
    named.length === 0 ? [] : [`SliceAggregate did not use ${named.join(", ")}: ${reason}.`];
  const fitsMatrix = varying <= matrixColumns;

  if (slices === 1 || slices === varying) {
    const warnings = unused(
      `${counted(varying, "column")} can be parted into ${counted(slices, "slice")} in only one way`,
    );
    return { options: still, search: "none", sweeps: 0, warnings };
  }
  const isWide = settings.slicing === "average" && settings.refine && varying > MOST_EVOLVED_COLUMNS;
  const generations = generationsOf(settings, varying, isWide && named.length === 0);
  if (generations === 0) {
    const warnings = unused(
      `nothing evolves under ${settings.slicing === "random" ? 'slicing "random"' : "generations 0"}`,
    );
    const search = !settings.refine ? "none" : isWide ? "wide" : fitsMatrix ? "matrix" : "rows";
    const sweeps = fitsMatrix ? SWEEPS : isWide ? SWEEPS_FROM_ONE_SLICE : SWEEPS_FROM_RANDOM;
    return { options: still, search, sweeps, warnings };
  }
  if (!fitsMatrix) {
    const warning =
      `Evolving slices takes at most ${matrixColumns} columns that vary, and X has ${varying}. ` +
      `One random slicing was refined instead, in up to ${SWEEPS_FROM_RANDOM} sweeps.`;
    const options = { ...still, slicing: "random", refine: true } as const;
    return { options, search: "rows", sweeps: SWEEPS_FROM_RANDOM, warnings: [warning] };
  }
  const hasIdleArchive = settings.slicing !== "pareto" && settings.archiveSize !== DEFAULT_ARCHIVE_SIZE;
  const warnings = hasIdleArchive
    ? ['SliceAggregate did not use archiveSize: only slicing "pareto" keeps a front.']
    : [];
  return { options: { ...still, generations }, search: "matrix", sweeps: SWEEPS, warnings };
}

function generationsOf({ slicing, generations }: SliceSettings, varying: number, onlyClimbs: boolean): number {
  if (slicing === "random") return 0;
  if (generations !== "auto") return generations;
  const fraction = onlyClimbs ? 0 : Math.min(1, FULL_SEARCH_COLUMNS / varying);
  return Math.ceil(evolutionDefaults.generations * fraction * fraction);
}

/** The options of evolution that differ from their defaults, and so show that the caller expects it to run. */
function evolutionOptionsSet(settings: SliceSettings, varying: number): string[] {
  const defaults = {
    populationSize: [evolutionDefaults.populationSize],
    generations: [0, settings.preset === "paper" ? evolutionDefaults.generations : "auto"],
    crossoverRate: [evolutionDefaults.crossoverRate],
    mutationRate: ["auto", 1 / varying],
    patience: [evolutionDefaults.patience],
    archiveSize: [DEFAULT_ARCHIVE_SIZE],
  };
  return Object.entries(defaults)
    .filter(([name, values]) => !values.some((value) => value === settings[name as keyof SliceSettings]))
    .map(([name]) => name);
}
