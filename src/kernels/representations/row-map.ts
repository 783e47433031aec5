import { type Dense, sum, zeros } from "../../data/dense.js";
import type { SparseLine } from "../../data/sparse.js";
import type { Steps } from "../../data/steps.js";
import { View } from "../../data/view.js";
import { type Arena, withArenaSteps } from "../arena.js";
import { panelLoader, panelScaler, type Scaling } from "../panel.js";

/** Kernels that work on several values at once may run this many past the end of a row. */
export const OVERRUN = 8;
const WORK_PER_STEP = 1 << 19;

/** Turns one row into another, with no regard to the rows beside it. */
export interface RowMap {
  /** The values in each row that it gives. */
  readonly outputCount: number;
  /** Roughly the nanoseconds that it takes for each column, where that is much more than one. */
  readonly cost?: number;
  /** True where zeros stay zeros and sway no other cell. The map can then be given a `count` of values that are a row's entries. */
  readonly keepsZeros?: boolean;
  /**
   * Sets up its tables and scratch memory. The function that it gives maps the row at `input`, which it may overwrite,
   * and returns the address of the result. `row` is the caller's number for the row, for errors.
   */
  prepare(arena: Arena, input: number): (row: number, count?: number) => number;
}

/** Hands each row's result to `take`, which must copy what it wants to keep. */
export function mapEachRow(view: View, map: RowMap, take: (row: number, values: Float64Array) => void): Steps<void> {
  return withArenaSteps(mapIn, view, map, take);
}

function* mapIn(arena: Arena, view: View, map: RowMap, take: (row: number, values: Float64Array) => void): Steps<void> {
  const { columns, rows, rowIndex } = view;
  const input = allocateRow(arena, columns);
  const [load, apply] = [panelLoader(arena, view, undefined), map.prepare(arena, input)];
  const rowsPerStep = Math.ceil(WORK_PER_STEP / (columns * (map.cost ?? 1)));
  for (let row = 0; row < rows; row++) {
    load({ row, rows: 1, column: 0, columns }, input);
    take(row, arena.f64(apply(rowIndex?.[row] ?? row), map.outputCount));
    if ((row + 1) % rowsPerStep === 0) yield;
  }
}

/** Zeroed room for f64 values, and for a kernel to run past their end. */
export function allocateRow(arena: Arena, length: number): number {
  return arena.allocate(8 * (length + OVERRUN));
}

/** The maps' results side by side, for maps that leave their input as it is. */
export function sideBySide(maps: readonly RowMap[]): RowMap {
  const outputCount = sum(maps.map((map) => map.outputCount));
  return {
    outputCount,
    cost: sum(maps.map(({ cost = 1 }) => cost)),
    prepare(arena, input) {
      const parts = maps.map((map) => map.prepare(arena, input));
      const output = allocateRow(arena, outputCount);
      return (row) => {
        for (let at = 0, to = output; at < maps.length; to += 8 * maps[at++].outputCount)
          arena.copy(parts[at](row), 8 * maps[at].outputCount, to);
        return output;
      };
    },
  };
}

/** A map, and then a scaling of its results. */
export function thenScaled(map: RowMap, scaling: Scaling): RowMap {
  return {
    ...map,
    prepare(arena, input) {
      const [apply, scale] = [map.prepare(arena, input), panelScaler(arena, scaling)];
      const panel = { row: 0, rows: 1, column: 0, columns: map.outputCount };
      return (row) => {
        const output = apply(row);
        scale(panel, output);
        return output;
      };
    },
  };
}

/** Gives its input as it is, so that a fit can see what other maps are given. */
export function unchanged(columns: number): RowMap {
  return { outputCount: columns, prepare: (_, input) => () => input };
}

/** The results of a map that keeps zeros, for rows that are sparse. */
export function mapEntries(view: View, map: RowMap): Steps<View> {
  return withArenaSteps(function* (arena) {
    const input = allocateRow(arena, view.columns);
    const apply = map.prepare(arena, input);
    const lines: SparseLine[] = [];
    for (const line of view.entries()) {
      const [row, count] = [lines.length, line.values.length];
      arena
        .f64(input, count + OVERRUN)
        .fill(0, count)
        .set(line.values);
      try {
        lines.push(count === 0 ? line : { ...line, values: arena.f64(apply(row, count), count).slice() });
      } catch (error) {
        // Only the whole row can show the cell's column.
        yield* mapAll(view.selectRows([row]), map);
        throw error;
      }
      if (row % 64 === 0) yield;
    }
    return new View({ ...view, lines, columnIndex: null });
  });
}

/** Rows × the map's results. */
export function* mapAll(view: View, map: RowMap): Steps<Dense> {
  const result = zeros(view.rows, map.outputCount);
  yield* mapEachRow(view, map, (row, values) => result.values.set(values, row * result.columns));
  return result;
}
