import { compressedLines, isCompressed } from "./compressed.js";
import { isList } from "./dense.js";
import { counted, EvofeatError, show } from "./errors.js";
import type { DataWithGaps, FlatData, MatrixLike, RunOptions } from "./interfaces.js";
import { flatSeries, isNested, seriesShapeOf } from "./series.js";
import { columnsOf, describeShape, PLAIN, pictureShape, type Shape } from "./shape.js";
import { isSparseLine } from "./sparse.js";
import { finish, type Steps } from "./steps.js";
import { asTensor, isTensor, lineOfTensor, splitRows, tensorValues } from "./tensors.js";
import { type Line, View } from "./view.js";

/** Squares and their sums must stay finite. */
const LARGEST_VALUE = 1e120;
const CELLS_PER_STEP = 1 << 20;
const INTEGER_ARRAYS = [Uint8Array, Uint8ClampedArray, Int8Array, Uint16Array, Int16Array, Uint32Array, Int32Array];

export interface DataRules {
  /** The width that a model was fitted on. */
  readonly columns?: number;
  /** How the rows are laid out. Series may come nested, and at other lengths. */
  readonly shape?: Shape;
  /** Lets NaN, null, undefined and holes through, as NaN. */
  readonly missing?: boolean;
}

/** Checks any form of X and gives a view of it. A view that was checked before costs nothing. */
export function toView(X: DataWithGaps, rules: DataRules = {}): View {
  return finish(checkData(X, rules));
}

/** `toView` in steps, for a fit. */
export function* checkData(X: DataWithGaps, { columns, shape = PLAIN, missing = false }: DataRules = {}): Steps<View> {
  const view = X instanceof View && X.columns === (columnsOf(shape) ?? X.columns) ? X : uncheckedView(X, shape);
  if (columns !== undefined && view.columns !== columns) {
    throw invalid(
      `X has ${counted(view.columns, "column")}, but the model was fitted on ${columns}${shape.kind === "plain" ? "" : `: ${describeShape(shape)}`}. ` +
        "Pass the same columns in the same order.",
    );
  }
  if (view.complete || (missing && X instanceof View)) return view;

  const lines = [...view.lines];
  const rowsPerStep = Math.ceil(CELLS_PER_STEP / view.columns);
  let complete = true;
  for (let row = 0; row < view.rows; row++) {
    const line = lines[row];
    if (isSparseLine(line) ? !isSound(line.values, null) : !isSound(line, view.columnIndex)) {
      lines[row] = markMissing(view, row, missing);
      complete = false;
    }
    if ((row + 1) % rowsPerStep === 0) yield;
  }
  return new View({ ...view, lines, complete });
}

/** True for a table of no rows, in any form. */
export function hasNoRows(X: unknown): boolean {
  const dims = asTensor(X)?.dims;
  if (dims) return dims.length > 1 && dims[0] === 0;
  return (isList(X) ? X.length : Object(X).rows) === 0;
}

/** One row as a table. */
export function asOneRow(given: unknown, shape: Shape): DataWithGaps {
  if (isCompressed(given) && given.rows === 1) return given;
  const row = asTensor(given) ?? given;
  if (shape.kind === "series" && isList(row)) return [row] as DataWithGaps;
  if (shape.kind === "series" && isTensor(row) && row.dims.length > 1) {
    const dims = row.dims.length === 2 && row.dims[0] > 1 ? [1, ...row.dims] : row.dims;
    if (dims[0] === 1) return { ...row, data: tensorValues(row), dims };
  }
  const line = isTensor(row) && row.dims.length === 1 ? tensorValues(row) : row;
  const table = isTensor(line) ? linesOf(line) : [line];
  if (table.length !== 1 || isList(Object(table[0])[0])) {
    throw invalid("classify takes one row, but was given a table. Pass one of its rows, or use predict.");
  }
  if (!isList(table[0])) throw invalid(`The row is ${show(row)}. Pass an array of numbers, or a tensor.`);
  return table as DataWithGaps;
}

function isSound(line: ArrayLike<number>, index: Int32Array | null): boolean {
  if (index !== null) return index.every((column) => Math.abs(line[column]) <= LARGEST_VALUE);
  if ((line instanceof Float64Array || line instanceof Float32Array) && sumOfSizes(line) <= LARGEST_VALUE) return true;
  return INTEGER_ARRAYS.some((kind) => line instanceof kind) || areValuesSound(line);
}

/** Clears a whole row of floats with no branch for each cell. NaN spreads to the sum. */
function sumOfSizes(line: Float64Array | Float32Array): number {
  let total = 0;
  let j = 0;
  for (const end = line.length & ~3; j < end; j += 4) {
    total += Math.abs(line[j]) + Math.abs(line[j + 1]) + (Math.abs(line[j + 2]) + Math.abs(line[j + 3]));
  }
  for (; j < line.length; j++) total += Math.abs(line[j]);
  return total;
}

function areValuesSound(line: ArrayLike<unknown>): boolean {
  for (let j = 0; j < line.length; j++) {
    const value = line[j];
    if (typeof value !== "number" || !(Math.abs(value) <= LARGEST_VALUE)) return false;
  }
  return true;
}

