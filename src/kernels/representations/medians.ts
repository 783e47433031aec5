import type { Steps } from "../../data/steps.js";
import { panels, type View } from "../../data/view.js";
import { type Arena, withArena, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { allocateRow } from "./row-map.js";
import type { Spreads } from "./row-scaling.js";

/** A panel holds every row of its columns. This many cells fit the second-level cache. */
const CACHED_CELLS = 1 << 15;
/** Fewer columns than this are slow to read from each row, so tall tables get larger panels, up to a bound. */
const FEWEST_COLUMNS = 32;
const MOST_CELLS = 1 << 20;

/** Each column's median, and its mean distance from the median. */
export function columnSpreads(view: View): Steps<Spreads> {
  return withArenaSteps(spreadsIn, view);
}

function* spreadsIn(arena: Arena, view: View): Steps<Spreads> {
  const { rows, columns } = view;
  const width = Math.ceil(Math.max(CACHED_CELLS / rows, Math.min(FEWEST_COLUMNS, MOST_CELLS / rows)));
  const cells = allocateRow(arena, rows * Math.min(width, columns));
  const [medians, spreads] = [allocateRow(arena, columns), allocateRow(arena, columns)];
  const work = arena.reserve(16 * rows);
  for (const panel of panels(view, rows, width)) {
    view.read(panel, arena.f64(cells, rows * panel.columns));
    const at = 8 * panel.column;
    fittingKernels(arena).medianAndSpread(cells, rows, panel.columns, medians + at, spreads + at, work);
    yield;
  }
  return { medians: arena.f64(medians, columns).slice(), spreads: arena.f64(spreads, columns).slice() };
}

/** The median of at least one value. */
export function median(values: Float64Array): number {
  return withArena((arena) => {
    const [cells, work, result] = [arena.put(values), arena.reserve(2 * values.byteLength), allocateRow(arena, 3)];
    fittingKernels(arena).medianAndSpread(cells, values.length, 1, result, result + 8, work);
    return arena.f64(result, 1)[0];
  });
}
