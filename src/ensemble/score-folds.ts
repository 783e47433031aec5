import type { Task } from "../core/context.js";
import type { Dense } from "../core/dense.js";
import { diagonalOf, range, zeros } from "../core/dense.js";
import type { Split } from "../core/folds.js";
import { countClasses, pick } from "../core/labels.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import type { WeightingKind } from "../discriminant/column-weighting.js";
import { readsLabels, rescale } from "../discriminant/column-weighting.js";
import type { KernelName } from "../discriminant/embedding.js";
import { medianSquaredDistance } from "../discriminant/radial-axes.js";
import { gram } from "../kernels/product.js";
import { radial } from "../kernels/svm.js";
import type { FoldScores } from "./dual-lda.js";
import { dualLDA, scoresAt } from "./dual-lda.js";

/** The ridges that each candidate tries, as multiples of S_w's mean eigenvalue. */
export const RIDGES = [0.0003, 0.003, 0.03, 0.3, 3];

/** Folds that can share one column weighting, and so one Gram matrix. */
export interface FoldsJob {
  /** The trial's rows, after a recipe's steps. */
  readonly view: View;
  readonly classOf: Int32Array;
  readonly classCount: number;
  readonly rootFrom: number | null;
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
  const scaling = yield* rescale(view.selectRows(seen), counted, job.rootFrom, weighting);
  const linear = yield* gram({ view, scaling });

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

/** From the rows' inner products (rows × rows) to the values of DEFE's RBF kernel function. */
function radialKernel(products: Dense): Dense {
  const squares = diagonalOf(products);
  return radial(products, squares, squares, 1 / medianSquaredDistance(products, squares));
}

function pickCells({ columns: width, values }: Dense, rows: readonly number[], columns: readonly number[]): Dense {
  const result = zeros(rows.length, columns.length);
  const picked = result.values;
  for (let i = 0, at = 0; i < rows.length; i++) {
    for (let j = 0, first = rows[i] * width; j < columns.length; j++) picked[at++] = values[first + columns[j]];
  }
  return result;
}
