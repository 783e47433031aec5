import type { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { type Arena, roundUp, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { type Climbed, type ClimbRules, climb, type InformationRows, REDUNDANCY_SCALE, type Slicing } from "./climb.js";

/** Relevance is summed once a column and not once a pair, so it can be this much finer. */
const RELEVANCE_FACTOR = 1 << 18;
const MIRROR_ROWS = 16;
const CELLS_PER_STEP = 1 << 21;

/** The slicings of a population, in numbered slots that stay in Wasm memory. */
export interface SlicingPool {
  /** Both give each slice's φ, in an array that the next call overwrites. */
  place(slot: number, labels: Uint8Array): Float64Array;
  /** A child of two slots, or of one that is named twice. It is scored from its difference to `first`. */
  breed(slot: number, first: number, second: number, mutationRate: number, random: Random): Float64Array;
  labels(slot: number): Uint8Array;
}

/** What can be done while the whole information matrix is in memory. */
export interface SliceSearch {
  pool(slices: number, slots: number): SlicingPool;
  climb(start: Slicing, rules: ClimbRules): Steps<Climbed>;
}

/** Lends a search over the matrix whose lower triangle the blocks hold, in order. Empties `blocks` as it goes. */
export function withSliceSearch<T>(
  blocks: Int32Array[],
  relevance: Float64Array,
  work: (search: SliceSearch) => Steps<T>,
): Steps<T> {
  return withArenaSteps(function* (arena) {
    const size = relevance.length;
    const matrix = yield* placeMatrix(arena, blocks, size);
    const rowAt = (column: number): number => matrix + 4 * size * column;
    const entropy = relevance.map((_, j) => arena.i32(rowAt(j) + 4 * j, 1)[0]);
    let rows = 0;
    const isDue = (): boolean => ++rows % Math.ceil(CELLS_PER_STEP / size) === 0;
    const sweep: InformationRows["sweep"] = function* (move) {
      for (let column = 0; column < size; column++) if (move(column, () => rowAt(column)) && isDue()) yield;
    };
    return yield* work({
      pool: (slices, slots) => makePool(arena, matrix, relevance, slices, slots),
      *climb(start, rules): Steps<Climbed> {
        const floor = arena.top;
        const table = arena.allocate(8 * start.slices * size);
        for (let column = 0; column < size; column++) {
          fittingKernels(arena).addInformation(rowAt(column), size, 1, table + 8 * size * start.labels[column]);
          if (isDue()) yield;
        }
        const climbed = yield* climb(arena, { sweep, entropy, relevance }, start, table, rules);
        arena.top = floor;
        return climbed;
      },
    });
  });
}

function* placeMatrix(arena: Arena, blocks: Int32Array[], size: number): Steps<number> {
  const matrix = arena.reserve(4 * size * size);
  let row = 0;
  for (let block = blocks.shift(); block !== undefined; block = blocks.shift()) {
    for (let at = 0; at < block.length; at += ++row) {
      arena.i32(matrix + 4 * size * row, size).set(block.subarray(at, at + row + 1));
      if (row % MIRROR_ROWS !== MIRROR_ROWS - 1 && row !== size - 1) continue;
      fittingKernels(arena).mirrorRows(matrix, size, row - (row % MIRROR_ROWS), row + 1);
      yield;
    }
  }
  return matrix;
}

function makePool(arena: Arena, matrix: number, relevance: Float64Array, slices: number, slots: number): SlicingPool {
  const { matchSlices, crossSlicings, mutateSlicing, fillEmptySlices, scoreSlicing } = fittingKernels(arena);
  const size = relevance.length;
  const labelBytes = roundUp(size, 64);
  const recordBytes = labelBytes + 16 * slices;
  const fixed = BigInt64Array.from(relevance, (bits) => BigInt(Math.round(bits * REDUNDANCY_SCALE * RELEVANCE_FACTOR)));
  const relevanceAt = arena.put(new Uint8Array(fixed.buffer));
  const records = arena.allocate(slots * recordBytes);
  const scratch = arena.reserve(4 * (slices + 1) * (size + 10));
  const qualityAt = arena.reserve(8 * slices);
  const at = (slot: number): number => records + slot * recordBytes;
  let quality = arena.f64(qualityAt, slices);
  const score = (record: number, parent: number): Float64Array => {
    scoreSlicing(
      matrix,
      relevanceAt,
      1 / RELEVANCE_FACTOR,
      size,
      slices,
      labelBytes,
      record,
      parent,
      scratch,
      qualityAt,
    );
    // A climb in between may have grown the memory, which empties the array.
    if (quality.length === 0) quality = arena.f64(qualityAt, slices);
    return quality;
  };
  return {
    place(slot, labels): Float64Array {
      arena.u8(at(slot), size).set(labels);
      return score(at(slot), at(slot));
    },
    breed(slot, first, second, mutationRate, random): Float64Array {
      const child = at(slot);
      matchSlices(at(first), at(second), size, slices, scratch, child);
      if (first !== second) crossSlicings(at(first), child, size, random.bits());
      mutateSlicing(child, size, slices, mutationRate, random.bits());
      fillEmptySlices(child, size, slices, random.bits(), scratch);
      return score(child, at(first));
    },
    labels: (slot) => arena.u8(at(slot), size).slice(),
  };
}
