import type { Matrix } from "ml-matrix";
import { kernelMatrix } from "./svm.js";
import { positiveEigen } from "./whitening.js";

/** One over the median squared distance between the rows that differ. */
export function medianGamma(rows: Matrix): number {
  const squared = rows
    .to2DArray()
    .flatMap((row, i) => rows.clone().subRowVector(row).pow(2).sum("row").slice(0, i))
    .filter((value) => value > 0)
    .sort((a, b) => a - b);
  return 2 / (squared[(squared.length - 1) >> 1] + squared[squared.length >> 1]);
}

/**
 * The centred rows in an orthonormal basis of what the centred landmarks span under an RBF kernel (rows × axes), and
 * the matrix that turns a combination of kernel values (landmarks × features) into one of those axes.
 */
export function kernelScores(rows: Matrix, landmarks: Matrix, gamma: number): { scores: Matrix; toAxes: Matrix } {
  const { values, vectors } = positiveEigen(kernelMatrix(landmarks, landmarks, gamma).center("column").center("row"));
  const lengths = values.map(Math.sqrt);
  const centred = kernelMatrix(rows, landmarks, gamma).center("column").center("row");
  return {
    scores: centred.mmul(vectors).divRowVector(lengths),
    toAxes: vectors.transpose().mulColumnVector(lengths),
  };
}
