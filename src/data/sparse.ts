import { type Dense, indicesWhere, range } from "./dense.js";

/** Compressed sparse rows, as SciPy lays them out: row i has the entries from `indptr[i]` up to `indptr[i + 1]`. */
export interface Sparse {
  /** How many rows. */
  readonly rows: number;
  /** How many columns. */
  readonly columns: number;
  /** Where each row's entries begin, and then their number. */
  readonly indptr: Int32Array;
  /** Each entry's column. They ascend within a row. */
  readonly indices: Int32Array;
  /** Each entry's value. */
  readonly values: Float64Array;
}

/** One such row, of `length` columns. */
export interface SparseLine extends Pick<Sparse, "indices" | "values"> {
  readonly length: number;
}

export function isSparse(X: Dense | Sparse): X is Sparse {
  return "indptr" in X;
}

export function isSparseLine(line: ArrayLike<number> | SparseLine): line is SparseLine {
  return (line as SparseLine).indices !== undefined;
}

/** The rows themselves, not copies. */
export function sparseLines({ rows, columns: length, indptr, indices, values }: Sparse): SparseLine[] {
  return Array.from({ length: rows }, (_, row) => ({
    length,
    indices: indices.subarray(indptr[row], indptr[row + 1]),
    values: values.subarray(indptr[row], indptr[row + 1]),
  }));
}

export function joinLines(lines: readonly SparseLine[], columns: number): Sparse {
  const indptr = new Int32Array(lines.length + 1);
  for (const [row, line] of lines.entries()) indptr[row + 1] = indptr[row] + line.indices.length;
  const [indices, values] = [new Int32Array(indptr[lines.length]), new Float64Array(indptr[lines.length])];
  for (const [row, line] of lines.entries()) {
    indices.set(line.indices, indptr[row]);
    values.set(line.values, indptr[row]);
  }
  return { rows: lines.length, columns, indptr, indices, values };
}

/** The entries of a dense row that are not 0. */
export function compressLine(cells: Float64Array): SparseLine {
  const indices = range(cells.length).filter((column) => cells[column] !== 0);
  return { length: cells.length, indices, values: cells.filter((value) => value !== 0) };
}

/** The same row from entries in any order. Those of one column add up, as in SciPy. */
export function sortedLine(line: SparseLine): SparseLine {
  const { length, indices, values } = line;
  if (ascends(indices)) return line;
  const totals = new Map<number, number>();
  for (const [at, column] of indices.entries()) totals.set(column, (totals.get(column) ?? 0) + values[at]);
  const sorted = Int32Array.from(totals.keys()).sort();
  return { length, indices: sorted, values: Float64Array.from(sorted, (column) => totals.get(column) as number) };
}

export function ascends(indices: Int32Array): boolean {
  for (let at = 1; at < indices.length; at++) if (indices[at] <= indices[at - 1]) return false;
  return true;
}

/** The first place in ascending `indices` that holds at least `column`. */
export function firstFrom(indices: Int32Array | Float64Array, column: number): number {
  let [low, high] = [0, indices.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (indices[middle] < column) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Fills `target` with the cells from `first` on: those of the line itself, or those at the places that `index` lists. */
export function readSparseLine(
  { indices, values }: SparseLine,
  index: Int32Array | null,
  first: number,
  target: Float64Array,
): void {
  if (index === null) {
    target.fill(0);
    for (let at = firstFrom(indices, first); at < indices.length && indices[at] < first + target.length; at++)
      target[indices[at] - first] = values[at];
    return;
  }
  for (let j = 0, at = 0; j < target.length; j++) {
    const column = index[first + j];
    if (j === 0 || column !== index[first + j - 1] + 1) at = seek(indices, column, at);
    const isStored = at < indices.length && indices[at] === column;
    target[j] = isStored ? values[at++] : 0;
  }
}

/** `firstFrom`, for a place that is most often `near` or the next one. */
function seek(indices: Int32Array, column: number, near: number): number {
  const isAfter = near === 0 || indices[near - 1] < column;
  return isAfter && (near === indices.length || indices[near] >= column) ? near : firstFrom(indices, column);
}

/** For each of `width` columns, its place among the `kept` ones, or −1. */
export function placesAmong(kept: Int32Array, width: number): Int32Array {
  const placeOf = new Int32Array(width).fill(-1);
  for (let at = 0; at < kept.length; at++) placeOf[kept[at]] = at;
  return placeOf;
}

/** The entries whose columns have a place, which is −1 for the others, at those places. */
export function moveLine({ indices, values }: SparseLine, placeOf: Int32Array, length: number): SparseLine {
  const [places, kept] = [new Int32Array(indices.length), new Float64Array(indices.length)];
  let count = 0;
  for (let at = 0; at < indices.length; at++) {
    if (placeOf[indices[at]] < 0) continue;
    places[count] = placeOf[indices[at]];
    kept[count++] = values[at];
  }
  return { length, indices: places.subarray(0, count), values: kept.subarray(0, count) };
}

/** The `most` columns that have most entries, ascending. Among equals the first win. */
export function fullestColumns(lines: Iterable<SparseLine>, columns: number, most: number): Int32Array {
  const counts = new Int32Array(columns);
  for (const { indices } of lines) for (let at = 0; at < indices.length; at++) counts[indices[at]]++;
  const least = Math.max(1, counts.toSorted()[Math.max(0, columns - most)]);
  let room = most - indicesWhere(columns, (column) => counts[column] > least).length;
  return indicesWhere(columns, (column) => counts[column] > least || (counts[column] === least && room-- > 0));
}
