import { type Dense, range } from "./dense.js";
import { EvofeatError } from "./errors.js";
import type { View } from "./view.js";

const CELLS_PER_BATCH = 1 << 18;

/** A view in batches of rows, each small enough to copy, with the number of its first row. */
export function* batches(view: View, cells: number = CELLS_PER_BATCH): Generator<{ first: number; rows: View }> {
  const size = Math.min(1024, 4 * Math.ceil(cells / view.columns / 4));
  for (let first = 0; first < view.rows; first += size) {
    const indices = range(Math.min(size, view.rows - first)).map((row) => first + row);
    yield { first, rows: view.rows <= size ? view : view.selectRows(indices) };
  }
}

/** Results overflow only where a row is hundreds of orders of magnitude from the training rows. */
export function requireFinite(result: Dense, firstRow: number): Dense {
  const { values } = result;
  let at = 0;
  while (at < values.length && Math.abs(values[at]) < 1e150) at++;
  if (at === values.length) return result;
  throw new EvofeatError(
    "INVALID_DATA",
    `Row ${firstRow + Math.floor(at / result.columns)} of X is too far from the training rows to compute with. Check its units.`,
  );
}