/** A copy of a row with NaN for each missing cell. Throws at the first cell that is not allowed. */
function markMissing(view: View, row: number, allowed: boolean): Line {
  const given = view.lines[row];
  const [line, index]: [ArrayLike<unknown>, Int32Array | null] = isSparseLine(given)
    ? [given.values, null]
    : [given, view.columnIndex];
  const copy = new Float64Array(line.length);
  for (let j = 0; j < (index ?? line).length; j++) {
    const column = index?.[j] ?? j;
    const value = line[column];
    const isMissing = value === null || value === undefined || Number.isNaN(value);
    if (typeof value === "number" && Math.abs(value) <= LARGEST_VALUE) copy[column] = value;
    else if (isMissing && allowed) copy[column] = Number.NaN;
    else {
      const advice = isMissing
        ? "Fill missing values first, such as with a Pipeline that starts with Impute."
        : typeof value === "number"
          ? `Values must be finite and at most ${LARGEST_VALUE} in size.`
          : "Convert every cell to a number.";
      throw invalid(
        `X has ${show(value)} at row ${view.rowIndex?.[row] ?? row}, column ${isSparseLine(given) ? given.indices[column] : column}. ${advice}`,
      );
    }
  }
  return isSparseLine(given) ? given : copy;
}

/** The shape that the options of a fit give X, or that its nesting shows. */
export function shapeOf(X: unknown, { imageSize, series }: Pick<RunOptions, "imageSize" | "series">): Shape {
  if (imageSize && series)
    throw new EvofeatError("INVALID_OPTION", "Rows are either pictures or series. Leave out imageSize or series.", {
      option: "series",
    });
  if (imageSize) return pictureShape(imageSize);
  if (!series && !(asTensor(X)?.dims.length === 3 || (isList(X) && isNested(linesOf(X))))) return PLAIN;
  // A view's rows are all of one width, so its first stands for them.
  const lines = X instanceof View || isCompressed(X) ? [new Float64Array(X.columns)] : rowsOf(X);
  const shape = seriesShapeOf(lines, series);
  if (series || !shape.resampled) return shape;
  throw invalid(
    "The rows of X are series of unequal length. To have them resampled to one, give fit the option series: {}.",
  );
}

/** At least one row, each as it was given. */
function rowsOf(X: unknown): ArrayLike<unknown> {
  const lines = linesOf(X);
  if (lines.length === 0) throw invalid("X is empty: it has no rows. Pass at least one.");
  if (typeof lines[0] === "number") {
    throw invalid("X is one flat row of numbers, but must be a list of rows. For a single row, pass [row].");
  }
  return lines;
}

function uncheckedView(X: unknown, shape: Shape): View {
  if (isCompressed(X) && !(shape.kind === "series" && shape.resampled))
    return new View({
      columns: X.columns,
      lines: compressedLines(X),
      rowIndex: null,
      columnIndex: null,
      complete: false,
    });
  const lines = shape.kind === "series" ? flatSeries(rowsOf(X), shape) : rowsOf(X);
  if (isNested(lines)) {
    const dims = asTensor(X)?.dims;
    throw invalid(
      `${dims ? `X is a tensor with dims [${dims.join(", ")}]` : "The rows of X hold lists"}, as series with channels have, but flat rows are needed here. Pool or flatten each example first.`,
    );
  }
  for (let row = 0; row < lines.length; row++) {
    const line = lines[row];
    if (!isList(line)) throw invalid(`Row ${row} of X is ${show(line)}. Each row must be an array of numbers.`);
    const width = (lines[0] as ArrayLike<unknown>).length;
    if (line.length !== width) {
      throw invalid(
        `Row ${row} of X has ${counted(line.length, "column")}, but row 0 has ${width}. Give every row the same columns or, if they are series, give fit the option series.`,
      );
    }
  }
  const rows = lines as ArrayLike<number>[];
  if (rows[0].length === 0) throw invalid("X is empty: its rows have no columns. Pass at least one.");
  return new View({ columns: rows[0].length, lines: rows, rowIndex: null, columnIndex: null, complete: false });
}

function linesOf(X: unknown): ArrayLike<unknown> {
  if (isList(X)) return asTensor(X[0]) ? Array.from(X, lineOfTensor) : X;
  if (isCompressed(X)) return View.of(toView(X).toDense()).lines;
  const tensor = asTensor(X);
  if (tensor) {
    const { dims } = tensor;
    if ((dims.length === 2 || dims.length === 3) && dims.every((size) => Number.isInteger(size) && size >= 0)) {
      const rows = splitRows(tensorValues(tensor), dims[0], dims[1] * (dims[2] ?? 1), "data");
      return dims.length === 2
        ? rows
        : rows.map((row) => splitRows(row as ArrayLike<unknown>, dims[1], dims[2], "data"));
    }
    const advice = dims.length > 2 ? "Pool or flatten each example first." : "For a single row, use classify.";
    throw invalid(
      `X is a tensor with dims [${dims.join(", ")}], but they must be [rows, columns], or for series [rows, channels, length]. ${advice}`,
    );
  }
  const table = (X ?? {}) as Partial<FlatData & MatrixLike & { data: unknown }>;
  const { rows = Number.NaN, columns = Number.NaN, values } = table;
  if (Number.isInteger(rows) && Number.isInteger(columns) && rows >= 0 && columns >= 0) {
    // A Matrix keeps its rows in `data`. Its views and wrappers do not, and are copied.
    if (table.getRow !== undefined) {
      const { data } = table;
      const ownRows = Array.isArray(data) && data.length === rows && data[0] instanceof Float64Array;
      return ownRows ? data : Array.from({ length: rows }, (_, row) => table.getRow?.(row));
    }
    if (isList(values)) return splitRows(values, rows, columns, "values");
  }
  throw invalid(
    `X is ${show(X)}. Pass an array of rows, an ml-matrix Matrix, { rows, columns, values }, the same with indptr and indices, or { data, dims }.`,
  );
}

function invalid(message: string): EvofeatError {
  return new EvofeatError("INVALID_DATA", message);
}
