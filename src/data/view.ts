import type { Matrix } from "ml-matrix";
import { type Dense, rowOf, toMatrix, zeros } from "./dense.js";
import { EvofeatError } from "./errors.js";
import {
  ascends,
  firstFrom,
  isSparse,
  isSparseLine,
  moveLine,
  placesAmong,
  readSparseLine,
  type Sparse,
  type SparseLine,
  sparseLines,
} from "./sparse.js";

/** From this many neighbouring columns on, one copy is quicker than a loop. */
const LEAST_RUN = 24;

/** With more of its cells stored than this, a table is quicker to multiply in dense panels. */
const MOST_SPARSE_SHARE = 0.25;
/** Sparse rows are made dense, as a whole, only up to 2 GiB. */
const MOST_EXPANDED_CELLS = 1 << 28;

/** A row in the caller's own storage. */
export type Line = ArrayLike<number> | SparseLine;

// A model reads batch after batch through one index, so what is worked out from an index is kept with it.
const knownRuns = new WeakMap<Int32Array, Int32Array>();
const knownPlaces = new WeakMap<Int32Array, Int32Array | null>();

/** A rectangle of a view. */
export interface Panel {
  readonly row: number;
  readonly rows: number;
  readonly column: number;
  readonly columns: number;
}

/** The caller's rows behind row and column indices. Folds, replicates and slices are views, and copy no values. */
export class View {
  readonly rows: number;
  readonly columns: number;
  /** Each row in the caller's own storage, at its full width. */
  readonly lines: readonly Line[];
  /** The caller's number for each row, or null where it is the view's. */
  readonly rowIndex: Int32Array | null;
  /** Each column's place in a line, or null where the view has them all. */
  readonly columnIndex: Int32Array | null;
  /** False where a cell may be missing, which a line holds as NaN. */
  readonly complete: boolean;

  constructor(parts: Pick<View, "columns" | "lines" | "rowIndex" | "columnIndex" | "complete">) {
    this.rows = parts.lines.length;
    this.columns = parts.columns;
    this.lines = parts.lines;
    this.rowIndex = parts.rowIndex;
    this.columnIndex = parts.columnIndex;
    this.complete = parts.complete;
  }

  /** A view of values that evofeat computed, which need no check. */
  static of(matrix: Dense | Sparse): View {
    const lines = isSparse(matrix)
      ? sparseLines(matrix)
      : Array.from({ length: matrix.rows }, (_, row) => rowOf(matrix, row));
    return new View({ columns: matrix.columns, lines, rowIndex: null, columnIndex: null, complete: true });
  }

  /** Whether work on these rows should go by their entries. */
  get isSparse(): boolean {
    if (this.rows === 0 || !this.lines.every(isSparseLine)) return false;
    const stored = this.lines.reduce((count, line) => count + (line as SparseLine).indices.length, 0);
    return (
      stored <= MOST_SPARSE_SHARE * this.rows * this.lines[0].length &&
      (this.columnIndex === null || this.#places() !== null)
    );
  }

  /** The entries of each row of a view that `isSparse`, in the view's own columns. */
  *entries(): Generator<SparseLine> {
    const placeOf = this.columnIndex && this.#places();
    for (const line of this.lines as SparseLine[]) yield placeOf ? moveLine(line, placeOf, this.columns) : line;
  }

  /** The same rows with no index to follow: a copy, which is sparse if they are. */
  compacted(): View {
    return this.isSparse
      ? new View({ ...this, lines: [...this.entries()], columnIndex: null })
      : View.of(this.toDense());
  }

  /** Each of a line's columns as one of the view's, or −1. Null unless they come in their own order. */
  #places(): Int32Array | null {
    const index = this.columnIndex as Int32Array;
    let places = knownPlaces.get(index);
    if (places === undefined) {
      places = ascends(index) ? placesAmong(index, this.lines[0].length) : null;
      knownPlaces.set(index, places);
    }
    return places;
  }

  selectRows(rows: ArrayLike<number>): View {
    const lines = Array.from(rows, (row) => this.lines[row]);
    return new View({ ...this, lines, rowIndex: compose(this.rowIndex, rows) });
  }

  /** The view may keep `columns`, which must not change afterwards. */
  selectColumns(columns: ArrayLike<number>): View {
    // Rows are read several times faster where there is no index to follow.
    if (columns.length === this.columns && countsUp(columns)) return this;
    const columnIndex =
      this.columnIndex === null && columns instanceof Int32Array ? columns : compose(this.columnIndex, columns);
    return new View({ ...this, columns: columns.length, columnIndex });
  }

