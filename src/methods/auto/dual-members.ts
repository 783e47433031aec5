// The members of one recipe, fitted from one Gram matrix of all the training rows.

import { keptColumns } from "../../columns/column-map.js";
import type { Weighted } from "../../columns/weighting.js";
import { weightColumns } from "../../columns/weighting.js";
import type { Dense } from "../../data/dense.js";
import { diagonalOf, range, sum } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import type { Calibrated, Head } from "../../heads/head.js";
import { headFor, toWholeClasses } from "../../heads/head.js";
import { rejectionQuantiles } from "../../heads/rejection.js";
import type { OutOfFold } from "../../held-out/out-of-fold.js";
import { leaveOneOut, relativeDistances } from "../../held-out/out-of-fold.js";
import { isBiased, outOfFolds, refittedDistances } from "../../held-out/refit-folds.js";
import { gram, multiply, transposed } from "../../kernels/algebra/product.js";
import { unbounded } from "../../kernels/panel.js";
import { RANK_TOLERANCE, rowSpace } from "../../linalg/principal-axes.js";
import { coordinates, squaredLengths } from "../../linalg/rows.js";
import { requireBasisSize } from "../../models/lift.js";
import type { Projection } from "../../models/projection.js";
import type { DualAxes } from "../../ridge/dual-axes.js";
import { dualAxes } from "../../ridge/dual-axes.js";
import { ridgeUnit } from "../../ridge/dual-lda.js";
import type { Labelled } from "../../ridge/embedding.js";
import { landmarkKernel } from "../../ridge/radial-axes.js";
import { shrinkageOf, whiten } from "../../ridge/whitening.js";
import { WEIGHTINGS } from "../defe/plan.js";
import { pointsWithProducts } from "../discriminant/discriminants.js";
import { combine } from "../discriminant/features.js";
import type { Candidate } from "./candidates.js";
import { RECIPES } from "./recipes.js";
import type { Setting } from "./settings.js";
import { judge, RIDGES } from "./settings.js";
import type { Trial } from "./trial.js";
import { classByClass } from "./trial.js";

/** With all the rows of a long table, a smooth spectrum can use less shrinkage than the trial offers. */
const LEAST_RIDGE = RIDGES[0] / 10;

/** All that a member's model is made of, as plain data. */
export interface MemberParts extends Head {
  readonly weighted: Weighted;
  readonly shrinkage: number;
  readonly projection: Projection;
}

/** One ridge's fit, with its held-out rows where it has left each out. */
interface Solved {
  readonly axes: DualAxes;
  readonly setting: Setting;
  readonly outOfFold?: OutOfFold;
}

/** The candidates share a recipe, and the trial saw every class. Null for one under which all classes have the same mean. */
export function* dualMembers(
  table: Labelled,
  candidates: readonly Candidate[],
  trial: Trial,
): Steps<(MemberParts | null)[]> {
  const weighted = yield* weightColumns(table, WEIGHTINGS[RECIPES[candidates[0].recipe].scaling]);
  const { columns } = weighted;
  const rows = { view: keptColumns(table.view, columns.kept), scaling: unbounded(columns.scaling) };
  const products = yield* gram(rows);
  const members = [];
  for (const candidate of candidates) {
    const kernel = candidate.kernel === "rbf" ? yield* landmarkKernel(rows.view, rows.scaling, products) : null;
    const dimension = kernel ? products.rows : columns.kept.length;
    const solved = yield* solve(kernel?.centred ?? products, dimension, table, candidate.setting, trial);
    const { weights, scatter, whitening } = solved.axes;
    if (weights.rows === 1) {
      members.push(null);
      continue;
    }
    const whitened = yield* whiten(scatter.means, whitening);
    const { axes } = yield* rowSpace(whitened);
    const means = yield* coordinates(whitened, axes);
    const { ridge, distance } = solved.setting;
    const calibrated =
      solved.outOfFold && !isBiased(weighted, products.rows)
        ? yield* calibrateByRows(solved.setting, solved.outOfFold, means, table)
        : yield* calibrateByTrial(solved.setting, candidate, trial);

    requireBasisSize(axes.rows, dimension);
    const { combinations, offset } = yield* combine(axes, whitening);
    const ofRows = yield* multiply(transposed(weights), transposed(combinations));
    const basis = kernel ? ofRows : yield* multiply(transposed(rows), ofRows);
    const projection = { columns, radial: kernel?.radial, basis, mix: null, offset };
    const shrinkage = shrinkageOf(RIDGES[ridge] ?? LEAST_RIDGE);
    members.push({ weighted, shrinkage, projection, ...headFor(means, distance, calibrated) });
  }
  return members;
}

/**
 * The fit at the trial's setting. Where the trial saw only a sample, that is just the start: the ridge moves down, or
 * else up, for as long as leaving out each of all the rows finds it better.
 */
function* solve(products: Dense, dimension: number, table: Labelled, setting: Setting, trial: Trial): Steps<Solved> {
  const { classOf, counts } = table;
  const unit = ridgeUnit(products, classByClass(range(products.rows), classOf, counts.length), dimension);
  const least = RANK_TOLERANCE * sum(diagonalOf(products));
  const axesAt = (ridge: number): Steps<DualAxes> =>
    dualAxes(products, table, Math.max(least, unit * (RIDGES[ridge] ?? LEAST_RIDGE)));
  if (trial.rows.length === products.rows) return { axes: yield* axesAt(setting.ridge), setting };

  function* tryRidge(ridge: number): Steps<Solved> {
    const axes = yield* axesAt(ridge);
    const outOfFold = yield* leaveOneOut(axes.scores, classOf, axes.scatter, axes.whitening);
    return { axes, outOfFold, setting: judge(ridge, outOfFold, classOf, counts) };
  }
  let best = yield* tryRidge(setting.ridge);
  for (const step of [-1, 1]) {
    for (let ridge = setting.ridge + step; ridge >= -1 && ridge < RIDGES.length; ridge += step) {
      const next = yield* tryRidge(ridge);
      if (next.setting.brier >= best.setting.brier) break;
      best = next;
    }
    if (best.setting.ridge !== setting.ridge) break;
  }
  return best;
}

/** From the trial's folds, which learned the column weights again. */
function* calibrateByTrial({ ridge, distance }: Setting, { scores }: Candidate, trial: Trial): Steps<Calibrated> {
  const folds = scores[Math.max(0, ridge)];
  return {
    ...judge(ridge, outOfFolds(folds), trial.truth, trial.counts, [distance]),
    rejection: rejectionQuantiles(yield* refittedDistances({ folds }, distance)),
  };
}

/** From leaving out each row. `means` is classes × features. */
function* calibrateByRows(setting: Setting, outOfFold: OutOfFold, means: Dense, table: Labelled): Steps<Calibrated> {
  const squares = squaredLengths(yield* pointsWithProducts(outOfFold.products, means));
  const distances = relativeDistances(outOfFold, squares, setting.distance);
  return {
    ...setting,
    rejection: rejectionQuantiles(toWholeClasses(distances, table.classOf, table.counts, setting.distance)),
  };
}
