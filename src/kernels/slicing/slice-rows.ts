// The rows of the information matrix in a slice search's fixed point, computed as they are needed.

import type { Steps } from "../../data/steps.js";
import { type Arena, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { BAND, Information } from "../information/information.js";
import type { Planes } from "../information/states.js";
import { triangleStart } from "../information/triangle.js";
import { type Climbed, type ClimbRules, climb, type InformationRows, REDUNDANCY_SCALE, type Slicing } from "./climb.js";

/** All the rows of a band cost about as much as this many of them one at a time. */
const MOVES_WORTH_A_BAND = 10;
const MOST_KEPT_ROUNDS = 100;
const KEPT_ROWS_PER_STEP = 256;

/** Rows `from` up to `to` of the information matrix's lower triangle. */
export interface Block {
  readonly planes: Planes;
  readonly from: number;
  readonly to: number;
}

interface ComputedRows {
  readonly information: Information;
  /** Gives the address of a row as i32, until its next call. */
  fix(row: Float64Array): number;
}

export function computedRows(arena: Arena, planes: Planes): ComputedRows {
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
  return withArenaSteps((arena) =>
    climb(arena, rowsOnDemand(computedRows(arena, planes), relevance), start, arena.put(table), rules),
  );
}

/** Computes a column's row when it moves, unless it is among the first `kept.rows`, which are at `kept.address` as i32. */
export function rowsOnDemand(
  { information, fix }: ComputedRows,
  relevance: Float64Array,
  kept: { address: number; rows: number } = { address: 0, rows: 0 },
): InformationRows {
  const size = relevance.length;
  const entropy = relevance.map((_, j) => Math.round(information.row(j, j, j + 1)[0] * REDUNDANCY_SCALE));
  const sweep: InformationRows["sweep"] = function* (move) {
    // Moving a kept column is cheap, so those settle first. Few others then have to move.
    for (let round = 0, isMoving = true; isMoving && round < MOST_KEPT_ROUNDS; round++) {
      isMoving = false;
      for (let column = 0; column < kept.rows; column++) {
        if (move(column, () => kept.address + 4 * size * column)) isMoving = true;
        if (column % KEPT_ROWS_PER_STEP === 0) yield;
      }
    }
    // The number of moves in one band is the guess for the next.
    for (let first = kept.rows, moves = 0; first < size; first += BAND) {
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
  return { sweep, entropy, relevance };
}
