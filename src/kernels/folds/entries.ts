// What only a fit does with sparse rows, which algebra/entries.ts puts into memory.
import { addScaled, type Dense } from "../../data/dense.js";
import type { ClassRows } from "../../data/labels.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { inRuns, placeScaled } from "../algebra/entries.js";
import { byColumn } from "../algebra/entry-moments.js";
import { withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import type { Scaling } from "../panel.js";

export function describeEntries(
  view: View,
  scaling: Scaling,
  sets: readonly ClassRows[],
): Steps<{ mean: Float64Array; variance: Float64Array; ratios: Float64Array[] }> {
  return withArenaSteps(function* (arena) {
    const scaled = placeScaled(arena, view, scaling);
    const { indptr, indices, values, lines } = byColumn(arena, scaled);
    const [means, variances, own] = [0, 1, 2].map(() => arena.reserve(8 * lines));
    const ratios = [];
    for (const { rows, counts } of sets) {
      const classOf = new Int32Array(view.rows).fill(-1);
      for (let at = 0, index = 0; index < counts.length; index++)
        for (let left = counts[index]; left > 0; left--) classOf[rows[at++]] = index;
      const [classes, sizes, sums] = [arena.put(classOf), arena.put(counts), arena.allocate(8 * counts.length)];
      fittingKernels(arena).describeEntries(
        indptr,
        indices,
        values,
        lines,
        classes,
        sizes,
        rows.length,
        sums,
        means,
        variances,
        own,
      );
      ratios.push(arena.f64(own, lines).slice());
      yield;
    }
    const mean = arena.f64(means, lines).slice();
    addScaled(mean, arena.f64(scaled.baseline, lines));
    return { mean, variance: arena.f64(variances, lines).slice(), ratios };
  });
}

/** Multiplies rows × any by a Gram matrix that is never formed. */
export type GramProduct = (factor: Dense) => Steps<Dense>;

/** Lends `work` the product by S·Sᵀ. Between vectors that each sum to zero, that is the scaled rows' Gram matrix. */
export function withGramProduct<Result>(
  view: View,
  scaling: Scaling,
  work: (times: GramProduct) => Steps<Result>,
): Steps<Result> {
  return withArenaSteps(function* (arena) {
    const columns = byColumn(arena, placeScaled(arena, view, scaling));
    const { indptr, indices, values } = columns;
    return yield* work(function* (factor) {
      const [kept, width] = [arena.top, factor.columns];
      const [dense, scratch, sums] = [
        arena.put(factor.values),
        arena.reserve(8 * width),
        arena.allocate(factor.values.byteLength),
      ];
      yield* inRuns(
        arena,
        columns,
        (count) => count * width,
        (first, last) =>
          fittingKernels(arena).addGramProduct(indptr, indices, values, first, last, dense, width, scratch, sums),
      );
      arena.top = kept;
      return { ...factor, values: arena.f64(sums, factor.values.length).slice() };
    });
  });
}
