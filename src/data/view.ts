import type { Matrix } from "ml-matrix";
import { type Dense, rowOf, toMatrix, zeros } from "./dense.js";

/** From this many neighbouring columns on, one copy is quicker than a loop. */
const LEAST_RUN = 24;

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
  readonly lines: readonly ArrayLike<number>[];
  /** The caller's number for each row, or null where it is the view's. */
  readonly rowIndex: Int32Array | null;
  /** Each column's place in a line, or null where the view has them all. */
  readonly columnIndex: Int32Array | null;
  /** False where a cell may be missing, which a line holds as NaN. */
  readonly complete: boolean;
  #runs: Int32Array | undefined;

  constructor(parts: Pick<View, "columns" | "lines" | "rowIndex" | "columnIndex" | "complete">) {
    this.rows = parts.lines.length;
    this.columns = parts.columns;
    this.lines = parts.lines;
    this.rowIndex = parts.rowIndex;
    this.columnIndex = parts.columnIndex;
    this.complete = parts.complete;
  }

  /** A view of values that evofeat computed, which need no check. */
  static of(matrix: Dense): View {
    const lines = Array.from({ length: matrix.rows }, (_, row) => rowOf(matrix, row));
    return new View({ columns: matrix.columns, lines, rowIndex: null, columnIndex: null, complete: true });
  }

  selectRows(rows: ArrayLike<number>): View {
    const lines = Array.from(rows, (row) => this.lines[row]);
    return new View({ ...this, lines, rowIndex: compose(this.rowIndex, rows) });
  }

  selectColumns(columns: ArrayLike<number>): View {
    // Rows are read several times faster where there is no index to follow.
    if (columns.length === this.columns && countsUp(columns)) return this;
    return new View({ ...this, columns: columns.length, columnIndex: compose(this.columnIndex, columns) });
  }

  /** Copies a panel to `target`, row-major. */
  read({ row, rows, column, columns }: Panel, target: Float64Array): void {
    const index = this.columnIndex;
    for (let i = 0, at = 0; i < rows; i++, at += columns) {
      const line = this.lines[row + i];
      if (index !== null) {
        this.#runs ??= runsOf(index);
        gather(line, index, this.#runs, column, column + columns, target, at - column);
      } else if (columns === line.length) {
        target.set(line, at);
      } else if (ArrayBuffer.isView(line)) {
        target.set((line as Float64Array).subarray(column, column + columns), at);
      } else {
        for (let j = 0; j < columns; j++) target[at + j] = line[column + j];
      }
    }
  }

  getRow(row: number): number[] {
    const values = new Float64Array(this.columns);
    this.read({ row, rows: 1, column: 0, columns: this.columns }, values);
    return Array.from(values);
  }

  toDense(): Dense {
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
