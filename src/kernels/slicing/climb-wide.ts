// Hill climbing on a wide table. Its best slicings are mostly a few small slices of good columns and one large slice of
// the rest. So the climb starts with all columns in one slice, and keeps the rows of the columns likeliest to leave it.

import type { Steps } from "../../data/steps.js";
import { withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { Information } from "../information/information.js";
import type { Planes } from "../information/states.js";
import { type Climbed, type ClimbRules, climb, REDUNDANCY_SCALE } from "./climb.js";
import { type Block, computedRows, rowsOnDemand } from "./slice-rows.js";

/** Each column's summed information with the first `count` columns, in bits. */
export function informationWithFirst(planes: Planes, count: number): Steps<Float64Array> {
  return withArenaSteps(function* (arena) {
    const totals = arena.allocate(8 * planes.columns);
    const add = (_: number, row: Float64Array): number =>
      fittingKernels(arena).addToTotals(row.byteOffset, row.length, totals);
    yield* new Information(arena, planes).rows(0, count, add, true);
    return arena.f64(totals, planes.columns).slice();
  });
}

/** What a block of the triangle adds to each column's summed information with all columns, in bits. */
export function totalsBlock({ planes, from, to }: Block): Steps<Float64Array> {
  return withArenaSteps(function* (arena) {
    const mirrored = arena.allocate(8 * planes.columns);
    const own = new Float64Array(planes.columns);
    yield* new Information(arena, planes).rows(from, to, (column, row) => {
      own[column] = fittingKernels(arena).addToTotals(row.byteOffset, column, mirrored) + row[column];
    });
    return arena.f64(mirrored, planes.columns).map((total, column) => total + own[column]);
  });
}

export interface WideClimb extends Climbed {
  /** Each column's summed information with all columns, in bits and in full precision. */
  readonly totals: Float64Array;
}

/**
 * Climbs from the slicing in which slices 1, 2… each hold one of the first columns, and slice 0 holds the others.
 * The columns come in two parts. The rows of the head, at least `slices` − 1 of them, are kept in memory.
 * `tailTotals` holds each later column's summed information with those later columns.
 */
export function climbFromOneSlice(
  planes: Planes,
  relevance: Float64Array,
  tailTotals: Float64Array,
  slices: number,
  rules: ClimbRules,
): Steps<WideClimb> {
  return withArenaSteps(function* (arena) {
    const { addToTotals, addInformation, toFixedPoint } = fittingKernels(arena);
    const size = planes.columns;
    const head = size - tailTotals.length;
    const computed = computedRows(arena, planes);
    const kept = arena.reserve(4 * (head * size + 1));
    const withHead = arena.allocate(8 * size);
    const totals = new Float64Array(size);
    const keep = (column: number, row: Float64Array): void => {
      totals[column] = addToTotals(row.byteOffset, size, withHead);
      toFixedPoint(row.byteOffset, size, REDUNDANCY_SCALE, kept + 4 * size * column);
    };
    yield* computed.information.rows(0, head, keep, true);
    totals.set(
      arena.f64(withHead + 8 * head, size - head).map((total, at) => total + tailTotals[at]),
      head,
    );

    const table = arena.allocate(8 * slices * size);
    arena.f64(table, size).set(totals.map((bits) => Math.round(bits * REDUNDANCY_SCALE)));
    const labels = new Uint8Array(size);
    for (let slice = 1; slice < slices; slice++) {
      labels[slice - 1] = slice;
      addInformation(kept + 4 * size * (slice - 1), size, -1, table);
      addInformation(kept + 4 * size * (slice - 1), size, 1, table + 8 * size * slice);
    }
    const rows = rowsOnDemand(computed, relevance, { address: kept, rows: head });
    return { ...(yield* climb(arena, rows, { slices, labels }, table, rules)), totals };
  });
}
