import type { Dense } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { type Panel, panels, type View } from "../../data/view.js";
import { type Arena, roundUp, withArenaSteps } from "../arena.js";

const PANEL_CELLS = 1 << 16;
/** Not a power of two, so that a column's cells do not all fall in one cache set. */
const PANEL_WIDTH = 1016;

/** Discretised rows as bit-planes. assembly/information/states.ts gives the layout. */
export interface Planes {
  readonly rows: number;
  readonly columns: number;
  readonly states: number;
  readonly bits: Uint8Array;
}

/** The 64-bit words in a plane. */
export function wordsFor(rows: number): number {
  return roundUp(rows, 128) / 64;
}

/** Reads a view into memory a panel at a time. Each panel starts at a multiple of 64 rows and of four columns. */
export function* visitPanels(arena: Arena, view: View, visit: (address: number, panel: Panel) => void): Steps<void> {
  const width = Math.min(view.columns, PANEL_WIDTH);
  const height = 64 * Math.floor(PANEL_CELLS / width / 64);
  const address = arena.reserve(8 * (Math.min(height, view.rows) * width + 3));
  for (const panel of panels(view, height, width)) {
    view.read(panel, arena.f64(address, panel.rows * panel.columns));
    visit(address, panel);
    yield;
  }
}

/** Discretises a view. `cuts` has one row for each of its columns. */
export function packStates(view: View, cuts: Dense): Steps<Planes> {
  return withArenaSteps(function* (arena) {
    const states = cuts.columns + 1;
    const words = wordsFor(view.rows);
    const bytes = 8 * words * cuts.values.length;
    const cutsAt = arena.put(cuts.values);
    const planes = arena.allocate(bytes);
    yield* visitPanels(arena, view, (address, { row, rows, column, columns }) => {
      const offset = 8 * column * cuts.columns;
      arena.kernels.packPanel(
        address,
        rows,
        columns,
        cutsAt + offset,
        states,
        planes + offset * words + row / 8,
        words,
      );
    });
    return { rows: view.rows, columns: view.columns, states, bits: arena.u8(planes, bytes).slice() };
  });
}

/** The planes of some columns. */
export function pickPlanes(planes: Planes, columns: ArrayLike<number>): Planes {
  const bytes = planes.bits.length / planes.columns;
  const bits = new Uint8Array(columns.length * bytes);
  // A run of neighbouring columns is one copy.
  for (let from = 0, to = 1; from < columns.length; from = to++) {
    while (to < columns.length && columns[to] === columns[to - 1] + 1) to++;
    bits.set(planes.bits.subarray(columns[from] * bytes, (columns[to - 1] + 1) * bytes), from * bytes);
  }
  return { ...planes, columns: columns.length, bits };
}

/** Copies planes into memory, with the spare word that counting by class reads. */
export function putPlanes(arena: Arena, planes: Planes): number {
  const address = arena.put(planes.bits);
  arena.reserve(8);
  return address;
}

/** Where each class stops among rows that are sorted by class. */
export function classEnds(classSizes: Int32Array): Int32Array {
  let end = 0;
  return classSizes.map((size) => {
    end += size;
    return end;
  });
}
