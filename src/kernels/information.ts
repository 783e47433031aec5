import type { Steps } from "../core/steps.js";
import { type Arena, withArenaSteps } from "./arena.js";
import { classEnds, type Planes, putPlanes, wordsFor } from "./states.js";

/** Past this many states a byte histogram is faster than (states − 1)² passes over planes. */
const MOST_PLANE_STATES = 8;
/** The rows that one vector holds. */
const MOST_SHORT_ROWS = 128;
/** In word operations: a few milliseconds. */
const WORK_PER_STEP = 1 << 22;

/** Where row `row` of a packed lower triangle starts. The triangle includes its diagonal. */
export function triangleStart(row: number): number {
  return (row * (row + 1)) / 2;
}

/** About how many word operations one pair of columns costs. */
export function pairWork({ rows, states }: Planes): number {
  return states * states + Math.min(2 * rows, (states - 1) * (states - 1) * wordsFor(rows));
}

/** Discretised columns in memory, ready to give the mutual information between them. */
export class Information {
  /** Holds what `row` and `relevance` computed last, as f64. */
  readonly out: number;
  readonly #arena: Arena;
  readonly #planes: Planes;
  readonly #bits: number;
  readonly #table: number;
  readonly #unit: number;
  readonly #margins: number;
  readonly #sums: number;
  readonly #scratch: number;
  readonly #isShort: boolean;
  #bytes = 0;
  #work = 0;

