// Work on the columns of several folds at once. A panel holds every row of a few columns, and serves all the folds
// while it is in the cache, so the table is read once however many there are.
import type { Dense } from "../../data/dense.js";
import type { ClassRows } from "../../data/labels.js";
import type { Ranges } from "../../data/profile.js";
import type { Steps } from "../../data/steps.js";
import { panels, type View } from "../../data/view.js";
import { entryGrams } from "../algebra/entry-moments.js";
import { takeSymmetric } from "../algebra/padded.js";
import { type Arena, roundUp, withArena, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { panelLoader, type Scaling } from "../panel.js";
import { allocateRow } from "../representations/row-map.js";
import { describeEntries } from "./entries.js";

/** An odd number of cache lines, so that the rows of a panel do not compete for the same places in the cache. */
const WIDTH = 248;
/** A panel of a long table is narrower, so that it has about this many cells. */
const MOST_PANEL_CELLS = 1 << 22;

export interface ColumnDescriptions {
  /** Of the last set of rows, as is `variance`. */
  readonly mean: Float64Array;
  readonly variance: Float64Array;
  /** For each set, each column's η²: the part of its variance that lies between the classes. */
  readonly ratios: Float64Array[];
}

/** Describes the scaled columns in each set of rows. The scaling should bring each column near 0. */
export function describeColumns(view: View, scaling: Scaling, sets: readonly ClassRows[]): Steps<ColumnDescriptions> {
  return view.isSparse ? describeEntries(view, scaling, sets) : withArenaSteps(describeIn, view, scaling, sets);
}

function* describeIn(
  arena: Arena,
  view: View,
  scaling: Scaling,
  sets: readonly ClassRows[],
): Steps<ColumnDescriptions> {
  const load = panelLoader(arena, view, scaling);
  const width = Math.min(WIDTH, view.columns, roundUp(MOST_PANEL_CELLS / view.rows, 8));
  const cells = allocateRow(arena, view.rows * width);
  const placed = sets.map(({ rows, counts }) => ({ rows: arena.put(rows), counts: arena.put(counts) }));
  const results = [0, 0, ...sets].map(() => allocateRow(arena, view.columns));
  const kernels = fittingKernels(arena);
  for (const panel of panels(view, view.rows, width)) {
    load(panel, cells);
    const part = (at: number): number => results[at] + 8 * panel.column;
    for (let at = 0; at < sets.length; at++) {
      const { rows, counts } = placed[at];
      kernels.describeColumns(
        cells,
        panel.columns,
        rows,
        counts,
        sets[at].counts.length,
        part(0),
        part(1),
        part(2 + at),
      );
    }
    yield;
  }
  const [mean, variance, ...ratios] = results.map((address) => arena.f64(address, view.columns).slice());
  return { mean, variance, ratios };
}

/** The arguments of the kernel `weighColumns`, which explains them. */
export interface WeightRule {
  readonly power: number;
  readonly inflation: number;
  readonly floor: number;
  readonly outstanding: number;
  readonly negligible: number;
}

/** Each column's factor, from its deviation and its η². */
export function weighColumns(deviations: Float64Array, ratios: Float64Array, rule: WeightRule): Float64Array {
  const { length } = deviations;
  const { power, inflation, floor, outstanding, negligible } = rule;
  return withArena((arena) => {
    const [own, between, factors] = [0, 1, 2].map(() => allocateRow(arena, length));
    arena.f64(own, length).set(deviations);
    arena.f64(between, length).set(ratios);
    fittingKernels(arena).weighColumns(own, between, length, power, inflation, floor, outstanding, negligible, factors);
    return arena.f64(factors, length).slice();
  });
}

/**
 * For each set of factors, the Gram matrix of the scaled rows times those, to about four digits. The columns should be
 * centred. One costs nothing where its factor is 0.
 */
export function weightedGrams(view: View, scaling: Scaling, factors: readonly Float64Array[]): Steps<Dense[]> {
  return view.isSparse ? entryGrams(view, scaling, factors) : withArenaSteps(gramsIn, view, scaling, factors);
}

function* gramsIn(arena: Arena, view: View, scaling: Scaling, factors: readonly Float64Array[]): Steps<Dense[]> {
  const { rows } = view;
  const stride = roundUp(rows, 8);
  const load = panelLoader(arena, view, scaling);
  const kernels = fittingKernels(arena);
  const [cells, levels, work, sizes] = [rows, stride, stride, 1].map((lines) => allocateRow(arena, lines * WIDTH));
  const placed = factors.map((values) => ({ own: arena.put(values), sums: arena.allocate(8 * stride * stride) }));
  for (const panel of panels(view, rows, WIDTH)) {
    const { column, columns } = panel;
    load(panel, cells);
    kernels.quantizeColumns(cells, rows, columns, sizes, levels, stride);
    for (const { own, sums } of placed) {
      kernels.addWeightedGram(levels, rows, columns, sizes, own + 8 * column, work, sums, stride);
    }
    yield;
  }
  return placed.map(({ sums }) => takeSymmetric(arena, sums, rows, stride));
}

/** The ranges, moved outward as the kernel `widenBounds` explains. */
export function widenBounds(
  { low, high }: Ranges,
  { rootFrom, factor }: Pick<Scaling, "rootFrom" | "factor">,
  typical: number,
  allowance: number,
): Ranges {
  return withArena((arena) => {
    const [from, to, factors] = [low, high, factor].map((values) => arena.put(values));
    fittingKernels(arena).widenBounds(
      from,
      to,
      factors,
      low.length,
      rootFrom !== null,
      rootFrom ?? 0,
      typical,
      allowance,
    );
    return { low: arena.f64(from, low.length).slice(), high: arena.f64(to, low.length).slice() };
  });
}
