import { Matrix } from "ml-matrix";
import { type Dense, range } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import { panels, type View } from "../core/view.js";

const CELLS_PER_BAND = 1 << 18;

/** A view in bands of whole rows, each small enough to copy. */
export function* bands(view: View): Generator<View> {
  for (const { row, rows } of panels(view, 4 * Math.ceil(CELLS_PER_BAND / view.columns / 4), view.columns)) {
    yield view.selectRows(range(rows).map((at) => row + at));
  }
}

/** A matrix of the view's shape, worked out a band at a time so that the table is copied only once. */
export function mapRows(view: View, map: (band: View) => Dense): Matrix {
  const result = new Matrix(view.rows, view.columns);
  let row = 0;
  for (const band of bands(view)) {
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
