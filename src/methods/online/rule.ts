// How OnlineLDA scores rows, and what it learns for that by leaving each example of its sample out in turn.

import { groupSizes, withCopiesGrouped } from "../../data/copies.js";
import { type Dense, range, rowOf, sum, transpose, zeros } from "../../data/dense.js";
import { pick } from "../../data/labels.js";
import type { Ranges } from "../../data/profile.js";
import type { Steps } from "../../data/steps.js";
import { View } from "../../data/view.js";
import { nearestDistances } from "../../heads/rejection.js";
import type { HeldOut } from "../../held-out/held-out.js";
import { centreMeans, leaveOneOut, type Placed, repeatRow } from "../../held-out/leave-one-out.js";
import { columnRanges, scaleRows } from "../../kernels/algebra/columns.js";
import { multiply, transposed } from "../../kernels/algebra/product.js";
import type { Distance } from "../../kernels/prototypes/distances.js";
import { squaredLengths } from "../../linalg/rows.js";
import { gramMetric, type LdaMetric, scatterMetric } from "../../ridge/metric.js";
import type { Products } from "../../ridge/path.js";
import {
  type Example,
  indicesIn,
  labelOf,
  type Memory,
  measuredFrom,
  operandOf,
  sampleOf,
  tableOf,
  valuesOf,
  viewOf,
} from "./examples.js";

const FEW_EXAMPLES = 8;

export interface OnlineSettings {
  readonly shrinkage: number;
  readonly distance: Distance;
}

/** What the rule makes of some rows. Each matrix is rows × classes. */
export interface OnlineVerdict {
  /** Higher for a nearer class. The probabilities are their softmax. */
  readonly scores: Dense;
  readonly cosine: Dense;
  /** In units of a typical example's distance from its class's mean. */
  readonly euclidean: Dense;
}

export interface OnlineRule {
  judge(view: View): Steps<OnlineVerdict>;
  /** The left-out examples' scores. */
  readonly leftOut: HeldOut<Dense>;
  /** The left-out examples' distances to their nearest class, ascending. */
  nearest(distance: Distance): Float64Array;
}

/** The examples that are left out in turn, each with its class and with how many copies go with it. */
interface Leaving {
  readonly examples: readonly Example[];
  readonly classOf: Int32Array;
  readonly copies: readonly number[];
}

export function* learnRule(
  memory: Memory,
  { shrinkage, distance }: OnlineSettings,
  leaving: Leaving,
): Steps<OnlineRule> {
  const metric = yield* metricOf(memory, shrinkage);
  const means = centreMeans(metric.among, memory.counts);
  function* judgeRows(view: View): Steps<OnlineVerdict> {
    const [norms, counts] = [means.norms, means.counts].map((line) => repeatRow(line, view.rows));
    return judgePlaced({ ...means.centre(yield* metric.place(view)), norms }, counts, distance, scale);
  }

  const { examples, classOf, copies } = leaving;
  const placed =
    examples.length > 0
      ? yield* metric.placeExamples(examples)
      : { products: zeros(0, 1), squares: new Float64Array(0) };
  const left = leaveOneOut(means.centre(placed), { rows: range(classOf.length), truth: classOf, copies }, means, 1);
  const noise = left.spreads.sort()[classOf.length >> 1] ?? 0;
  const scale = { noise, spread: sum(means.norms) / means.norms.length, mostCount: Math.max(...memory.counts) };
  const held = judgePlaced(left.answers, left.counts, distance, scale);
  let limits: Ranges | undefined;
  const sorted: Partial<Record<Distance, Float64Array>> = {};
  return {
    *judge(view): Steps<OnlineVerdict> {
      const judged = yield* judgeRows(view);
      // Distances show a far cell in full, for `reject`. It must not choose the class.
      const rows = view.toDense();
      // The limits of a few examples lie within those of all, and clear most rows.
      const few = { examples: memory.examples.slice(0, FEW_EXAMPLES), sums: null };
      if (!limits && few.examples.length > 0 && !clamp(view.toDense(), yield* limitsOf(few))) return judged;
      limits ??= yield* limitsOf(memory);
      if (!clamp(rows, limits)) return judged;
      return { ...judged, scores: (yield* judgeRows(View.of(rows))).scores };
    },
    leftOut: { ...left, answers: held.scores },
    nearest: (kind): Float64Array => (sorted[kind] ??= nearestDistances(held[kind]).sort()),
  };
}

