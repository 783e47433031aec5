import { sum } from "../../data/dense.js";
import type { Departure, Ranges } from "../../data/profile.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { type Arena, roundUp, withArenaSteps } from "../arena.js";

const CELLS_PER_STEP = 1 << 19;
/** How far past its column's range a cell must be to count as outside it, and as far outside, in widths of that range. */
export const OUTSIDE = 0.01;
export const FAR_OUTSIDE = 0.5;

/** How each row of the view departs from the ranges, of which there is one a column. No cell is outside an empty range. */
export function compareRows(view: View, ranges: Ranges): Steps<Departure[]> {
  return withArenaSteps(compareIn, view, ranges);
}

function* compareIn(arena: Arena, view: View, { low, high }: Ranges): Steps<Departure[]> {
  const { columns } = view;
  const padded = roundUp(columns, 2);
  const [centres, scales] = [new Float64Array(padded), new Float64Array(padded)];
  for (let j = 0; j < columns; j++) {
    const width = high[j] - low[j];
    if (width >= 0) centres[j] = low[j] + width / 2;
    if (width > 1e-150) scales[j] = 2 / width;
  }
  const level = sum(centres) / columns;
  let centreSquares = 0;
  for (let j = 0; j < columns; j++) centreSquares += (centres[j] - level) * (centres[j] - level);
  centres.fill(level, columns);
  const [centresAt, scalesAt, rowAt] = [arena.put(centres), arena.put(scales), arena.put(centres)];
  const outAt = arena.reserve(72);
  const [line, out] = [arena.f64(rowAt, columns), arena.f64(outAt, 9)];
  const negativePadding = padded > columns && level < 0 ? 1 : 0;

  const departures: Departure[] = [];
  for (let row = 0; row < view.rows; row++) {
    view.read({ row, rows: 1, column: 0, columns }, line);
    arena.kernels.compareRow(rowAt, padded, centresAt, scalesAt, level, 1 + 2 * OUTSIDE, 1 + 2 * FAR_OUTSIDE, outAt);
    const [least, greatest, outside, far, negative, missing, total, squares, products] = out;
    const length = Math.sqrt(Math.max(0, squares - (total * total) / columns));
    departures.push({
      below: Math.max(0, (-least - 1) / 2),
      above: Math.max(0, (greatest - 1) / 2),
      outside: outside / columns,
      far: far / columns,
      negative: (negative - negativePadding) / columns,
      missing: missing / columns,
      spread: length / Math.sqrt(columns),
      shape: length > 0 && centreSquares > 0 ? 1 - products / length / Math.sqrt(centreSquares) : 1,
    });
    if ((row + 1) % Math.ceil(CELLS_PER_STEP / columns) === 0) yield;
  }
  return departures;
}
