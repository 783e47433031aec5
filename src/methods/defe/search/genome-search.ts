import type { FitContext } from "../../../data/context.js";
import { type Dense, zeros } from "../../../data/dense.js";
import type { Generation } from "../../../data/interfaces.js";
import type { Random } from "../../../data/random.js";
import type { Steps } from "../../../data/steps.js";
import { type EvolutionOptions, evolve } from "../../../evolution/evolve.js";
import { chooseParents } from "../../../evolution/roulette.js";
import type { Distance } from "../../../kernels/prototypes/distances.js";
import { type Encoding, genomeBytes, withGenomes } from "../../../kernels/search/genomes.js";
import type { Measures, Trial } from "../../../kernels/search/trial.js";

export interface GenomeSearch {
  readonly trial: Trial;
  readonly encoding: Encoding;
  readonly options: Required<EvolutionOptions>;
  readonly random: Random;
  fitness(measures: Measures): number;
  /** Genomes to start from, beside random ones. */
  readonly founders?: readonly Uint8Array[];
  /** Turns a generation's fitnesses into the values that roulette selection sees. By default, they themselves. */
  scaleFitness?(fitness: ArrayLike<number>): ArrayLike<number>;
}

export interface GenomeResult {
  readonly genome: Uint8Array;
  readonly measures: Measures;
  /** The measures of the whole search space. */
  readonly whole: Measures;
  readonly history: Generation[];
}

/** A trial whose d_b is the prototypes' summed squared length, with no d_w. Both matrices have a column for each axis. */
export function meansTrial(prototypes: Dense, validation: Dense, truth: Int32Array, distance: Distance): Trial {
  const none = zeros(0, prototypes.columns);
  const prototypeWeights = Array(prototypes.rows).fill(1);
  return { prototypes, validation, truth, between: none, within: none, prototypeWeights, distance };
}

export function setBit(genome: Uint8Array, bit: number): void {
  genome[bit >> 3] |= 0x80 >> (bit & 7);
}

/** Section 2.3.3: roulette selection with one elite, two-point crossover and mutation. */
export function searchGenomes(search: GenomeSearch, context: FitContext): Steps<GenomeResult> {
  const { trial, encoding, options, random, founders = [] } = search;
  const first = (individual: number): Uint8Array => {
    if (individual < founders.length) return founders[individual];
    const genome = new Uint8Array(genomeBytes(encoding)).map(() => random.bits());
    // One individual is sure to span something, and elitism then keeps one in every generation.
    if (individual === 0) for (const bit of [1, encoding.boundary]) setBit(genome, bit);
    return genome;
  };
  return withGenomes(trial, encoding, options.populationSize, first, function* (genomes) {
    let measured: Measures[] = [];
    let winner = { genome: genomes.read(0), measures: genomes.whole };
    const history = yield* evolve(
      {
        *score(): Steps<number[]> {
          measured = yield* genomes.measure();
          return measured.map((measures) =>
            measures.components === 0 ? Number.NEGATIVE_INFINITY : search.fitness(measures),
          );
        },
        keep(individual): void {
          winner = { genome: genomes.read(individual), measures: measured[individual] };
        },
        breed(fitness): void {
          const wheel = search.scaleFitness?.(fitness) ?? fitness;
          genomes.breed(chooseParents(wheel, options.crossoverRate, random), options.mutationRate, random.bits());
        },
      },
      options,
      context,
    );
    return { ...winner, whole: genomes.whole, history };
  });
}
