import { Matrix } from "ml-matrix";
import { batches } from "../core/batches.js";
import type { Dense } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import type { View } from "../core/view.js";

/** A matrix of the view's shape, worked out a band at a time so that the table is copied only once. */
export function mapRows(view: View, map: (band: View) => Dense): Matrix {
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
