import { Matrix } from "ml-matrix";
import { classMeans } from "./columns.js";
import { softmax } from "./softmax.js";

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
  { distance, offsets }: { distance: "euclidean" | "cosine"; offsets?: ArrayLike<number> },
): Matrix {
  const lengths = rows.to2DArray().map((row) => Matrix.rowVector(row).norm());
  const costs = distance === "cosine" ? far.clone().mulColumnVector(lengths) : Matrix.pow(far, 2).div(2);
  return offsets === undefined ? costs.neg() : costs.neg().addRowVector(Array.from(offsets));
}

/** The same scores from x·u and u·u (both rows × classes), less a constant a row, in units of the mean u·u. */
export function relativeScores(products: Matrix, norms: Matrix, distance: "euclidean" | "cosine"): Matrix {
  const units = norms.mean("row");
  return distance === "euclidean"
    ? Matrix.sub(products, Matrix.div(norms, 2)).divColumnVector(units)
    : Matrix.div(products, Matrix.sqrt(norms)).divColumnVector(units.map(Math.sqrt));
}

/**
 * a·(1/n_j − 1/n_max), where a is the least-squares slope that evens out each two classes' mean leads over one another,
 * held between 0 and L / (2·(L − 1)·mean(1/n)). Classes of one row take no part in the slope.
 */
export function smallClassOffsets(scores: Matrix, classOf: ArrayLike<number>, counts: readonly number[]): number[] {
  const noise = counts.map((count) => 1 / count - 1 / Math.max(...counts));
  const present = [...new Set(Array.from(classOf))].sort((a, b) => a - b);
  const means = classMeans(scores, classOf);
  const lead = (i: number, j: number): number => means.get(present.indexOf(i), i) - means.get(present.indexOf(i), j);
  const judged = present.filter((own) => counts[own] > 1);
  const pairs = judged.flatMap((i) =>
    judged.map((j) => ({ x: noise[i] - noise[j], y: (lead(j, i) - lead(i, j)) / 2 })),
  );
  const slope = pairs.reduce((total, { x, y }) => total + x * y, 0) / pairs.reduce((total, { x }) => total + x * x, 0);
  const most = counts.length ** 2 / (2 * (counts.length - 1) * counts.reduce((total, count) => total + 1 / count, 0));
  return noise.map((value) => value * Math.min(Math.max(slope || 0, 0), most));
}

export function brierScore(scores: Matrix, classOf: ArrayLike<number>, inverseTemperature: number): number {
  const errors = softmax(scores, inverseTemperature);
  for (let row = 0; row < errors.rows; row++) errors.set(row, classOf[row], errors.get(row, classOf[row]) - 1);
  return errors.norm() ** 2 / errors.rows;
}
