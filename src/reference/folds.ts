// What AutoClassifier's folds ask of the columns and of their Gram matrices, plainly.
import { Matrix, solve } from "ml-matrix";
import { splitByClass } from "./columns.js";

/** Each column's sum of squares that lies between the classes, over the rows. */
export function betweenVariances(X: Matrix, classOf: ArrayLike<number>): number[] {
  const mean = X.mean("column");
  const parts = splitByClass(X, classOf).map((rows) =>
    rows.mean("column").map((own, column) => ((own - mean[column]) ** 2 * rows.rows) / X.rows),
  );
  return new Matrix(parts).sum("column");
}

/** Z·Zᵀ, where Z is X with each column times its factor. */
export function weightedGram(X: Matrix, factors: ArrayLike<number>): Matrix {
  const weighted = X.clone().mulRowVector(Array.from(factors));
  return weighted.mmul(weighted.transpose());
}

/** A·(matrix + ridge·I)⁻¹·Bᵀ */
export function ridgeProduct(A: Matrix, matrix: Matrix, ridge: number, B: Matrix): Matrix {
  return A.mmul(solve(Matrix.eye(matrix.rows).mul(ridge).add(matrix), B.transpose()));
}
