import { Matrix } from "ml-matrix";
import type { MatrixLike } from "./interfaces.js";

/** The matrix that evofeat computes with: plain data, row-major. */
export interface Dense {
  /** How many rows. */
  readonly rows: number;
  /** How many columns. */
  readonly columns: number;
  /** Row after row. */
  readonly values: Float64Array;
}

export function zeros(rows: number, columns: number): Dense {
  return { rows, columns, values: new Float64Array(rows * columns) };
}

export function tabulate(rows: number, columns: number, cell: (row: number, column: number) => number): Dense {
  const result = zeros(rows, columns);
  for (let i = 0, at = 0; i < rows; i++) for (let j = 0; j < columns; j++) result.values[at++] = cell(i, j);
  return result;
}

export function identity(size: number): Dense {
  const result = zeros(size, size);
  for (let i = 0; i < size; i++) result.values[i * size + i] = 1;
  return result;
}

/** A row of the matrix itself, not a copy. */
export function rowOf({ columns, values }: Dense, row: number): Float64Array {
  return values.subarray(row * columns, (row + 1) * columns);
}

/** A matrix of one row, which shares these values. */
export function asRow(values: Float64Array): Dense {
  return { rows: 1, columns: values.length, values };
}

/** The same as one column. */
export function asColumn(values: Float64Array): Dense {
  return { rows: values.length, columns: 1, values };
}

export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

/** total += factor·part, in place. */
export function addScaled(total: Float64Array, part: Float64Array, factor: number = 1): void {
  for (let at = 0; at < part.length; at++) total[at] += factor * part[at];
}

/** The diagonal of a square matrix, copied. */
export function diagonalOf({ rows, values }: Dense): Float64Array {
  return new Float64Array(rows).map((_, at) => values[at * rows + at]);
}

export function pickRows(matrix: Dense, rows: ArrayLike<number>): Dense {
  const result = zeros(rows.length, matrix.columns);
  for (let i = 0; i < rows.length; i++) result.values.set(rowOf(matrix, rows[i]), i * matrix.columns);
  return result;
}

/** Rows `from` up to `to` of the matrix itself, not a copy. */
export function rowRange({ columns, values }: Dense, from: number, to: number): Dense {
  return { rows: to - from, columns, values: values.subarray(from * columns, to * columns) };
}

/** Matrices of one width, each below the last. */
export function stack(parts: readonly Dense[]): Dense {
  const result = zeros(sum(parts.map((part) => part.rows)), parts[0].columns);
  let at = 0;
  for (const { values } of parts) {
    result.values.set(values, at);
    at += values.length;
  }
  return result;
}

export function toMatrix({ rows, columns, values }: Dense): Matrix {
  const matrix = new Matrix(rows, columns);
  for (let i = 0, at = 0; i < rows; i++) for (let j = 0; j < columns; j++) matrix.set(i, j, values[at++]);
  return matrix;
}

export function fromMatrix(matrix: MatrixLike): Dense {
  const result = zeros(matrix.rows, matrix.columns);
  for (let i = 0; i < matrix.rows; i++) result.values.set(matrix.getRow(i), i * matrix.columns);
  return result;
}

/** 0, 1, … count − 1. */
export function range(count: number): Int32Array {
  const indices = new Int32Array(count);
  for (let i = 0; i < count; i++) indices[i] = i;
  return indices;
}

/** Lists of indices, one after another. */
export function joinIndices(lists: readonly Int32Array[]): Int32Array {
  const joined = new Int32Array(sum(lists.map((list) => list.length)));
  let at = 0;
  for (const list of lists) {
    joined.set(list, at);
    at += list.length;
  }
  return joined;
}

/** At most `most` of the indices below `count`, evenly spaced. */
export function evenlySpaced(count: number, most: number): Int32Array {
  const picked = new Int32Array(Math.min(count, most));
  for (let at = 0; at < picked.length; at++) picked[at] = Math.floor((at * count) / picked.length);
  return picked;
}

/** The indices below `count` that pass a test. On long rows this is several times as quick as `filter`. */
export function indicesWhere(count: number, passes: (index: number) => boolean): Int32Array {
  const indices = new Int32Array(count);
  let found = 0;
  for (let index = 0; index < count; index++) if (passes(index)) indices[found++] = index;
  return indices.slice(0, found);
}

/** The values at the given places. */
export function pickValues(values: Float64Array, places: ArrayLike<number>): Float64Array {
  const picked = new Float64Array(places.length);
  for (let at = 0; at < places.length; at++) picked[at] = values[places[at]];
  return picked;
}

export function sum(values: ArrayLike<number>): number {
  if (values instanceof Float64Array) return sumOfFloats(values);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** A loop that sees only one kind of array is compiled for it, and runs ten times as fast. */
function sumOfFloats(values: Float64Array): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** Where the largest value is. Ties go to the lowest index. */
export function argmax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** An array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function transpose({ rows, columns, values }: Dense): Dense {
  const result = zeros(columns, rows);
  for (let i = 0, at = 0; i < rows; i++) for (let j = 0; j < columns; j++) result.values[j * rows + i] = values[at++];
  return result;
}

/** Matrices of one height, side by side. */
export function joinColumns(parts: readonly Dense[]): Dense {
  const result = zeros(
    parts[0].rows,
    parts.reduce((width, part) => width + part.columns, 0),
  );
  for (let row = 0, at = 0; row < result.rows; row++) {
    for (const part of parts) {
      result.values.set(rowOf(part, row), at);
      at += part.columns;
    }
  }
  return result;
}
