import type { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import { type Arena, roundUp, withArenaSteps } from "./arena.js";
import { Information, triangleStart } from "./information.js";
import type { Planes } from "./states.js";

/** A search counts in 2⁻²⁷ bits: 32 states hold at most 5 bits, and four entries must add up within 32 bits. */
const REDUNDANCY_SCALE = 1 << 27;
/** Relevance is summed once a column and not once a pair, so it can be this much finer. */
const RELEVANCE_FACTOR = 1 << 18;
const MIRROR_ROWS = 16;
const CELLS_PER_STEP = 1 << 21;

/** Rows `from` up to `to` of the information matrix's lower triangle. */
export interface Block {
  readonly planes: Planes;
  readonly from: number;
  readonly to: number;
}

/** The number of slices, and each column's slice. No slice is empty. */
export interface Slicing {
  readonly slices: number;
  readonly labels: Uint8Array;
}

/** The slicings of a population, in numbered slots that stay in Wasm memory. */
export interface SlicingPool {
  /** Both give each slice's φ, in an array that the next call overwrites. */
  place(slot: number, labels: Uint8Array): Float64Array;
  /** A child of two slots, or of one that is named twice. It is scored from its difference to `first`. */
  breed(slot: number, first: number, second: number, mutationRate: number, random: Random): Float64Array;
  labels(slot: number): Uint8Array;
}

export interface ClimbRules {
  /** Keeps only moves whose result dominates, not all that raise the mean φ. */
  readonly pareto: boolean;
  readonly sweeps: number;
}

/** What can be done while the whole information matrix is in memory. */
export interface SliceSearch {
  pool(slices: number, slots: number): SlicingPool;
  climb(start: Slicing, rules: ClimbRules): Steps<Climbed>;
}

export interface Climbed {
  readonly labels: Uint8Array;
  /** Each slice's φ, as the search counts it. */
  readonly quality: number[];
}

/** Gives the address of I(column, j) for j below `to`, as i32 in the search's fixed point. */
type RowSource = (column: number, to: number) => number;

function computedRows(arena: Arena, planes: Planes): { information: Information; rowAt: RowSource } {
  const information = new Information(arena, planes);
  const fixed = arena.reserve(4 * (planes.columns + 1));
  const rowAt: RowSource = (column, to) => {
    information.row(column, 0, to);
    arena.kernels.toFixedPoint(information.out, to, REDUNDANCY_SCALE, fixed);
    return fixed;
  };
  return { information, rowAt };
}

/** A block's rows, packed, in the search's fixed point. */
export function informationBlock({ planes, from, to }: Block): Steps<Int32Array> {
  return withArenaSteps(function* (arena) {
    const { information, rowAt } = computedRows(arena, planes);
    const packed = new Int32Array(triangleStart(to) - triangleStart(from));
    for (let column = from; column < to; column++) {
      packed.set(arena.i32(rowAt(column, column + 1), column + 1), triangleStart(column) - triangleStart(from));
      if (information.isDue()) yield;
    }
    return packed;
  });
}

/** What a block adds to the table of each column's summed information with each slice, [slice][column]. */
export function sliceTableBlock({ planes, from, to }: Block, { slices, labels }: Slicing): Steps<Float64Array> {
  return withArenaSteps(function* (arena) {
    const size = planes.columns;
    const { information, rowAt } = computedRows(arena, planes);
    const labelsAt = arena.put(labels);
    const table = arena.allocate(8 * slices * size);
    for (let column = from; column < to; column++) {
      const row = rowAt(column, column + 1);
      arena.kernels.addInformation(row, column + 1, 1, table + 8 * size * labels[column]);
      arena.kernels.addInformationBySlice(row, column, labelsAt, size, table);
      if (information.isDue()) yield;
    }
    return arena.f64(table, slices * size).slice();
  });
}

/** Hill climbing with no matrix in memory: each move computes its column's row. `table` is the sum of all blocks'. */
export function climbWithoutMatrix(
  planes: Planes,
  relevance: Float64Array,
  start: Slicing,
  table: Float64Array,
  rules: ClimbRules,
): Steps<Climbed> {
  return withArenaSteps((arena) => {
    const { information, rowAt } = computedRows(arena, planes);
    const entropy = relevance.map((_, j) => Math.round(information.row(j, j, j + 1)[0] * REDUNDANCY_SCALE));
    return climb(
      arena,
      { rowAt, entropy, relevance, isDue: () => information.isDue() },
      start,
      arena.put(table),
      rules,
    );
  });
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
    return yield* work({
      pool: (slices, slots) => makePool(arena, matrix, relevance, slices, slots),
      *climb(start, rules): Steps<Climbed> {
        const floor = arena.top;
        const table = arena.allocate(8 * start.slices * size);
        for (let column = 0; column < size; column++) {
          arena.kernels.addInformation(rowAt(column), size, 1, table + 8 * size * start.labels[column]);
          if (isDue()) yield;
        }
        const climbed = yield* climb(arena, { rowAt, entropy, relevance, isDue }, start, table, rules);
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
      arena.kernels.mirrorRows(matrix, size, row - (row % MIRROR_ROWS), row + 1);
      yield;
    }
  }
  return matrix;
}

function makePool(arena: Arena, matrix: number, relevance: Float64Array, slices: number, slots: number): SlicingPool {
  const { matchSlices, crossSlicings, mutateSlicing, fillEmptySlices, scoreSlicing } = arena.kernels;
  const size = relevance.length;
  const labelBytes = roundUp(size, 64);
  const recordBytes = labelBytes + 16 * slices;
  const fixed = BigInt64Array.from(relevance, (bits) => BigInt(Math.round(bits * REDUNDANCY_SCALE * RELEVANCE_FACTOR)));
  const relevanceAt = arena.put(new Uint8Array(fixed.buffer));
  const records = arena.allocate(slots * recordBytes);
  const scratch = arena.reserve(12 * slices * (size + 9));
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

interface Terrain {
  readonly rowAt: RowSource;
  /** In the search's fixed point. */
  readonly entropy: Float64Array;
  /** In bits. */
  readonly relevance: Float64Array;
  isDue(): boolean;
}

/** Sweeps over the columns, moving each to the slice where it gains most, until none moves or the sweeps run out. */
function* climb(arena: Arena, terrain: Terrain, start: Slicing, table: number, rules: ClimbRules): Steps<Climbed> {
  const { moveColumn, addInformation } = arena.kernels;
  const { rowAt, entropy, isDue } = terrain;
  const { slices } = start;
  const size = entropy.length;
  const relevance = terrain.relevance.map((bits) => bits * REDUNDANCY_SCALE);
  const labelsAt = arena.put(start.labels);
  const totalsAt = arena.allocate(24 * slices);
  const labels = arena.u8(labelsAt, size);
  const totals = arena.f64(totalsAt, 3 * slices);
  const sums = arena.f64(table, slices * size);
  for (let j = 0; j < size; j++) {
    totals[3 * labels[j]]++;
    totals[3 * labels[j] + 1] += relevance[j];
    totals[3 * labels[j] + 2] += sums[labels[j] * size + j];
  }
  for (let sweep = 0, moved = true; moved && sweep < rules.sweeps; sweep++) {
    moved = false;
    for (let j = 0; j < size; j++) {
      const from = labels[j];
      const to = moveColumn(j, relevance[j], entropy[j], labelsAt, size, slices, table, totalsAt, rules.pareto);
      if (to < 0) continue;
      const row = rowAt(j, size);
      addInformation(row, size, -1, table + 8 * size * from);
      addInformation(row, size, 1, table + 8 * size * to);
      moved = true;
      if (isDue()) yield;
    }
    yield;
  }
  const quality = Array.from({ length: slices }, (_, s) =>
    totals[3 * s + 2] > 0 ? (totals[3 * s] * totals[3 * s + 1]) / totals[3 * s + 2] : 0,
  );
  return { labels: labels.slice(), quality };
}
