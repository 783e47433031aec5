import type { Steps } from "../../data/steps.js";
import { withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { Information, withInformation } from "./information.js";
import type { Planes } from "./states.js";

/** Where row `row` of a packed lower triangle starts. The triangle includes its diagonal. */
export function triangleStart(row: number): number {
  return (row * (row + 1)) / 2;
}

/** A packed lower triangle, in which 1 stands for `unit` bits. */
export interface Triangle {
  readonly values: Float64Array | Uint32Array;
  readonly unit: number;
}

/**
 * The information between every two columns. Past `mostExact` columns, touching fresh memory costs more than the
 * arithmetic, so an entry takes 32 bits and is within 1e-9 of its value.
 */
export function informationTriangle(planes: Planes, mostExact: number = 2048): Steps<Triangle> {
  return withArenaSteps(function* (arena) {
    const size = planes.columns;
    const information = new Information(arena, planes);
    const fixed = arena.reserve(4 * (size + 1));
    const isExact = size <= mostExact;
    // Three states hold under 2 bits, and 32 states under 8.
    const scale = planes.states <= 3 ? 0x8000_0000 : 0x2000_0000;
    const values = new (isExact ? Float64Array : Uint32Array)(triangleStart(size));
    yield* information.rows(0, size, (column, row) => {
      if (!isExact) fittingKernels(arena).toFixedPoint(row.byteOffset, row.length, scale, fixed);
      values.set(isExact ? row : new Uint32Array(row.buffer, fixed, row.length), triangleStart(column));
    });
    return { values, unit: isExact ? 1 : 1 / scale };
  });
}

/** Σ I(a, b) over all ordered pairs of columns, each column with itself included. */
export function totalInformation(planes: Planes): Steps<number> {
  return withInformation(planes, function* (information) {
    let total = 0;
    yield* information.rows(0, planes.columns, (column, row) => {
      let before = 0;
      for (let j = 0; j < column; j++) before += row[j];
      total += 2 * before + row[column];
    });
    return total;
  });
}
