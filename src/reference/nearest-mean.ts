import { Matrix } from "ml-matrix";
import { softmax } from "./softmax.js";

/** Eq. 16: each row's distance to each prototype. */
export function distances(rows: Matrix, prototypes: Matrix, distance: "euclidean" | "cosine"): Matrix {
  const between = (x: Matrix, mean: Matrix): number =>
    distance === "euclidean" ? Matrix.sub(x, mean).norm() : 1 - (x.dot(mean) / (x.norm() * mean.norm()) || 0);
  const means = prototypes.to2DArray().map((mean) => Matrix.rowVector(mean));
  return new Matrix(rows.to2DArray().map((row) => means.map((mean) => between(Matrix.rowVector(row), mean))));
}

/** From rows × features and their distances d, odds of exp(−β·d²/2), or by cosine of exp(−β·‖x‖·d). */
export function nearestProbabilities(
  rows: Matrix,
  far: Matrix,
  { distance, inverseTemperature }: { distance: "euclidean" | "cosine"; inverseTemperature: number },
): Matrix {
  const lengths = rows.to2DArray().map((row) => Matrix.rowVector(row).norm());
  const costs = distance === "cosine" ? far.clone().mulColumnVector(lengths) : Matrix.pow(far, 2).div(2);
  return softmax(costs.neg(), inverseTemperature);
}

export function brierScore(scores: Matrix, classOf: ArrayLike<number>, inverseTemperature: number): number {
  const errors = softmax(scores, inverseTemperature);
  for (let row = 0; row < errors.rows; row++) errors.set(row, classOf[row], errors.get(row, classOf[row]) - 1);
  return errors.norm() ** 2 / errors.rows;
}
