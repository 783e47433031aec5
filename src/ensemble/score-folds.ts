import type { Task } from "../core/context.js";
import type { Dense } from "../core/dense.js";
import { diagonalOf, evenlySpaced, indicesWhere, pickValues, range, sum, zeros } from "../core/dense.js";
import type { Split } from "../core/folds.js";
import { countClasses, pick } from "../core/labels.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import type { WeightingKind } from "../discriminant/column-weighting.js";
import { readsLabels, reweight } from "../discriminant/column-weighting.js";
import type { KernelName } from "../discriminant/embedding.js";
import { medianSquaredDistance } from "../discriminant/radial-axes.js";
import type { Operand } from "../kernels/product.js";
import { gram } from "../kernels/product.js";
import { radial } from "../kernels/svm.js";
import type { FoldScores } from "./dual-lda.js";
import { dualLDA, scoresAt } from "./dual-lda.js";

/** The ridges that each candidate tries, as multiples of S_w's mean eigenvalue. */
export const RIDGES = [0.0003, 0.003, 0.03, 0.3, 3];

/** A column is negligible if its weighted variance is below this part of the mean. */
const NEGLIGIBLE = 0.02;
/** The width of the RBF kernel function is measured among about this many rows. */
const WIDTH_ROWS = 40;

/** Folds that can share one column weighting, and so one Gram matrix. */
export interface FoldsJob {
  /** The trial's rows, after a recipe's steps and roots, and centred. */
  readonly view: View;
  readonly deviations: Float64Array;
  readonly classOf: Int32Array;
  readonly classCount: number;
  readonly weighting: WeightingKind;
  readonly kernels: readonly KernelName[];
  readonly folds: readonly Split[];
}

/** By kernel, then by fold, then by ridge. */
export type FoldsOutput = FoldScores[][][];

/** A weighting that reads labels is learned again in each fold. Otherwise it would win every time, on noise too. */
export function jobsFor(job: FoldsJob): FoldsJob[] {
  return readsLabels(job.weighting) ? job.folds.map((fold) => ({ ...job, folds: [fold] })) : [job];
}

export const foldsTask: Task<FoldsJob, FoldsOutput> = {
  name: "candidate-folds",
  run: (job, context) => context.run(scoreFolds(job)),
};

function* scoreFolds(job: FoldsJob): Steps<FoldsOutput> {
  const { view, classOf, classCount, weighting, folds } = job;
  const seen = readsLabels(weighting) ? folds[0].train : range(view.rows);
  const labels = pick(classOf, seen);
  const counted = { classOf: labels, counts: countClasses(labels, classCount) };
  const factors =
    weighting === "none" ? null : yield* reweight(view.selectRows(seen), counted, job.deviations, weighting);
  const linear = yield* gram(factors === null ? { view } : weighted(job, factors));

  const output: FoldsOutput = [];
  for (const kernel of job.kernels) {
    const products = kernel === "linear" ? linear : radialKernel(linear);
    const dimension = kernel === "linear" ? view.columns : view.rows;
    const byFold = [];
    for (const { train, test } of folds) {
      const fold = { among: pickCells(products, train, train), across: pickCells(products, test, train) };
      const lda = yield* dualLDA(fold, pick(classOf, train), classCount, dimension);
      const byRidge = [];
      for (const ridge of RIDGES) byRidge.push(yield* scoresAt(lda, ridge));
      byFold.push(byRidge);
    }
    output.push(byFold);
  }
  return output;
}

/** The weighted rows. Where most columns are negligible, as under sharp weights, those are left out. */
function weighted({ view, deviations }: FoldsJob, factors: Float64Array): Operand {
  const variances = new Float64Array(factors.length);
  for (let j = 0; j < factors.length; j++) variances[j] = factors[j] * deviations[j] * factors[j] * deviations[j];
  const least = (NEGLIGIBLE * sum(variances)) / variances.length;
  const heavy = indicesWhere(view.columns, (column) => variances[column] >= least);
  const isSparse = heavy.length < view.columns / 2;
  const factor = isSparse ? pickValues(factors, heavy) : factors;
  return {
    view: isSparse ? view.selectColumns(heavy) : view,
    scaling: { rootFrom: null, centre: new Float64Array(factor.length), factor },
  };
}

/** From the rows' inner products (rows × rows) to the values of DEFE's RBF kernel function. */
function radialKernel(products: Dense): Dense {
  const squares = diagonalOf(products);
  const rows = Array.from(evenlySpaced(products.rows, WIDTH_ROWS));
  const some = pickCells(products, rows, rows);
  return radial(products, squares, squares, 1 / medianSquaredDistance(some, diagonalOf(some)));
}

function pickCells({ columns: width, values }: Dense, rows: readonly number[], columns: readonly number[]): Dense {
  const result = zeros(rows.length, columns.length);
  const picked = result.values;
  for (let i = 0, at = 0; i < rows.length; i++) {
    for (let j = 0, first = rows[i] * width; j < columns.length; j++) picked[at++] = values[first + columns[j]];
  }
  return result;
}