  constructor(arena: Arena, planes: Planes) {
    const { rows, columns, states } = planes;
    const { kernels } = arena;
    this.#arena = arena;
    this.#planes = planes;
    // N × scale stays under 2⁵⁶, so that sums of N·log₂ N × scale fit in an i64.
    const scale = 0x100_0000 * (1 << Math.clz32(rows));
    this.#unit = 1 / (rows * scale);
    this.#table = arena.allocate(8 * (rows + 1));
    kernels.fillEntropyTable(this.#table, rows, scale);
    this.#bits = putPlanes(arena, planes);
    this.#margins = arena.reserve(4 * columns * states);
    this.#sums = arena.reserve(8 * columns);
    const end = arena.put(Int32Array.of(rows));
    kernels.countClassStates(this.#bits, wordsFor(rows), columns, states, end, 1, this.#margins);
    kernels.sumEntropyTerms(this.#margins, columns, states, this.#table, this.#sums);
    this.#isShort = states === 3 && rows <= MOST_SHORT_ROWS;
    this.#scratch = this.#isShort ? arena.reserve(24 * (rows + 1) * (rows + 1)) : arena.allocate(4 * states * states);
    this.out = arena.reserve(8 * (columns + 1));
    if (states > MOST_PLANE_STATES) {
      this.#bytes = arena.allocate(rows * columns);
      kernels.unpackStates(this.#bits, wordsFor(rows), rows, columns, states, this.#bytes);
    }
  }

  /** I(column, j) for j from `from` up to `to`. The array is valid until the next call or allocation. */
  row(column: number, from: number, to: number): Float64Array {
    const { kernels } = this.#arena;
    const { rows, states } = this.#planes;
    const words = wordsFor(rows);
    const { out } = this;
    const [bits, margins, sums, table, unit] = [this.#bits, this.#margins, this.#sums, this.#table, this.#unit];
    // Tabling a column's terms takes about rows² / 6 steps, which a long row repays.
    if (this.#isShort && 8 * (to - from) > rows * rows) {
      kernels.informationOfShortColumns(bits, rows, margins, sums, table, unit, column, from, to, this.#scratch, out);
    } else if (states === 3) {
      kernels.informationOfThreeStates(bits, words, rows, margins, sums, table, unit, column, from, to, out);
    } else if (states <= MOST_PLANE_STATES) {
      const scratch = this.#scratch;
      kernels.informationOfPlanes(
        bits,
        words,
        rows,
        states,
        margins,
        sums,
        table,
        unit,
        column,
        from,
        to,
        scratch,
        out,
      );
    } else {
      kernels.informationOfBytes(this.#bytes, rows, states, sums, table, unit, column, from, to, this.#scratch, out);
    }
    this.#work += (to - from) * pairWork(this.#planes);
    return this.#arena.f64(out, to - from);
  }

  /** Whether enough rows were computed since it last said so that the caller should yield. */
  isDue(): boolean {
    const due = this.#work > WORK_PER_STEP;
    if (due) this.#work = 0;
    return due;
  }

  /** I(column, class) of each column, where the rows are sorted by class. */
  *relevance(classSizes: Int32Array): Steps<Float64Array> {
    const arena = this.#arena;
    const { kernels } = arena;
    const { rows, columns, states } = this.#planes;
    const joint = arena.reserve(8 * columns);
    const classSum = arena.reserve(8);
    kernels.sumEntropyTerms(arena.put(classSizes), 1, classSizes.length, this.#table, classSum);
    yield* visitClassCounts(arena, this.#planes, this.#bits, classSizes, (counts, column, width) =>
      kernels.sumEntropyTerms(counts, width, states * classSizes.length, this.#table, joint + 8 * column),
    );
    kernels.classInformation(joint, this.#sums, classSum, columns, rows, this.#table, this.#unit, this.out);
    return arena.f64(this.out, columns).slice();
  }
}

function* visitClassCounts(
  arena: Arena,
  { rows, columns, states }: Planes,
  bits: number,
  classSizes: Int32Array,
  visit: (counts: number, column: number, width: number) => void,
): Steps<void> {
  const words = wordsFor(rows);
  const band = Math.min(columns, Math.ceil(WORK_PER_STEP / 16 / (states * (words + classSizes.length))));
  const ends = arena.put(classEnds(classSizes));
  const counts = arena.reserve(4 * band * states * classSizes.length);
  for (let column = 0; column < columns; column += band) {
    const width = Math.min(band, columns - column);
    const planes = bits + 8 * words * (states - 1) * column;
    arena.kernels.countClassStates(planes, words, width, states, ends, classSizes.length, counts);
    visit(counts, column, width);
    yield;
  }
}

/** The rows of each class in each state of each column, [column][state][class], where rows are sorted by class. */
export function countClassStates(planes: Planes, classSizes: Int32Array): Steps<Int32Array> {
  return withArenaSteps(function* (arena) {
    const cells = planes.states * classSizes.length;
    const result = new Int32Array(planes.columns * cells);
    yield* visitClassCounts(arena, planes, putPlanes(arena, planes), classSizes, (counts, column, width) =>
      result.set(arena.i32(counts, width * cells), column * cells),
    );
    return result;
  });
}

/** Lends the means to compute informations between the columns of some planes. */
export function withInformation<T>(
  planes: Planes,
  work: (information: Pick<Information, "row" | "isDue" | "relevance">) => Steps<T>,
): Steps<T> {
  return withArenaSteps((arena) => work(new Information(arena, planes)));
}

/** Each column's information about the class, where the rows are sorted by class. */
export function relevanceOf(planes: Planes, classSizes: Int32Array): Steps<Float64Array> {
  return withInformation(planes, (information) => information.relevance(classSizes));
}

/** A packed lower triangle, in which 1 stands for `unit` bits. */
export interface Triangle {
  readonly values: Float64Array | Uint32Array;
  readonly unit: number;
}

/**
 * The information between every two columns. Past `mostExact` columns, touching fresh memory costs more than the
 * arithmetic, so an entry takes 32 bits and is within 1e-9 of its value.
 */
export function informationTriangle(planes: Planes, mostExact: number = 2048): Steps<Triangle> {
  return withArenaSteps(function* (arena) {
    const size = planes.columns;
    const information = new Information(arena, planes);
    const fixed = arena.reserve(4 * (size + 1));
    const isExact = size <= mostExact;
    // Three states hold under 2 bits, and 32 states under 8.
    const scale = planes.states <= 3 ? 0x8000_0000 : 0x2000_0000;
    const values = new (isExact ? Float64Array : Uint32Array)(triangleStart(size));
    for (let column = 0; column < size; column++) {
      const row = information.row(column, 0, column + 1);
      if (!isExact) arena.kernels.toFixedPoint(information.out, row.length, scale, fixed);
      values.set(isExact ? row : new Uint32Array(row.buffer, fixed, row.length), triangleStart(column));
      if (information.isDue()) yield;
    }
    return { values, unit: isExact ? 1 : 1 / scale };
  });
}

/** Σ I(a, b) over all ordered pairs of columns, each column with itself included. */
export function totalInformation(planes: Planes): Steps<number> {
  return withInformation(planes, function* (information) {
    let total = 0;
    for (let column = 0; column < planes.columns; column++) {
      const row = information.row(column, 0, column + 1);
      let before = 0;
      for (let j = 0; j < column; j++) before += row[j];
      total += 2 * before + row[column];
      if (information.isDue()) yield;
    }
    return total;
  });
}
