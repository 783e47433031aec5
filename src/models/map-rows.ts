import { Matrix } from "ml-matrix";
import { batches } from "../data/batches.js";
import type { Dense } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import type { View } from "../data/view.js";

/** A matrix of the view's shape, worked out a band at a time so that the table is copied only once. */
export function mapRows(view: View, map: (band: View) => Dense): Matrix {
  view.requireExpandable();
  const result = new Matrix(view.rows, view.columns);
  let row = 0;
  for (const { rows: band } of batches(view)) {
    const { values } = map(band);
    for (let at = 0; at < values.length; row++) {
      for (let column = 0; column < view.columns; column++, at++) {
        if (!Number.isFinite(values[at])) {
          throw new EvofeatError("INVALID_DATA", `Row ${row} of X overflows at column ${column}. Check its units.`);
        }
        result.set(row, column, values[at]);
      }
    }
  }
  return result;
}
