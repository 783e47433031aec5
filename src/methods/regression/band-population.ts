import { dot, sum } from "../../data/dense.js";
import { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import type { EvolutionOptions, Population } from "../../evolution/evolve.js";
import { tournament } from "../../evolution/tournament.js";
import { log } from "../../kernels/math.js";
import type { GramStack } from "../../kernels/selection/gram-stack.js";
import { logLikelihood, RELATIVE_PENALTIES } from "../../ridge/regression.js";

/** A run must raise the log marginal likelihood by this much to pay for itself. */
const COST_OF_RUN = 1;
const TOURNAMENT_SIZE = 3;
/** A child's penalty moves by up to this many places among the penalties. */
const PENALTY_STEP = 2;

export interface BandGenome {
  /** 1 for each run that is used, and otherwise 0. */
  readonly runs: Float64Array;
  /** A place in RELATIVE_PENALTIES. */
  readonly penalty: number;
}

/** The runs' centred Gram matrices, whose sum has a mean eigenvalue of 1, and the centred targets. */
export interface BandProblem {
  readonly stack: GramStack;
  /** Each run's part of that mean eigenvalue. */
  readonly sizes: Float64Array;
  readonly targets: Float64Array;
}

/** The log marginal likelihood of ridge regression on the genome's runs, less their cost. */
export function bandFitness({ stack, sizes, targets }: BandProblem, { runs, penalty }: BandGenome): number {
  const unit = dot(runs, sizes);
  if (!(unit > 0)) return Number.NEGATIVE_INFINITY;
  const ridge = RELATIVE_PENALTIES[penalty];
  const { square, logDeterminant } = stack.measure(
    runs.map((used) => used / unit),
    ridge,
    targets,
  );
  // The constant vector, which centring took out, has the ridge for its eigenvalue.
  return (
    logLikelihood({ square, logDeterminant: logDeterminant - log(ridge) }, targets.length) - COST_OF_RUN * sum(runs)
  );
}

/** Subsets of the runs. The first individual is all of them, and the best so far always survives. */
export class BandPopulation implements Population {
  best: BandGenome;
  #genomes: BandGenome[];
  readonly #known = new Map<string, number>();
  readonly #problem: BandProblem;
  readonly #options: Required<EvolutionOptions>;
  readonly #random: Random;

  constructor(problem: BandProblem, options: Required<EvolutionOptions>) {
    const random = new Random(options.seed, "bands");
    this.#genomes = Array.from({ length: options.populationSize }, (_, at) => {
      const share = at === 0 ? 1 : random.fraction() / 2;
      return {
        runs: problem.sizes.map(() => Number(random.fraction() < share)),
        penalty: random.below(RELATIVE_PENALTIES.length),
      };
    });
    [this.best] = this.#genomes;
    [this.#problem, this.#options, this.#random] = [problem, options, random];
  }

  *score(): Steps<number[]> {
    const fitness = [];
    for (const genome of this.#genomes) {
      const key = `${genome.runs.join("")} ${genome.penalty}`;
      if (!this.#known.has(key)) this.#known.set(key, bandFitness(this.#problem, genome));
      fitness.push(this.#known.get(key) as number);
      yield;
    }
    return fitness;
  }

  keep(individual: number): void {
    this.best = this.#genomes[individual];
  }

  breed(fitness: ArrayLike<number>): void {
    const [random, parents, { crossoverRate, mutationRate }] = [this.#random, this.#genomes, this.#options];
    const parent = (): BandGenome => parents[tournament(fitness, TOURNAMENT_SIZE, random)];
    this.#genomes = parents.map((_, at) => {
      if (at === 0) return this.best;
      const first = parent();
      const second = random.fraction() < crossoverRate ? parent() : first;
      const runs = first.runs.map(
        (used, run) => (random.below(2) ? used : second.runs[run]) ^ Number(random.fraction() < mutationRate),
      );
      const moved = (random.below(2) ? first : second).penalty + random.below(2 * PENALTY_STEP + 1) - PENALTY_STEP;
      return { runs, penalty: Math.min(RELATIVE_PENALTIES.length - 1, Math.max(0, moved)) };
    });
  }
}
