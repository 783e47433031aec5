// The rows of the information matrix in a slice search's fixed point, computed as they are needed.

import type { Steps } from "../core/steps.js";
import { type Arena, withArenaSteps } from "./arena.js";
import { type Climbed, type ClimbRules, climb, REDUNDANCY_SCALE, type Slicing, type Terrain } from "./climb.js";
import { fittingKernels } from "./fitting.js";
import { BAND, Information } from "./information.js";
import type { Planes } from "./states.js";
import { triangleStart } from "./triangle.js";

/** All the rows of a band cost about as much as this many of them one at a time. */
const MOVES_WORTH_A_BAND = 10;

/** Rows `from` up to `to` of the information matrix's lower triangle. */
export interface Block {
  readonly planes: Planes;
  readonly from: number;
  readonly to: number;
}

/** `fix` gives the address of a row as i32, until its next call. */
function computedRows(arena: Arena, planes: Planes): { information: Information; fix(row: Float64Array): number } {
  const information = new Information(arena, planes);
  const fixed = arena.reserve(4 * (planes.columns + 1));
  const fix = (row: Float64Array): number => {
    fittingKernels(arena).toFixedPoint(row.byteOffset, row.length, REDUNDANCY_SCALE, fixed);
    return fixed;
  };
  return { information, fix };
}

/** A block's rows, packed. */
export function informationBlock({ planes, from, to }: Block): Steps<Int32Array> {
  return withArenaSteps(function* (arena) {
    const { information, fix } = computedRows(arena, planes);
    const packed = new Int32Array(triangleStart(to) - triangleStart(from));
    yield* information.rows(from, to, (column, row) =>
      packed.set(arena.i32(fix(row), row.length), triangleStart(column) - triangleStart(from)),
    );
    return packed;
  });
}

/** What a block adds to the table of each column's summed information with each slice, [slice][column]. */
export function sliceTableBlock({ planes, from, to }: Block, { slices, labels }: Slicing): Steps<Float64Array> {
  return withArenaSteps(function* (arena) {
    const size = planes.columns;
    const { information, fix } = computedRows(arena, planes);
    const labelsAt = arena.put(labels);
    const table = arena.allocate(8 * slices * size);
    yield* information.rows(from, to, (column, row) => {
      const fixed = fix(row);
      fittingKernels(arena).addInformation(fixed, column + 1, 1, table + 8 * size * labels[column]);
      fittingKernels(arena).addInformationBySlice(fixed, column, labelsAt, size, table);
    });
    return arena.f64(table, slices * size).slice();
  });
}

/** Hill climbing with no matrix in memory: each move computes its column's row. `table` is the sum of all blocks'. */
export function climbWithoutMatrix(
  planes: Planes,
  relevance: Float64Array,
  start: Slicing,
  table: Float64Array,
  rules: ClimbRules,
): Steps<Climbed> {
  return withArenaSteps((arena) => {
    const size = planes.columns;
    const { information, fix } = computedRows(arena, planes);
    const entropy = relevance.map((_, j) => Math.round(information.row(j, j, j + 1)[0] * REDUNDANCY_SCALE));
    // The moves in one band foretell those in the next.
    const sweep: Terrain["sweep"] = function* (move) {
      for (let first = 0, moves = 0; first < size; first += BAND) {
        const last = Math.min(first + BAND, size);
        const isBusy = information.hasBands && moves >= MOVES_WORTH_A_BAND;
        moves = 0;
        const offer = (column: number, row?: Float64Array): void => {
          if (move(column, () => fix(row ?? information.row(column, 0, size)))) moves++;
        };
        if (isBusy) yield* information.rows(first, last, offer, true);
        for (let column = first; column < last && !isBusy; column++) {
          offer(column);
          if (information.isDue()) yield;
        }
      }
    };
    return climb(arena, { sweep, entropy, relevance }, start, arena.put(table), rules);
  });
}