  /** Copies a panel to `target`, row-major. */
  read({ row, rows, column, columns }: Panel, target: Float64Array): void {
    const index = this.columnIndex;
    let runs: Int32Array | undefined;
    for (let i = 0, at = 0; i < rows; i++, at += columns) {
      const line = this.lines[row + i];
      if (isSparseLine(line)) {
        readSparseLine(line, index, column, target.subarray(at, at + columns));
      } else if (index !== null) {
        runs ??= knownRuns.get(index) ?? runsOf(index);
        gather(line, index, runs, column, column + columns, target, at - column);
      } else if (columns === line.length) {
        target.set(line, at);
      } else if (ArrayBuffer.isView(line)) {
        target.set((line as Float64Array).subarray(column, column + columns), at);
      } else {
        for (let j = 0; j < columns; j++) target[at + j] = line[column + j];
      }
    }
  }

  get(row: number, column: number): number {
    const [line, place] = [this.lines[row], this.columnIndex?.[column] ?? column];
    if (!isSparseLine(line)) return line[place];
    const at = firstFrom(line.indices, place);
    return line.indices[at] === place ? line.values[at] : 0;
  }

  getRow(row: number): number[] {
    const values = new Float64Array(this.columns);
    this.read({ row, rows: 1, column: 0, columns: this.columns }, values);
    return Array.from(values);
  }

  /** Refuses sparse rows that would be too large once they are dense. */
  requireExpandable(): void {
    if (this.rows * this.columns <= MOST_EXPANDED_CELLS || !isSparseLine(this.lines[0])) return;
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `This step would make ${this.rows} sparse rows of ${this.columns} columns dense, which needs more than 2 GiB. Leave it out, or select columns before it.`,
    );
  }

  toDense(): Dense {
    this.requireExpandable();
    const copy = zeros(this.rows, this.columns);
    this.read({ row: 0, rows: this.rows, column: 0, columns: this.columns }, copy.values);
    return copy;
  }

  toMatrix(): Matrix {
    return toMatrix(this.toDense());
  }
}

/**
 * For each place of an index, where its stretch ends. A stretch is a long run of neighbouring columns, or else all that
 * lies between two such runs, and then its end is negated.
 */
function runsOf(index: Int32Array): Int32Array {
  const ends = new Int32Array(index.length);
  let done = 0;
  for (let start = 0, at = 1; at <= index.length; at++) {
    if (at < index.length && index[at] === index[at - 1] + 1) continue;
    if (at - start >= LEAST_RUN) {
      ends.fill(-start, done, start).fill(at, start, at);
      done = at;
    }
    start = at;
  }
  knownRuns.set(index, ends);
  return ends.fill(-index.length, done);
}

/** target[offset + j] = line[index[j]], for j from `from` up to `to`. */
function gather(
  line: ArrayLike<number>,
  index: Int32Array,
  runs: Int32Array,
  from: number,
  to: number,
  target: Float64Array,
  offset: number,
): void {
  while (from < to) {
    const end = Math.min(to, Math.abs(runs[from]));
    if (runs[from] > 0 && ArrayBuffer.isView(line)) {
      target.set((line as Float64Array).subarray(index[from], index[from] + end - from), offset + from);
    } else for (let j = from; j < end; j++) target[offset + j] = line[index[j]];
    from = end;
  }
}

function countsUp(indices: ArrayLike<number>): boolean {
  for (let at = 0; at < indices.length; at++) if (indices[at] !== at) return false;
  return true;
}

function compose(outer: Int32Array | null, inner: ArrayLike<number>): Int32Array {
  const index = new Int32Array(inner);
  if (outer !== null) for (let i = 0; i < index.length; i++) index[i] = outer[index[i]];
  return index;
}

/** Covers rows × columns with panels of at most height × width, one band of columns after another. */
export function* panels(
  { rows, columns }: { readonly rows: number; readonly columns: number },
  height: number,
  width: number,
): Generator<Panel> {
  for (let column = 0; column < columns; column += width) {
    for (let row = 0; row < rows; row += height) {
      yield { row, rows: Math.min(height, rows - row), column, columns: Math.min(width, columns - column) };
    }
  }
}
