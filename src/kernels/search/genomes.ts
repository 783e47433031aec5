import type { Steps } from "../../data/steps.js";
import { type Arena, roundUp, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { type Measures, placeTrial, type Trial } from "./trial.js";

/** About two milliseconds of work. */
const CELLS_PER_STEP = 1 << 23;

/** What a genome's bits mean. */
export interface Encoding {
  readonly bits: number;
  /** Where the selection bits begin. */
  readonly boundary: number;
  /** How many times it reads a trial's rows for one individual. */
  readonly passes: number;
  /** Gives the call that judges `count` genomes, `stride` bytes apart, into four f64 each. */
  scorer(arena: Arena, trial: number): (genomes: number, count: number, stride: number, results: number) => void;
}

/** A population whose bits stay in Wasm memory. A genome's first bit is the top bit of its first byte. */
export interface Genomes {
  /** The measures of the whole search space. */
  readonly whole: Measures;
  /** An individual that spans nothing has 0 components, and its other measures mean nothing. */
  measure(): Steps<Measures[]>;
  /** Replaces the population with one child for each pair of `parents`. The first is an unchanged copy. */
  breed(parents: Int32Array, mutationRate: number, seed: number): void;
  read(individual: number): Uint8Array;
}

export function genomeBytes({ bits }: Pick<Encoding, "bits">): number {
  return Math.ceil(bits / 8);
}

/** Keeps a population in memory while `work` runs. `first` gives each genome of the first generation. */
export function withGenomes<T>(
  trial: Trial,
  encoding: Encoding,
  count: number,
  first: (individual: number) => Uint8Array,
  work: (genomes: Genomes) => Steps<T>,
): Steps<T> {
  return withArenaSteps((arena) => {
    const bytes = genomeBytes(encoding);
    const stride = roundUp(bytes + 4, 16);
    const placed = placeTrial(arena, trial);
    const score = encoding.scorer(arena, placed.address);
    let [current, next] = [arena.allocate(count * stride), arena.reserve(count * stride)];
    const pairs = arena.reserve(8 * count);
    const results = arena.allocate(32 * count);
    for (let i = 0; i < count; i++) arena.u8(current + i * stride, bytes).set(first(i));
    const batch = Math.ceil(CELLS_PER_STEP / (placed.cells * encoding.passes));

    return work({
      whole: placed.whole,
      *measure(): Steps<Measures[]> {
        for (let from = 0; from < count; from += batch) {
          if (from > 0) yield;
          score(current + from * stride, Math.min(batch, count - from), stride, results + 32 * from);
        }
        const written = arena.f64(results, 4 * count);
        const all: Measures[] = [];
        for (let i = 0; i < count; i++) all.push(placed.measures(written, i));
        return all;
      },
      breed(parents, mutationRate, seed): void {
        arena.i32(pairs, 2 * count).set(parents);
        fittingKernels(arena).breedGenomes(
          current,
          count,
          stride,
          encoding.bits,
          encoding.boundary,
          pairs,
          mutationRate,
          seed,
          next,
        );
        [current, next] = [next, current];
      },
      read: (individual) => arena.u8(current + individual * stride, bytes).slice(),
    });
  });
}

/** Puts one genome into memory, with the spare bytes that reading it needs. */
export function placeGenome(arena: Arena, genome: Uint8Array): number {
  const address = arena.allocate(genome.length + 4);
  arena.u8(address, genome.length).set(genome);
  return address;
}
