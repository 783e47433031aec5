import { Matrix } from "ml-matrix";
import { splitByClass } from "./columns.js";
import { distances } from "./nearest-mean.js";

/** Eq. 12 and 13, of rows that are already projected. */
export function scatterDistances(features: Matrix, classOf: ArrayLike<number>): { between: number; within: number } {
  const classes = splitByClass(features, classOf);
  const total = Matrix.rowVector(features.mean("column"));
  let [between, within] = [0, 0];
  for (const rows of classes) {
    const mean = Matrix.rowVector(rows.mean("column"));
    between += (rows.rows * Matrix.sub(mean, total).norm() ** 2) / features.rows;
    within += rows.clone().subRowVector(mean).norm() ** 2 / rows.rows / classes.length;
  }
  return { between, within };
}

/**
 * Eq. 11, as a range: a row whose own prototype is within `slack` of the nearest other may fall either way in f32.
 * The slack is in squared Euclidean distance, or in cosine distance.
 */
export function accuracyRange(
  validation: Matrix,
  prototypes: Matrix,
  truth: ArrayLike<number>,
  distance: "euclidean" | "cosine",
  slack: number,
): [least: number, most: number] {
  const leads = distances(validation, prototypes, distance)
    .pow(distance === "euclidean" ? 2 : 1)
    .to2DArray()
    .map((row, i) => Math.min(...row.filter((_, j) => j !== truth[i])) - row[truth[i]]);
  const share = (bar: number): number => leads.filter((lead) => lead >= bar).length / leads.length;
  return [share(slack), share(-slack)];
}

/** Σ_i log(1 + Σ_{j≠i} exp(−‖μ_i − μ_j‖² / 8)), of centres that are already projected. */
export function overlap(centres: Matrix): number {
  const closeness = distances(centres, centres, "euclidean").pow(2).div(-8).exp();
  return closeness.sum("row").reduce((total, sum) => total + Math.log(sum), 0);
}
