// Sparse rows in memory. A scaling would fill their zeros, so the scaled table is held as S + 1·bᵀ: the baseline b is what a
// row of zeros becomes, and S has an entry only where the rows do.
import { type Dense, zeros } from "../../data/dense.js";
import type { SparseLine } from "../../data/sparse.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { type Arena, withArenaSteps } from "../arena.js";
import { panelScaler, placeScaling, type Scaling } from "../panel.js";
import { type Resident, withResidents } from "../resident.js";

const WORK_PER_STEP = 1 << 20;

/** Compressed lines in memory. */
export interface Entries {
  readonly lines: number;
  /** The length of a line. */
  readonly width: number;
  readonly count: number;
  readonly indptr: number;
  readonly indices: number;
  readonly values: number;
}

export function placeEntries(arena: Arena, view: View): Entries {
  const most = view.lines.reduce((total, line) => total + (line as SparseLine).indices.length, 0);
  const [indptr, indices, values] = [
    arena.allocate(4 * (view.rows + 1)),
    arena.reserve(4 * most),
    arena.reserve(8 * most),
  ];
  const [ends, ownIndices, ownValues] = [
    arena.i32(indptr + 4, view.rows),
    arena.i32(indices, most),
    arena.f64(values, most),
  ];
  let [row, count] = [0, 0];
  for (const line of view.entries()) {
    ownIndices.set(line.indices, count);
    ownValues.set(line.values, count);
    count += line.indices.length;
    ends[row++] = count;
  }
  return { lines: view.rows, width: view.columns, count, indptr, indices, values };
}

/** The address of each column's number of entries. */
export function countByColumn(arena: Arena, { indices, count, width }: Entries): number {
  const counts = arena.allocate(4 * width);
  arena.kernels.countEntries(indices, count, counts);
  return counts;
}

function placeBaseline(arena: Arena, width: number, scaling: Scaling | undefined, placed: number): number {
  const baseline = arena.allocate(8 * width);
  if (scaling) panelScaler(arena, scaling, placed)({ row: 0, rows: 1, column: 0, columns: width }, baseline);
  return baseline;
}

function scale(
  arena: Arena,
  { indices, values, count, width }: Entries,
  { rootFrom, bounds }: Scaling,
  placed: number,
  baseline: number,
): void {
  arena.kernels.scaleEntries(
    indices,
    values,
    count,
    rootFrom !== null,
    rootFrom ?? 0,
    placed,
    width,
    bounds !== undefined,
    baseline,
  );
}

/** S, and the address of b. */
export function placeScaled(
  arena: Arena,
  view: View,
  scaling: Scaling | undefined,
): Entries & { readonly baseline: number } {
  const entries = placeEntries(arena, view);
  const placed = scaling ? placeScaling(arena, scaling) : 0;
  const baseline = placeBaseline(arena, view.columns, scaling, placed);
  if (scaling) {
    // A column with no zero needs no baseline, which could be large enough to swallow its digits.
    const counts = arena.i32(countByColumn(arena, entries), view.columns);
    const own = arena.f64(baseline, view.columns);
    for (let column = 0; column < own.length; column++) if (counts[column] === view.rows) own[column] = 0;
    scale(arena, entries, scaling, placed, baseline);
  }
  return { ...entries, baseline };
}

/** Calls `work` on runs of the lines, each a few milliseconds' worth. `cost` is that of a line of so many entries. */
export function* inRuns(
  arena: Arena,
  { indptr, lines }: Entries,
  cost: (count: number) => number,
  work: (first: number, last: number) => void,
): Steps<void> {
  for (let first = 0, last = 0; first < lines; first = last) {
    const starts = arena.i32(indptr, lines + 1);
    for (let total = 0; last < lines && total < WORK_PER_STEP; last++) total += cost(starts[last + 1] - starts[last]);
    work(first, last);
    yield;
  }
}

