// What columns say about the class: alone, or beside a column that is already picked.
import type { Steps } from "../../data/steps.js";
import { type Arena, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { entropyTable, Information, pairWork, type RowKernel, WORK_PER_STEP } from "./information.js";
import { classEnds, type Planes, putPlanes, wordsFor } from "./states.js";

/** An entry of a list of cells. assembly/information/conditional.ts gives the layout. */
const ENTRY_BYTES = 16;

/** Discretised columns in memory, their rows sorted by class. */
export class ClassInformation {
  readonly #arena: Arena;
  readonly #planes: Planes;
  readonly #classes: number;
  readonly #ends: number;
  readonly #bits: number;
  readonly #entropy: { table: number; unit: number };
  /** Where a kernel writes, with room for every column. */
  readonly #out: number;
  #written: Float64Array = new Float64Array(0);
  #pairs: Information | undefined;
  #computed = 0;

  constructor(arena: Arena, planes: Planes, classSizes: Int32Array) {
    this.#arena = arena;
    this.#planes = planes;
    this.#classes = classSizes.length;
    this.#ends = arena.put(classEnds(classSizes));
    this.#bits = putPlanes(arena, planes);
    this.#entropy = entropyTable(arena, planes.rows);
    this.#out = arena.reserve(8 * planes.columns);
  }

  /** I(j; class) for each column j. */
  *relevance(): Steps<Float64Array> {
    const { columns } = this.#planes;
    // Knowing a column of one state is knowing nothing.
    const kernel = this.#given(0, 1);
    const band = this.#termsPerStep();
    for (let from = 0; from < columns; from += band) {
      kernel(from, Math.min(columns, from + band), this.#out + 8 * from);
      yield;
    }
    return this.#arena.f64(this.#out, columns).slice();
  }

  /** For I(j; column). */
  redundancy(column: number): RowKernel {
    this.#pairs ??= new Information(this.#arena, this.#planes);
    return this.#pairs.rowKernel(column);
  }

  /** For I(j; class | column). */
  conditional(column: number): RowKernel {
    const { rows, states } = this.#planes;
    return this.#given(this.#bits + 8 * wordsFor(rows) * (states - 1) * column, states);
  }

  /** A kernel's values for the columns `from` up to `to`, at the start of an array that the next call overwrites. */
  compute(kernel: RowKernel, from: number, to: number): Float64Array {
    kernel(from, to, this.#out);
    this.#computed += to - from;
    // An allocation may have grown the memory, which empties the array.
    if (this.#written.length === 0) this.#written = this.#arena.f64(this.#out, this.#planes.columns);
    return this.#written;
  }

  /** Whether enough was computed since it last said so that the caller should yield. */
  isDue(): boolean {
    const due = this.#computed > this.#termsPerStep();
    if (due) this.#computed = 0;
    return due;
  }

  #termsPerStep(): number {
    const { rows, states } = this.#planes;
    return Math.ceil(WORK_PER_STEP / (pairWork(this.#planes) + states * states * (wordsFor(rows) + this.#classes)));
  }

  /** For I(j; class | known), where the known column's planes are at an address. */
  #given(known: number, knownStates: number): RowKernel {
    const arena = this.#arena;
    const { listCells, conditionalInformation } = fittingKernels(arena);
    const { rows, states } = this.#planes;
    const { table, unit } = this.#entropy;
    const [words, bits, classes] = [wordsFor(rows), this.#bits, this.#classes];
    const byClass = arena.reserve(ENTRY_BYTES * knownStates * (2 * words + classes + 1));
    const byState = listCells(known, words, knownStates, this.#ends, classes, byClass) >>> 0;
    // The last class's end alone makes all the rows one class.
    const end = listCells(known, words, knownStates, this.#ends + 4 * (classes - 1), 1, byState) >>> 0;
    arena.top = end;
    return (from, to, out) =>
      conditionalInformation(bits, words, states, byClass, byState, end, table, unit, from, to, out);
  }
}

export function withClassInformation<T>(
  planes: Planes,
  classSizes: Int32Array,
  work: (information: ClassInformation) => Steps<T>,
): Steps<T> {
  return withArenaSteps((arena) => work(new ClassInformation(arena, planes, classSizes)));
}

/** Each column's information about the class, where the rows are sorted by class. */
export function relevanceOf(planes: Planes, classSizes: Int32Array): Steps<Float64Array> {
  return withClassInformation(planes, classSizes, (information) => information.relevance());
}
