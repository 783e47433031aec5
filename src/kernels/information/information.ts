import type { Steps } from "../../data/steps.js";
import { type Arena, roundUp, withArenaSteps } from "../arena.js";
import { type FittingKernels, fittingKernels } from "../fitting.js";
import { classEnds, type Planes, putPlanes, wordsFor } from "./states.js";

/** Past this many states a byte histogram is faster than (states − 1)² passes over planes. */
const MOST_PLANE_STATES = 8;
/** The rows that one vector holds. */
const MOST_SHORT_ROWS = 128;
/** The columns whose rows are computed together. */
export const BAND = 32;
/** Tabling a band costs as much as counting it against 200 columns, and shorter rows than this do not repay it. */
const LEAST_BAND_LENGTH = 96;
/** A band's counts are u16. */
const MOST_BAND_ROWS = 0xffff;
/** The runs of 8 rows that are tabled at once, in 16 KiB each, which the second-level cache holds with room to spare. */
const GROUPS = 16;
/** The columns counted against a band at once. Their counts take 384 KiB, and stay in that cache from pass to pass. */
const TILE = 1536;
/** In word operations: a few milliseconds. */
export const WORK_PER_STEP = 1 << 22;

/** About how many word operations one pair of columns costs. */
export function pairWork({ rows, states }: Planes): number {
  return states * states + Math.min(2 * rows, (states - 1) * (states - 1) * wordsFor(rows));
}

/** Tables n·log₂ n up to `rows` in fixed point. `unit` turns a sum of its entries into bits. */
export function entropyTable(arena: Arena, rows: number): { table: number; unit: number } {
  // N × scale stays under 2⁵⁶, so that sums of N·log₂ N × scale fit in an i64.
  const scale = 0x100_0000 * (1 << Math.clz32(rows));
  const table = arena.allocate(8 * (rows + 1));
  fittingKernels(arena).fillEntropyTable(table, rows, scale);
  return { table, unit: 1 / (rows * scale) };
}

/** Writes one f64 information for each column from `from` up to `to`, all of them about one other column. */
export type RowKernel = (from: number, to: number, out: number) => void;

/** Discretised columns in memory, ready to give the mutual information between them. */
export class Information {
  /** Whether `rows` is any faster than `row`. */
  readonly hasBands: boolean;
  /** Holds what `row` computed last, as f64. */
  readonly #out: number;
  readonly #arena: Arena;
  readonly #kernels: FittingKernels;
  readonly #planes: Planes;
  readonly #pairWork: number;
  readonly #bits: number;
  readonly #table: number;
  readonly #unit: number;
  readonly #margins: number;
  readonly #sums: number;
  readonly #scratch: number;
  readonly #bytes: number = 0;
  #bandMemory: number[] | undefined;
  #triples = 0;
  #work = 0;

