import { Matrix } from "ml-matrix";

/** Eq. 16: each row's distance to each prototype. */
export function distances(rows: Matrix, prototypes: Matrix, distance: "euclidean" | "cosine"): Matrix {
  const between = (x: Matrix, mean: Matrix): number =>
    distance === "euclidean" ? Matrix.sub(x, mean).norm() : 1 - (x.dot(mean) / (x.norm() * mean.norm()) || 0);
  const means = prototypes.to2DArray().map((mean) => Matrix.rowVector(mean));
  return new Matrix(rows.to2DArray().map((row) => means.map((mean) => between(Matrix.rowVector(row), mean))));
}

/** From rows × features and their distances d, each class's score: −d²/2, or by cosine −‖x‖·d, plus its offset. */
export function nearestScores(
  rows: Matrix,
  far: Matrix,
  distance: "euclidean" | "cosine",
  offsets: ArrayLike<number>,
): Matrix {
  const lengths = rows.to2DArray().map((row) => Matrix.rowVector(row).norm());
  const costs = distance === "cosine" ? far.clone().mulColumnVector(lengths) : Matrix.pow(far, 2).div(2);
  return costs.neg().addRowVector(Array.from(offsets));
}
