// Changes to a table that was read, whether its rows are dense or sparse.
import type { Dense } from "../../data/dense.js";
import { range, rowOf, stack, zeros } from "../../data/dense.js";
import type { Sparse } from "../../data/sparse.js";
import {
  compressLine,
  fullestColumns,
  isSparse,
  joinLines,
  moveLine,
  placesAmong,
  sortedLine,
  sparseLines,
} from "../../data/sparse.js";
import { View } from "../../data/view.js";

/** Closes X (rows × columns) up over the given rows and columns, in place, so that a large table is never held twice. */
export function without(X: Dense | Sparse, rows: ReadonlySet<number>, columns: ReadonlySet<number>): Dense | Sparse {
  if (rows.size + columns.size === 0) return X;
  const kept = Int32Array.from({ length: X.columns }, (_, column) => column).filter((column) => !columns.has(column));
  if (isSparse(X)) {
    const placeOf = placesAmong(kept, X.columns);
    return joinLines(
      sparseLines(X).flatMap((line, row) => (rows.has(row) ? [] : moveLine(line, placeOf, kept.length))),
      kept.length,
    );
  }
  let end = 0;
  for (let row = 0; row < X.rows; row++) {
    if (!rows.has(row)) for (const column of kept) X.values[end++] = X.values[row * X.columns + column];
  }
  return { rows: X.rows - rows.size, columns: kept.length, values: X.values.subarray(0, end) };
}

/** A table of this `width`, with each of X's columns at its place and 0 elsewhere. */
export function spread(X: Dense | Sparse, placeOf: Int32Array, width: number): Dense | Sparse {
  if (isSparse(X))
    return joinLines(
      sparseLines(X).map((line) => sortedLine(moveLine(line, placeOf, width))),
      width,
    );
  const whole = zeros(X.rows, width);
  for (let row = 0, at = 0; row < X.rows; row++)
    for (const place of placeOf) whole.values[row * width + place] = X.values[at++];
  return whole;
}

export function toSparse(X: Dense | Sparse): Sparse {
  return isSparse(X)
    ? X
    : joinLines(
        Array.from(range(X.rows), (row) => compressLine(rowOf(X, row))),
        X.columns,
      );
}

/** Tables of one width, each below the last. The result is sparse if any of them is. */
export function stackRows(parts: readonly (Dense | Sparse)[]): Dense | Sparse {
  return parts.some(isSparse)
    ? joinLines(
        parts.flatMap((part) => sparseLines(toSparse(part))),
        parts[0].columns,
      )
    : stack(parts);
}

/** Of sparse rows, the columns with most entries make up this many cells. */
const MOST_CORE_CELLS = 1 << 23;

/** The columns that a check of single columns can afford, as dense rows, and their places. A nearly empty column tells little. */
export function denseCore(X: Dense | Sparse): { readonly core: Dense; readonly places: Int32Array } {
  if (!isSparse(X)) return { core: X, places: range(X.columns) };
  const places = fullestColumns(sparseLines(X), X.columns, Math.ceil(MOST_CORE_CELLS / X.rows));
  return { core: View.of(X).selectColumns(places).toDense(), places };
}

export function countMissing({ values }: Dense | Sparse): number {
  return values.reduce((count, value) => count + Number(Number.isNaN(value)), 0);
}
