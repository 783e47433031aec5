import { argmax, range, sum } from "../core/dense.js";
import { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import type { Population } from "../evolution/evolve.js";
import { nonDominated, prune, strengthFitness } from "../evolution/spea.js";
import { tournament } from "../evolution/tournament.js";
import type { SliceSearch, SlicingPool } from "../kernels/slice-search.js";
import type { ResolvedSlicing } from "./slice-options.js";

/** In entries of the information matrix read: a few milliseconds. */
const WORK_PER_STEP = 1 << 23;
/** How often a child that repeats another is bred again. */
const MOST_RETRIES = 3;
/** Past this many columns repeats are no loss: evolution ends far from any optimum that they could trap it in. */
const MOST_COLUMNS_TO_RETRY = 64;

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

  constructor(search: SliceSearch, columns: number, options: ResolvedSlicing) {
    this.#slots = 2 * options.populationSize + (options.slicing === "pareto" ? options.archiveSize : 0);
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
    for (const { slot } of this.#mates) taken[slot] = 1;
    const free = range(this.#slots).filter((slot) => taken[slot] === 0);
    const children = isPareto ? [] : [...this.#archive];
    const seen = this.#columns > MOST_COLUMNS_TO_RETRY ? null : new Set(this.#mates.map(({ mean }) => mean));
    const childrenPerStep = Math.ceil(
      (WORK_PER_STEP * slices) / (this.#columns * this.#columns + slices * slices * slices),
    );
    while (children.length < populationSize) {
      const slot = free[children.length];
      let child = this.#child(slot);
      for (let retry = 0; retry < MOST_RETRIES && seen?.has(child.mean); retry++) child = this.#child(slot);
      seen?.add(child.mean);
      if (children.push(child) % childrenPerStep === 0) yield;
    }
    const means = children.map(({ mean }) => mean);
    this.#individuals = children;
    this.#archive = isPareto
      ? prune(nonDominated([...this.#archive, ...children]), archiveSize)
      : [children[argmax(means)]];
    return means;
  }

  keep(): void {
    // The archive holds the best already.
  }

  breed(means: ArrayLike<number>): void {
    const isPareto = this.#options.slicing === "pareto";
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
      const first = this.#mates[tournament(this.#standing, random)];
      const second = random.fraction() < crossoverRate ? this.#mates[tournament(this.#standing, random)] : first;
      quality = this.#pool.breed(slot, first.slot, second.slot, mutationRate, random);
    }
    // Sorted before summing, so that renumbering the slices cannot change the mean's last bit.
    quality.sort();
    return { slot, mean: sum(quality) / slices, objectives: slicing === "pareto" ? Array.from(quality) : [] };
  }
}
