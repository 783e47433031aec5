import type { Matrix } from "ml-matrix";
import { kernelMatrix } from "./svm.js";
import { positiveEigen } from "./whitening.js";

/**
 * The centred rows in an orthonormal basis of what the landmarks span under an RBF kernel (rows × axes), and
 * the matrix that turns a combination of kernel values (landmarks × features) into one of those axes.
 */
export function kernelScores(rows: Matrix, landmarks: Matrix, gamma: number): { scores: Matrix; toAxes: Matrix } {
  const { values, vectors } = positiveEigen(kernelMatrix(landmarks, landmarks, gamma));
  const lengths = values.map(Math.sqrt);
  const centred = kernelMatrix(rows, landmarks, gamma).center("column");
  return {
    scores: centred.mmul(vectors).divRowVector(lengths),
    toAxes: vectors.transpose().mulColumnVector(lengths),
  };
}
