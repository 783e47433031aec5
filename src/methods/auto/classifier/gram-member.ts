// A member's projection and head, from one Gram matrix of all the training rows.

import { keptColumns } from "../../../columns/column-map.js";
import {
  type ScalingName,
  WEIGHTINGS,
  type Weighted,
  weightColumns,
  withoutNegligible,
} from "../../../columns/weighting.js";
import { type Dense, diagonalOf, range, sum } from "../../../data/dense.js";
import { type Encoded, evenSample, pick } from "../../../data/labels.js";
import { roundTo32Bits } from "../../../data/precision.js";
import type { Steps } from "../../../data/steps.js";
import type { Table } from "../../../data/table.js";
import type { View } from "../../../data/view.js";
import { judge, leastCostly, type NearestCalibration, nearestOf } from "../../../heads/fit-nearest.js";
import { genuineDistances } from "../../../heads/rejection.js";
import { centreMeans, type LeftOut, leaveOneOut } from "../../../held-out/leave-one-out.js";
import { pointsWithProducts, relativeDistances } from "../../../held-out/products.js";
import { isBiased, refittedDistances } from "../../../held-out/refit.js";
import { gram, multiply, transposed } from "../../../kernels/algebra/product.js";
import { type Scaling, unbounded } from "../../../kernels/panel.js";
import { DISTANCES } from "../../../kernels/prototypes/distances.js";
import { squaredLengths } from "../../../linalg/rows.js";
import { requireBasisSize } from "../../../models/lift.js";
import { axesByGram } from "../../../ridge/gram-axes.js";
import { type GramMetric, gramMetric } from "../../../ridge/metric.js";
import { SHRINKAGES } from "../../../ridge/penalty.js";
import { radialAxes } from "../../../ridge/radial-axes.js";
import type { ShrinkageParts } from "../../baselines/shrinkage-lda.js";
import type { ClassCandidate } from "./candidates.js";

/** About this many rows are left out to choose the shrinkage of a long table. */
const MOST_LEFT_OUT = 750;

/** The weighted rows and their inner products, which a recipe's members share. */
export interface WeightedGram {
  readonly scaling: ScalingName;
  readonly weighted: Weighted;
  readonly rows: { readonly view: View; readonly scaling: Scaling };
  readonly products: Dense;
}

export function* gramOfWeighted(table: Table, scaling: ScalingName): Steps<WeightedGram> {
  const weighted = withoutNegligible(yield* weightColumns(table, WEIGHTINGS[scaling]));
  const rows = { view: keptColumns(table.view, weighted.columns.kept), scaling: unbounded(weighted.columns.scaling) };
  return { scaling, weighted, rows, products: yield* gram(rows) };
}

/** Null where every class has the same mean. `isSampled` says that the candidate's folds saw only a small part of the rows. */
export function* fitByGram(
  { target }: Table,
  { scaling, weighted, rows, products }: WeightedGram,
  candidate: ClassCandidate,
  isSampled: boolean,
): Steps<ShrinkageParts | null> {
  const { classes, counts } = target;
  const { columns } = weighted;
  const radial = candidate.kernel === "rbf" ? yield* radialAxes(rows.view, rows.scaling, target, products) : null;
  const scores = radial && (yield* radial.axes.scores(range(products.rows)));
  if (scores?.columns === 0) return null;
  const [square, dimension] = scores ? [yield* gram(scores), scores.columns] : [products, columns.kept.length];
  const metricAt = (shrinkage: number): Steps<GramMetric> => gramMetric(square, target, dimension, shrinkage);
  const leftOut = isSampled ? yield* walkShrinkages(metricAt, target, candidate.shrinkage) : null;
  const { shrinkage } = leftOut ?? candidate;
  const axes = yield* axesByGram(
    leftOut?.metric ?? (yield* metricAt(shrinkage)),
    { rows: square.rows, squares: sum(diagonalOf(square)) },
    dimension,
  );
  if (axes === null) return null;

  const { weights, offset, means } = axes;
  requireBasisSize(means.columns, dimension);
  const basis =
    radial && scores
      ? yield* radial.axes.lift(yield* multiply(transposed(weights), scores))
      : yield* multiply(transposed(rows), weights);
  // An RBF basis is small, and its terms nearly cancel.
  const projection = {
    columns,
    radial: radial?.radial,
    basis: radial ? basis : { ...basis, values: roundTo32Bits(basis.values) },
    mix: null,
    offset,
  };
  const isHonest = leftOut !== null && !isBiased(weighted, products.rows);
  const { calibration } = isHonest ? leftOut : candidate;
  const { distance } = calibration;
  const genuine = isHonest
    ? yield* leftOutDistances(leftOut, means, counts)
    : yield* refittedDistances(candidate.refitted, distance);
  return {
    options: { components: means.columns, shrinkage, scaling, kernel: candidate.kernel, distance },
    parts: { ...nearestOf({ means, counts }, calibration, genuine), projection, classes, counts },
  };
}

/** One shrinkage, and how rows fare under it when each is left out. */
interface Walked {
  readonly shrinkage: number;
  readonly metric: GramMetric;
  readonly held: LeftOut;
  readonly calibration: NearestCalibration;
}

/** A sample's shrinkage is only the start. It moves down, or else up, for as long as left-out rows find that better. */
function* walkShrinkages(
  metricAt: (shrinkage: number) => Steps<GramMetric>,
  { classOf, counts }: Encoded,
  start: number,
): Steps<Walked> {
  const rows = evenSample(classOf, counts.length, MOST_LEFT_OUT);
  function* walkTo(shrinkage: number): Steps<Walked> {
    const metric = yield* metricAt(shrinkage);
    const means = centreMeans({ ...metric.among, values: metric.among.values.slice() }, counts);
    const held = leaveOneOut(
      means.centre(yield* metric.placeOwn(rows)),
      { rows, truth: pick(classOf, rows) },
      means,
      1,
    );
    const tried = DISTANCES.map((distance) => judge(held, { distance }).calibration);
    return { shrinkage, metric, held, calibration: leastCostly(tried, (calibration) => calibration) };
  }
  let best = yield* walkTo(start);
  for (const step of [-1, 1]) {
    for (let at = SHRINKAGES.indexOf(start) + step; at in SHRINKAGES; at += step) {
      const next = yield* walkTo(SHRINKAGES[at]);
      if (next.calibration.cost >= best.calibration.cost) break;
      best = next;
    }
    if (best.shrinkage !== start) break;
  }
  return best;
}

/** Within the span of the `means` (classes × features), which are whitened by the scatter over N, as the metric is not. */
function* leftOutDistances(
  { held, calibration: { distance } }: Walked,
  means: Dense,
  counts: Int32Array,
): Steps<Dense | null> {
  const points = yield* pointsWithProducts(held.answers.products, means);
  const squares = squaredLengths(points).map((squared) => squared * sum(counts));
  return genuineDistances(relativeDistances(held.answers, squares, distance), held.truth, counts, distance);
}