/** The metric of the examples, through the smaller of their Gram matrix and their scatter. */
function* metricOf(
  { classes, counts, examples, products, sums }: Memory,
  shrinkage: number,
): Steps<LdaMetric<View> & { placeExamples(some: readonly Example[]): Steps<Products> }> {
  if (sums !== null) {
    const scaling = measuredFrom(rowOf(sums.means, 0));
    const metric = yield* scatterMetric(sums.scatter, sums.freedom, scaleRows(View.of(sums.means), scaling), shrinkage);
    const place = (view: View): Steps<Products> => metric.place(scaleRows(view, scaling));
    return { among: metric.among, place, placeExamples: (some) => place(viewOf(some.map(valuesOf))) };
  }
  const known = operandOf(examples, examples[0].values);
  const metric = yield* gramMetric(
    products,
    { classOf: indicesIn(classes, examples.map(labelOf)), counts },
    known.view.columns,
    shrinkage,
  );
  return {
    among: metric.among,
    *place(view): Steps<Products> {
      const rows = scaleRows(view, known.scaling);
      return yield* metric.place({
        products: transpose(yield* multiply(known, transposed(rows))),
        squares: squaredLengths(rows),
      });
    },
    placeExamples: (some) => metric.placeOwn(some.map((example) => examples.indexOf(example))),
  };
}

/** Each column's range over the kept examples and the means, widened by the widest range of all. */
function* limitsOf({ examples, sums }: Pick<Memory, "examples" | "sums">): Steps<Ranges> {
  const means = sums === null ? [] : Array.from(range(sums.means.rows), (own) => rowOf(sums.means, own));
  const { low, high } = yield* columnRanges(viewOf([...examples.map(valuesOf), ...means]));
  const margin = high.reduce((widest, value, column) => Math.max(widest, value - low[column]), 0);
  return { low: low.map((value) => value - margin), high: high.map((value) => value + margin) };
}

/** Moves each value to within its column's limits, in place. True if any moved. */
function clamp({ columns, values }: Dense, { low, high }: Ranges): boolean {
  let hasMoved = false;
  for (let at = 0; at < values.length; at++) {
    const value = Math.min(Math.max(values[at], low[at % columns]), high[at % columns]);
    hasMoved ||= value !== values[at];
    values[at] = value;
  }
  return hasMoved;
}

/** One of each set of copies or near copies in the sample, if its class has other examples too, and how many there are. */
export function* leavable(memory: Memory, groupsNearCopies: boolean): Steps<Leaving> {
  const sample = sampleOf(memory.examples);
  const classOf = indicesIn(memory.classes, sample.map(labelOf));
  if (sample.length === 0) return { examples: [], classOf, copies: [] };
  const table = groupsNearCopies ? yield* withCopiesGrouped(tableOf(sample)) : tableOf(sample);
  const sizes = groupSizes(table);
  const firsts = [...new Map(Array.from(table.groupOf as Int32Array, (group, at) => [group, at])).values()].filter(
    (at) => sizes[at] < memory.counts[classOf[at]],
  );
  return {
    examples: firsts.map((at) => sample[at]),
    classOf: pick(classOf, firsts),
    copies: firsts.map((at) => sizes[at]),
  };
}

/**
 * A mean of n examples is too far from every row, by noise/n in squared distance, so a new class would seldom win. What
 * that exceeds the largest class's by is taken off first.
 *
 * The cosine is taken about a point that is off the centre by √(noise/2), at right angles to everything. About the
 * centre itself, it would have no meaning for one class, and would ignore how far out a row lies.
 */
function judgePlaced(
  { products: { rows, columns, values: toMeans }, squares, norms: { values: norms } }: Placed,
  { values: counts }: Dense,
  distance: Distance,
  { noise, spread, mostCount }: { noise: number; spread: number; mostCount: number },
): OnlineVerdict {
  const judged = { scores: zeros(rows, columns), cosine: zeros(rows, columns), euclidean: zeros(rows, columns) };
  const lift = (noise || spread || 1) / 2;
  const unit = distance === "cosine" ? Math.sqrt(spread + lift) : spread + lift;
  const errors = new Float64Array(columns);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let j = 0; j < columns; j++) errors[j] = noise * (1 / counts[at + j] - 1 / mostCount);
    const ofCentre = sum(errors) / columns / columns;
    const square = squares[row] - ofCentre;
    const length = Math.sqrt(Math.max(0, square) + lift);
    for (let j = 0; j < columns; j++, at++) {
      const product = toMeans[at] + errors[j] / columns - ofCentre;
      const norm = norms[at] - errors[j] * (1 - 2 / columns) - ofCentre;
      const along = (product + lift) / Math.sqrt(Math.max(0, norm) + lift);
      judged.scores.values[at] = (distance === "cosine" ? along : product - norm / 2) / unit;
      judged.cosine.values[at] = Math.max(0, 1 - along / length);
      judged.euclidean.values[at] = Math.sqrt(Math.max(0, square - 2 * product + norm) / (2 * lift));
    }
  }
  return judged;
}
