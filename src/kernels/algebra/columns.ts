import { type Dense, zeros } from "../../data/dense.js";
import type { Ranges } from "../../data/profile.js";
import type { Steps } from "../../data/steps.js";
import { type Panel, panels, type View } from "../../data/view.js";
import { type Arena, withArena, withArenaSteps } from "../arena.js";
import { panelLoader, type Scaling } from "../panel.js";
import { entryRanges } from "./entries.js";
import { entryMoments } from "./entry-moments.js";

const PANEL_CELLS = 1 << 15;
const PANEL_WIDTH = 2048;

function* eachPanel(
  arena: Arena,
  view: View,
  scaling: Scaling | undefined,
  visit: (panel: Panel, address: number) => void,
): Steps<void> {
  const load = panelLoader(arena, view, scaling);
  const address = arena.reserve(8 * PANEL_CELLS);
  const width = Math.min(view.columns, PANEL_WIDTH);
  for (const panel of panels(view, Math.floor(PANEL_CELLS / width), width)) {
    load(panel, address);
    visit(panel, address);
    yield;
  }
}

/** Each column's least and greatest value. */
export function columnRanges(view: View): Steps<{ low: Float64Array; high: Float64Array }> {
  if (view.isSparse) return entryRanges(view);
  return withArenaSteps(function* (arena) {
    const low = arena.put(new Float64Array(view.columns).fill(Number.POSITIVE_INFINITY));
    const high = arena.put(new Float64Array(view.columns).fill(Number.NEGATIVE_INFINITY));
    yield* eachPanel(arena, view, undefined, ({ rows, column, columns }, address) =>
      arena.kernels.widenRanges(address, rows, columns, low + 8 * column, high + 8 * column),
    );
    return { low: arena.f64(low, view.columns).slice(), high: arena.f64(high, view.columns).slice() };
  });
}

export interface Moments {
  /** One row a class; zero for a class with no rows. */
  readonly means: Dense;
  /** Each column's sum of squares over all rows. */
  readonly squares: Float64Array;
}

/** Class means and sums of squares, after the scaling. */
export function* classMoments(view: View, classOf: Int32Array, counts: Int32Array, scaling?: Scaling): Steps<Moments> {
  if (!view.isSparse) return yield* withArenaSteps(momentsIn, view, classOf, counts, scaling);
  const { sums, squares } = yield* entryMoments(view, classOf, counts, scaling);
  return { means: divideRows(sums, counts), squares };
}

function* momentsIn(
  arena: Arena,
  view: View,
  classOf: Int32Array,
  counts: Int32Array,
  scaling?: Scaling,
): Steps<Moments> {
  const width = view.columns;
  const classes = arena.put(classOf);
  const sums = arena.allocate(8 * counts.length * width);
  const squares = arena.allocate(8 * width);
  yield* eachPanel(arena, view, scaling, ({ row, rows, column, columns }, address) =>
    arena.kernels.addMoments(address, rows, columns, classes + 4 * row, sums + 8 * column, width, squares + 8 * column),
  );
  return {
    means: divideRows(arena.f64(sums, counts.length * width), counts),
    squares: arena.f64(squares, width).slice(),
  };
}

function divideRows(sums: Float64Array, counts: Int32Array): Dense {
  const means = zeros(counts.length, sums.length / counts.length);
  const { columns, values } = means;
  for (let row = 0; row < counts.length; row++) {
    const count = counts[row] || 1;
    for (let at = row * columns, end = at + columns; at < end; at++) values[at] = sums[at] / count;
  }
  return means;
}

/** A scaled copy of a view that is small enough to copy whole. */
export function scaleRows(view: View, scaling: Scaling): Dense {
  return withArena((arena) => {
    const result = zeros(view.rows, view.columns);
    const load = panelLoader(arena, view, scaling);
    const address = arena.reserve(result.values.byteLength);
    load({ row: 0, rows: view.rows, column: 0, columns: view.columns }, address);
    result.values.set(arena.f64(address, result.values.length));
    return result;
  });
}

/** The columns whose range is at least `least` wide, and narrower than `most`. */
export function columnsOfWidth(
  { low, high }: Ranges,
  least: number,
  most: number = Number.POSITIVE_INFINITY,
): Int32Array {
  return withArena((arena) => {
    const found = arena.reserve(4 * low.length);
    return arena
      .i32(found, arena.kernels.findWidths(arena.put(low), arena.put(high), low.length, least, most, found))
      .slice();
  });
}

/** For each gap, the sum over the scaled rows of (x[j + gap] − x[j])², for each j. The view is small enough to copy whole. */
export function gapSquares(view: View, gaps: readonly number[], scaling?: Scaling): Float64Array[] {
  return withArena((arena) => {
    const { rows, columns } = view;
    const [load, cells] = [panelLoader(arena, view, scaling), arena.reserve(8 * rows * columns)];
    load({ row: 0, rows, column: 0, columns }, cells);
    return gaps.map((gap) => {
      const totals = arena.allocate(8 * columns);
      arena.kernels.addGapSquares(cells, rows, columns, gap, totals);
      return arena.f64(totals, columns - gap).slice();
    });
  });
}
