import { argmax, sum } from "../../data/dense.js";
import { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import type { Population } from "../../evolution/evolve.js";
import { nonDominated, prune, strengthFitness } from "../../evolution/spea.js";
import { tournament } from "../../evolution/tournament.js";
import type { SliceSearch, SlicingPool } from "../../kernels/slicing/slice-search.js";
import type { ResolvedSlicing } from "./options.js";

/** In entries of the information matrix read: a few milliseconds. */
const WORK_PER_STEP = 1 << 23;
/** A population has converged after this many generations without gain, for each column. */
const STALL_PER_COLUMN = 0.25;
const LEAST_STALL = 10;
/** Under AO, tournaments of six reach a higher φ than binary ones, and sooner, as children differ less from parents. */
export const AVERAGE_TOURNAMENT = 6;
const SPEA_TOURNAMENT = 2;

interface Individual {
  readonly slot: number;
  readonly mean: number;
  /** The slices' φ in ascending order, since slice numbers are arbitrary. Empty under AO. */
  readonly objectives: ArrayLike<number>;
}

/** Columns dealt at random into slices whose sizes differ by at most one. */
export function randomSlicing(columns: number, slices: number, random: Random): Uint8Array {
  const labels = new Uint8Array(columns);
  for (let column = 0; column < columns; column++) labels[column] = column % slices;
  return random.shuffle(labels);
}

/** Slicings under AO, with one elite, or under POS, with SPEA's archive. */
export class SlicePopulation implements Population {
  readonly #pool: SlicingPool;
  readonly #slots: number;
  readonly #columns: number;
  readonly #options: ResolvedSlicing;
  readonly #random: Random;
  #individuals: readonly Individual[] = [];
  /** The best so far under AO, the front so far under POS. */
  #archive: readonly Individual[] = [];
  /** Who may be drawn as a parent, and how well each does in a tournament. */
  #mates: readonly Individual[] = [];
  #standing: ArrayLike<number> = [];
  #lastGain = { best: 0, generation: 0 };

  constructor(search: SliceSearch, columns: number, options: ResolvedSlicing) {
    this.#slots = 2 * options.populationSize + (options.slicing === "pareto" ? options.archiveSize : 1);
    this.#pool = search.pool(options.slices, this.#slots);
    this.#columns = columns;
    this.#options = options;
    this.#random = new Random(options.seed, "slice search");
  }

  /** The slicings that the search has found: one under AO, the front under POS. */
  results(): Uint8Array[] {
    return this.#archive.map(({ slot }) => this.#pool.labels(slot));
  }

  /** Makes the children as it scores them, because a child's score comes from its difference to a parent. */
  *score(): Steps<ArrayLike<number>> {
    const { populationSize, slices, slicing, archiveSize } = this.#options;
    const isPareto = slicing === "pareto";
    const taken = new Uint8Array(this.#slots);
    for (const { slot } of [...this.#mates, ...this.#archive]) taken[slot] = 1;
    const free: number[] = [];
    for (let slot = 0; slot < this.#slots; slot++) if (taken[slot] === 0) free.push(slot);
    const children = isPareto || this.#mates.length === 0 ? [] : [this.#mates[argmax(this.#standing)]];
    const childrenPerStep = Math.ceil(
      (WORK_PER_STEP * slices) / (this.#columns * this.#columns + slices * slices * slices),
    );
    while (children.length < populationSize) {
      if (children.push(this.#child(free[children.length])) % childrenPerStep === 0) yield;
    }
    const means = children.map(({ mean }) => mean);
    this.#individuals = children;
    if (isPareto) this.#archive = prune(nonDominated([...this.#archive, ...children]), archiveSize);
    return means;
  }

  keep(individual: number): void {
    if (this.#options.slicing !== "pareto") this.#archive = [this.#individuals[individual]];
  }

  breed(means: ArrayLike<number>, generation: number): void {
    const isPareto = this.#options.slicing === "pareto";
    const best = means[argmax(means)];
    if (this.#mates.length === 0 || best > this.#lastGain.best) this.#lastGain = { best, generation };
    const stall = generation - this.#lastGain.generation;
    // On few columns AO converges long before the last generation, often short of the optimum. It then starts afresh.
    if (!isPareto && stall >= Math.max(LEAST_STALL, STALL_PER_COLUMN * this.#columns)) {
      this.#mates = [];
      return;
    }
    this.#mates = isPareto ? [...this.#individuals, ...this.#archive] : this.#individuals;
    this.#standing = isPareto ? strengthFitness(this.#individuals, this.#archive).map((fitness) => -fitness) : means;
  }

  #child(slot: number): Individual {
    const { slices, slicing, crossoverRate, mutationRate } = this.#options;
    const random = this.#random;
    let quality: Float64Array;
    if (this.#mates.length === 0) {
      quality = this.#pool.place(slot, randomSlicing(this.#columns, slices, random));
    } else {
      const size = slicing === "pareto" ? SPEA_TOURNAMENT : AVERAGE_TOURNAMENT;
      const first = this.#mates[tournament(this.#standing, size, random)];
      const second = random.fraction() < crossoverRate ? this.#mates[tournament(this.#standing, size, random)] : first;
      quality = this.#pool.breed(slot, first.slot, second.slot, mutationRate, random);
    }
    const objectives = slicing === "pareto" ? Array.from(quality.sort()) : [];
    return { slot, mean: sum(quality) / slices, objectives };
  }
}
