// Sparse rows as a caller gives them.
import { isList } from "./dense.js";
import { EvofeatError, show } from "./errors.js";
import type { SparseData } from "./interfaces.js";
import { type SparseLine, sortedLine, sparseLines } from "./sparse.js";

/** A fit keeps some fifty numbers for each column, which cost a caller nothing to declare. */
const MOST_COLUMNS = 1 << 22;

export function isCompressed(X: unknown): X is SparseData {
  return Object(X).indptr !== undefined || (Object(X).indices !== undefined && Object(X).values !== undefined);
}

/** Checks the structure. Arrays of SciPy's own types are read in place. */
export function compressedLines(X: SparseData): SparseLine[] {
  const { rows, columns } = X;
  if (!Number.isInteger(rows) || !Number.isInteger(columns) || rows < 1 || columns < 1)
    throw invalid(`X is sparse, with ${show(rows)} rows and ${show(columns)} columns. It needs at least one of each.`);
  if (columns > MOST_COLUMNS)
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `X has ${columns} columns, and sparse rows may have ${MOST_COLUMNS}. Leave out the empty ones, or hash to fewer.`,
    );
  const lacking = (["indptr", "indices", "values"] as const).find((name) => !isList(X[name]));
  if (lacking)
    throw invalid(`X.${lacking} is ${show(X[lacking])}. Sparse rows need the arrays indptr, indices and values.`);
  const count = X.values.length;
  if (X.indptr.length !== rows + 1 || X.indices.length !== count)
    throw invalid(
      `X.indptr has ${X.indptr.length} numbers and X.indices ${X.indices.length}, but ${rows} rows with ${count} values need ${rows + 1} and ${count}. Compress the rows, and not the columns.`,
    );
  const [indptr, indices] = [wholeNumbers(X.indptr, count, "indptr"), wholeNumbers(X.indices, columns - 1, "indices")];
  const wrong = indptr.findIndex((start, row) =>
    row === 0 ? start !== 0 : start < indptr[row - 1] || (row === rows && start !== count),
  );
  if (wrong >= 0)
    throw invalid(
      `X.indptr has ${indptr[wrong]} at place ${wrong}. It must rise from 0 to the number of values, ${count}.`,
    );
  const values = X.values instanceof Float64Array ? X.values : Float64Array.from(X.values, numberOrMissing);
  return sparseLines({ rows, columns, indptr, indices, values }).map(sortedLine);
}

function wholeNumbers(given: ArrayLike<number | bigint>, most: number, name: string): Int32Array {
  const numbers = given instanceof Int32Array ? given : new Int32Array(given.length);
  for (let at = 0; at < given.length; at++) {
    const value = typeof given[at] === "bigint" ? Number(given[at]) : (given[at] as number);
    if (!(Number.isInteger(value) && value >= 0 && value <= most))
      throw invalid(`X.${name} has ${show(value)} at place ${at}. Use whole numbers from 0 to ${most}.`);
    if (numbers !== given) numbers[at] = value;
  }
  return numbers;
}

function numberOrMissing(value: unknown, at: number): number {
  if (typeof (value ?? 0) === "number") return (value as number | null) ?? Number.NaN;
  throw invalid(`X.values has ${show(value)} at place ${at}. Convert every value to a number.`);
}

function invalid(message: string): EvofeatError {
  return new EvofeatError("INVALID_DATA", message);
}