  constructor(arena: Arena, planes: Planes) {
    const { rows, columns, states } = planes;
    const kernels = fittingKernels(arena);
    this.#arena = arena;
    this.#kernels = kernels;
    this.#planes = planes;
    this.#pairWork = pairWork(planes);
    this.hasBands = states === 3 && rows <= MOST_BAND_ROWS;
    ({ table: this.#table, unit: this.#unit } = entropyTable(arena, rows));
    this.#bits = putPlanes(arena, planes);
    this.#margins = arena.reserve(4 * columns * states);
    this.#sums = arena.reserve(8 * columns);
    const end = arena.put(Int32Array.of(rows));
    kernels.countClassStates(this.#bits, wordsFor(rows), columns, states, end, 1, this.#margins);
    kernels.sumEntropyTerms(this.#margins, columns, states, this.#table, this.#sums);
    this.#scratch = arena.allocate(4 * Math.max(states * states, 13 * BAND));
    this.#out = arena.reserve(8 * (columns + 1));
    if (states > MOST_PLANE_STATES) {
      this.#bytes = arena.allocate(rows * columns);
      kernels.unpackStates(this.#bits, wordsFor(rows), rows, columns, states, this.#bytes);
    }
  }

  /** I(column, j) for j from `from` up to `to`. The array is valid until the next call or allocation. */
  row(column: number, from: number, to: number): Float64Array {
    this.rowKernel(column)(from, to, this.#out);
    this.#work += (to - from) * this.#pairWork;
    return this.#arena.f64(this.#out, to - from);
  }

  /** The fastest kernel for I(column, j), with all else bound. */
  rowKernel(column: number): RowKernel {
    const { informationOfShortColumns, informationOfThreeStates, informationOfPlanes, informationOfBytes } =
      this.#kernels;
    const { rows, states } = this.#planes;
    const [bits, margins, sums, table, unit] = [this.#bits, this.#margins, this.#sums, this.#table, this.#unit];
    const [words, triples, bytes, scratch] = [wordsFor(rows), this.#triples, this.#bytes, this.#scratch];
    if (triples !== 0) {
      return (from, to, out) =>
        informationOfShortColumns(bits, rows, margins, sums, table, unit, column, from, to, triples, out);
    }
    if (states === 3) {
      return (from, to, out) =>
        informationOfThreeStates(bits, words, rows, margins, sums, table, unit, column, from, to, out);
    }
    if (states <= MOST_PLANE_STATES) {
      return (from, to, out) =>
        informationOfPlanes(bits, words, rows, states, margins, sums, table, unit, column, from, to, scratch, out);
    }
    return (from, to, out) =>
      informationOfBytes(bytes, rows, states, sums, table, unit, column, from, to, scratch, out);
  }

  /**
   * Gives `visit` the rows of the columns `from` up to `to`, in order: each as far as the diagonal, or `whole`.
   * A row is valid during its visit, which must not allocate.
   */
  *rows(from: number, to: number, visit: (column: number, row: Float64Array) => void, whole = false): Steps<void> {
    const { columns } = this.#planes;
    this.#tableTriples();
    for (let first = from; first < to; first += BAND) {
      const last = Math.min(first + BAND, to);
      const length = whole ? columns : last;
      const isBanded = this.hasBands && length >= LEAST_BAND_LENGTH;
      const banded = isBanded ? yield* this.#band(first, last - first, length) : null;
      for (let column = first; column < last; column++) {
        const end = whole ? columns : column + 1;
        visit(column, banded?.(column, end) ?? this.row(column, 0, end));
        if (this.isDue()) yield;
      }
    }
  }

  /** This takes about rows³ / 6 steps, which only the rows of many columns repay. */
  #tableTriples(): void {
    const { rows, columns, states } = this.#planes;
    if (this.#triples !== 0 || states !== 3 || rows > MOST_SHORT_ROWS || 8 * columns <= rows * rows) return;
    this.#triples = this.#arena.reserve(4 * (rows + 1) * (rows + 1) * (rows + 2));
    this.#kernels.tableTriples(this.#table, rows, this.#triples);
  }

  *#band(first: number, width: number, length: number): Steps<(column: number, end: number) => Float64Array> {
    const arena = this.#arena;
    const kernels = fittingKernels(arena);
    const { rows, columns } = this.#planes;
    const words = wordsFor(rows);
    // An odd number of cache lines, so that the band's rows do not all fall in one cache set.
    const stride = 8 * roundUp(columns + 1, 16) + 64;
    this.#bandMemory ??= [GROUPS << 14, 256 * Math.min(columns, TILE), BAND * stride].map((bytes) =>
      arena.reserve(bytes),
    );
    const [subsets, counts, out] = this.#bandMemory;
    const tiles = Math.ceil(length / TILE);
    for (let at = 0; at < tiles; at++) {
      const [from, to] = [Math.floor((at * length) / tiles), Math.floor(((at + 1) * length) / tiles)];
      for (let group = 0, end = roundUp(rows, 16) / 8; group < end; group += GROUPS) {
        const groups = Math.min(GROUPS, end - group);
        const bits = this.#bits + group;
        // Where one table holds all the rows, the first tile's serves the others.
        if (at === 0 || end > GROUPS) kernels.tableSubsets(bits + 16 * words * first, words, width, groups, subsets);
        kernels.countSubsets(bits + 16 * words * from, words, 2 * (to - from), groups, subsets, group === 0, counts);
        this.#work += 8 * groups * (to - from);
        if (this.isDue()) yield;
      }
      const pairs = [counts, rows, this.#margins, this.#sums, this.#table, this.#unit, first, width, from, to] as const;
      if (this.#triples === 0) kernels.informationOfBand(...pairs, this.#scratch, out + 8 * from, stride);
      else kernels.informationOfShortBand(...pairs, this.#triples, this.#scratch, out + 8 * from, stride);
      this.#work += 8 * width * (to - from);
    }
    return (column, end) => arena.f64(out + (column - first) * stride, end);
  }

  /** Whether enough rows were computed since it last said so that the caller should yield. */
  isDue(): boolean {
    const due = this.#work > WORK_PER_STEP;
    if (due) this.#work = 0;
    return due;
  }
}

/** The rows of each class in each state of each column, [column][state][class], where rows are sorted by class. */
export function countClassStates(planes: Planes, classSizes: Int32Array): Steps<Int32Array> {
  return withArenaSteps(function* (arena) {
    const { rows, columns, states } = planes;
    const [words, classes] = [wordsFor(rows), classSizes.length];
    const band = Math.min(columns, Math.ceil(WORK_PER_STEP / 16 / (states * (words + classes))));
    const [bits, ends] = [putPlanes(arena, planes), arena.put(classEnds(classSizes))];
    const counts = arena.reserve(4 * band * states * classes);
    const result = new Int32Array(columns * states * classes);
    for (let column = 0; column < columns; column += band) {
      const width = Math.min(band, columns - column);
      const own = bits + 8 * words * (states - 1) * column;
      fittingKernels(arena).countClassStates(own, words, width, states, ends, classes, counts);
      result.set(arena.i32(counts, width * states * classes), column * states * classes);
      yield;
    }
    return result;
  });
}

/** Lends the means to compute informations between the columns of some planes. */
export function withInformation<T>(planes: Planes, work: (information: Information) => Steps<T>): Steps<T> {
  return withArenaSteps((arena) => work(new Information(arena, planes)));
}
