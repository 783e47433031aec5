// Sums and inner products of sparse rows, which entries.ts puts into memory.
import type { Dense } from "../../data/dense.js";
import { asColumn, dot, zeros } from "../../data/dense.js";
import type { Sparse } from "../../data/sparse.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import type { Arena } from "../arena.js";
import { withArena, withArenaSteps } from "../arena.js";
import type { Scaling } from "../panel.js";
import type { Entries } from "./entries.js";
import { countByColumn, inRuns, placeEntries, placeScaled, timesDense } from "./entries.js";

/** The same entries with a line for each column. */
export function byColumn(arena: Arena, entries: Entries): Entries {
  const { lines, width, count } = entries;
  const counts = countByColumn(arena, entries);
  const [indptr, indices, values] = [
    arena.allocate(4 * (width + 2)),
    arena.reserve(4 * count),
    arena.reserve(8 * count),
  ];
  // One place on, each line's start becomes its end, which is the next one's start.
  const [own, starts] = [arena.i32(counts, width), arena.i32(indptr + 4, width + 1)];
  for (let column = 0; column < width; column++) starts[column + 1] = starts[column] + own[column];
  arena.kernels.transposeEntries(entries.indptr, entries.indices, entries.values, lines, indptr + 4, indices, values);
  return { lines: width, width: lines, count, indptr, indices, values };
}

/** Columns × rows. */
export function sparseTranspose(view: View): Sparse {
  return withArena((arena) => {
    const { lines, width, count, indptr, indices, values } = byColumn(arena, placeEntries(arena, view));
    return {
      rows: lines,
      columns: width,
      indptr: arena.i32(indptr, lines + 1).slice(),
      indices: arena.i32(indices, count).slice(),
      values: arena.f64(values, count).slice(),
    };
  });
}

/** Each class's sums of the scaled rows (classes × columns), and each column's sum of squares. */
export function entryMoments(
  view: View,
  classOf: Int32Array,
  counts: Int32Array,
  scaling: Scaling | undefined,
): Steps<{ sums: Float64Array; squares: Float64Array }> {
  return withArenaSteps(function* (arena) {
    const { indptr, indices, values, width, baseline } = placeScaled(arena, view, scaling);
    yield;
    const [classes, sumsAt, squaresAt] = [
      arena.put(classOf),
      arena.allocate(8 * counts.length * width),
      arena.allocate(8 * width),
    ];
    arena.kernels.addEntryMoments(indptr, indices, values, view.rows, classes, baseline, width, sumsAt, squaresAt);
    const [sums, squares, b] = [
      arena.f64(sumsAt, counts.length * width).slice(),
      arena.f64(squaresAt, width).slice(),
      arena.f64(baseline, width),
    ];
    for (let j = 0; j < width; j++) squares[j] += view.rows * b[j] * b[j];
    for (let own = 0; own < counts.length; own++)
      for (let j = 0; j < width; j++) sums[own * width + j] += counts[own] * b[j];
    return { sums, squares };
  });
}

/** Σ weight·z·zᵀ over the lines l, where z = l + v·u: `v` has a number for each line, and `u` is as long as one. */
function* sumOfOuters(
  arena: Arena,
  entries: Entries,
  weights: Float64Array,
  u: Float64Array,
  v: Float64Array,
): Steps<Dense> {
  const { indptr, indices, values, width: size } = entries;
  const weighted = v.slice();
  for (let line = 0; line < v.length; line++) weighted[line] *= weights[line];
  const [{ values: cross }, square] = [yield* timesDense(arena, entries, true, asColumn(weighted)), dot(v, weighted)];
  const kept = arena.top;
  const [placed, sums] = [arena.put(weights), arena.allocate(8 * size * size)];
  yield* inRuns(
    arena,
    entries,
    (count) => count * count,
    (first, last) => arena.kernels.addSparseGram(indptr, indices, values, first, last, placed, sums, size),
  );
  const [lower, result] = [arena.f64(sums, size * size), zeros(size, size)];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++)
      result.values[i * size + j] = result.values[j * size + i] =
        lower[i * size + j] + u[i] * cross[j] + u[j] * (cross[i] + square * u[i]);
  }
  arena.top = kept;
  return result;
}

/** For each set of factors, the Gram matrix of the scaled rows times those. */
export function entryGrams(view: View, scaling: Scaling | undefined, factors: readonly Float64Array[]): Steps<Dense[]> {
  return withArenaSteps(function* (arena) {
    const scaled = placeScaled(arena, view, scaling);
    const [columns, ones] = [byColumn(arena, scaled), new Float64Array(view.rows).fill(1)];
    const baseline = arena.f64(scaled.baseline, view.columns).slice();
    const grams = [];
    for (const own of factors)
      grams.push(
        yield* sumOfOuters(
          arena,
          columns,
          own.map((factor) => factor * factor),
          ones,
          baseline,
        ),
      );
    return grams;
  });
}

/** The inner products of the scaled columns. */
export function entryScatter(view: View, scaling: Scaling | undefined): Steps<Dense> {
  return withArenaSteps(function* (arena) {
    const [scaled, ones] = [placeScaled(arena, view, scaling), new Float64Array(view.rows).fill(1)];
    return yield* sumOfOuters(arena, scaled, ones, arena.f64(scaled.baseline, view.columns).slice(), ones);
  });
}
