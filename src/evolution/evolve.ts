import type { FitContext } from "../data/context.js";
import type { Generation } from "../data/interfaces.js";
import { between, either, integer, oneOf, type Rules, seed } from "../data/options.js";
import { DEFAULT_SEED } from "../data/random.js";
import type { Steps } from "../data/steps.js";

/** The options of every estimator that evolves. */
export interface EvolutionOptions {
  /** The individuals in a generation. Default 100, or 32 for BandSelection. */
  populationSize?: number;
  /** The most that are scored. Default 200, or 30 for BandSelection. */
  generations?: number;
  /** The chance that two parents are crossed. Default 0.8. */
  crossoverRate?: number;
  /** The chance that each gene of a child changes. Default 0.01, or 0.03 for BandSelection. */
  mutationRate?: number;
  /**
   * Stops after this many generations without gain. With null, every generation runs. The default is 10 for the tuned
   * DEFE and BEFE where they choose their own `components`, and otherwise null.
   */
  patience?: number | null;
  /**
   * Default 0. Within a release, the same data, options and seed give the same model bit for bit, on every engine and
   * with any number of workers.
   */
  seed?: number;
}

export const evolutionRules: Rules<EvolutionOptions> = {
  populationSize: integer(2, 100_000),
  generations: integer(1, 1_000_000),
  crossoverRate: between(0, 1),
  mutationRate: between(0, 1),
  patience: either(integer(1), oneOf(null)),
  seed,
};

export const evolutionDefaults: Required<EvolutionOptions> = {
  populationSize: 100,
  generations: 200,
  crossoverRate: 0.8,
  mutationRate: 0.01,
  patience: null,
  seed: DEFAULT_SEED,
};

/** Individuals of any kind, as the generation loop sees them. */
export interface Population {
  /** Each individual's fitness. Higher wins, and −Infinity marks one that may never be the result. */
  score(): Steps<ArrayLike<number>>;
  /** Called when an individual beats all before it, so that the population can keep it as its result. */
  keep(individual: number): void;
  /** Replaces the individuals with their offspring. `generation` counts from 0. */
  breed(fitness: ArrayLike<number>, generation: number): void;
}

/** The generation loop of every search. Each generation must hold an individual with a finite fitness. */
export function* evolve(
  population: Population,
  { generations, patience }: Pick<Required<EvolutionOptions>, "generations" | "patience">,
  context: FitContext,
): Steps<Generation[]> {
  const history: Generation[] = [];
  let best = Number.NEGATIVE_INFINITY;
  let lastGain = 0;
  for (let generation = 0; ; generation++) {
    const fitness = yield* population.score();
    let [leader, total, count] = [0, 0, 0];
    for (let individual = 0; individual < fitness.length; individual++) {
      if (fitness[individual] > fitness[leader]) leader = individual;
      if (fitness[individual] === Number.NEGATIVE_INFINITY) continue;
      total += fitness[individual];
      count++;
    }
    if (fitness[leader] > best) {
      best = fitness[leader];
      lastGain = generation;
      population.keep(leader);
    }
    history.push({ best, mean: Math.min(best, total / count) });

    const done = generation + 1;
    const isLast = done === generations || generation - lastGain === patience;
    context.report({ stage: "search", done, total: isLast ? done : generations, bestFitness: best });
    if (isLast) return history;
    population.breed(fitness, generation);
    yield;
  }
}