/** S·factor, or with `transposed` Sᵀ·factor. */
export function* timesDense(arena: Arena, entries: Entries, transposed: boolean, factor: Dense): Steps<Dense> {
  const { indptr, indices, values } = entries;
  const [kept, result] = [arena.top, zeros(transposed ? entries.width : entries.lines, factor.columns)];
  const [dense, sums] = [arena.put(factor.values), arena.allocate(result.values.byteLength)];
  yield* inRuns(
    arena,
    entries,
    (count) => count * factor.columns,
    (first, last) =>
      arena.kernels.addSparseProduct(indptr, indices, values, first, last, transposed, dense, factor.columns, sums),
  );
  result.values.set(arena.f64(sums, result.values.length));
  arena.top = kept;
  return result;
}

/** weightsᵀ·matrix */
function weightedSum(weights: Float64Array, { rows, columns, values }: Dense): Float64Array {
  const total = new Float64Array(columns);
  for (let row = 0, at = 0; row < rows; row++)
    for (let j = 0; j < columns; j++) total[j] += weights[row] * values[at++];
  return total;
}

/** matrix += left·rightᵀ */
function addOuter({ rows, columns, values }: Dense, left: Float64Array, right: Float64Array): void {
  for (let row = 0, at = 0; row < rows; row++) for (let j = 0; j < columns; j++) values[at++] += left[row] * right[j];
}

/** The scaled rows, or their transpose, times each of some factors. */
export function sparseProducts(
  view: View,
  scaling: Scaling | undefined,
  transposed: boolean,
  factors: Iterable<Dense>,
): Steps<Dense[]> {
  return withArenaSteps(function* (arena) {
    const entries = placeScaled(arena, view, scaling);
    const [baseline, ones] = [arena.f64(entries.baseline, view.columns).slice(), new Float64Array(view.rows).fill(1)];
    const [outer, inner] = transposed ? [baseline, ones] : [ones, baseline];
    const results = [];
    for (const factor of factors) {
      const result = yield* timesDense(arena, entries, transposed, factor);
      addOuter(result, outer, weightedSum(inner, factor));
      results.push(result);
    }
    return results;
  });
}

/** A basis in memory beside its scaling, the baseline, and the baseline's own features. */
const projections = new WeakMap<Dense, { readonly scaling: Scaling | undefined; readonly resident: Resident }>();

/** The scaled rows times a model's basis, which stays in memory from one call to the next. */
export function projectEntries(view: View, basis: Dense, scaling: Scaling | undefined): Dense {
  const { rows: width, columns } = basis;
  const place = (arena: Arena): number => {
    const own = [arena.put(basis.values), scaling ? placeScaling(arena, scaling) : 0];
    const baseline = placeBaseline(arena, width, scaling, own[1]);
    return arena.put(Float64Array.of(...own, baseline, arena.put(weightedSum(arena.f64(baseline, width), basis))));
  };
  let known = projections.get(basis);
  if (known === undefined || known.scaling !== scaling) {
    known = { scaling, resident: { key: {}, place } };
    projections.set(basis, known);
  }
  return withResidents([known.resident], (arena, [addresses]) => {
    const [dense, placed, baseline, offset] = arena.f64(addresses, 4);
    const entries = placeEntries(arena, view);
    if (scaling) scale(arena, entries, scaling, placed, baseline);
    const result = zeros(view.rows, columns);
    const sums = arena.reserve(result.values.byteLength);
    for (let row = 0; row < view.rows; row++) arena.copy(offset, 8 * columns, sums + 8 * columns * row);
    arena.kernels.addSparseProduct(
      entries.indptr,
      entries.indices,
      entries.values,
      0,
      view.rows,
      false,
      dense,
      columns,
      sums,
    );
    result.values.set(arena.f64(sums, result.values.length));
    return result;
  });
}

export function entryRanges(view: View): Steps<{ low: Float64Array; high: Float64Array }> {
  return withArenaSteps(function* (arena) {
    const entries = placeEntries(arena, view);
    const counts = countByColumn(arena, entries);
    const [low, high] = [0, 1].map(() => arena.allocate(8 * view.columns));
    const [own, lows, highs] = [
      arena.i32(counts, view.columns),
      arena.f64(low, view.columns),
      arena.f64(high, view.columns),
    ];
    for (let column = 0; column < own.length; column++) {
      if (own[column] === view.rows)
        [lows[column], highs[column]] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    }
    arena.kernels.widenByEntries(entries.indices, entries.values, entries.count, low, high);
    yield;
    return { low: lows.slice(), high: highs.slice() };
  });
}
