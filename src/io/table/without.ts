import type { Dense } from "../../data/dense.js";

/** Closes X (rows × columns) up over the given rows and columns, in place, so that a large table is never held twice. */
export function without(X: Dense, rows: ReadonlySet<number>, columns: ReadonlySet<number>): Dense {
  if (rows.size + columns.size === 0) return X;
  const kept = Int32Array.from({ length: X.columns }, (_, column) => column).filter((column) => !columns.has(column));
  let end = 0;
  for (let row = 0; row < X.rows; row++) {
    if (!rows.has(row)) for (const column of kept) X.values[end++] = X.values[row * X.columns + column];
  }
  return { rows: X.rows - rows.size, columns: kept.length, values: X.values.subarray(0, end) };
}
