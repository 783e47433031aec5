// Selecting columns, the slow and plain way.

import { inverse, Matrix } from "ml-matrix";

import { moments } from "./discretize.js";
import { joined, mutualInformation } from "./information.js";

/** The within-class covariance of X (rows × columns), and its class means (classes × columns). */
function withinClasses(X: Matrix, classOf: readonly number[]): { covariance: Matrix; means: Matrix } {
  const classes = Array.from({ length: Math.max(...classOf) + 1 }, (_, c) => c);
  const rowsOf = (c: number): number[] => classOf.flatMap((own, row) => (own === c ? [row] : []));
  const means = new Matrix(classes.map((c) => X.subMatrixRow(rowsOf(c)).mean("column")));
  const residuals = Matrix.sub(X, means.subMatrixRow([...classOf]));
  const freedom = Math.max(1, X.rows - classes.length);
  return { covariance: residuals.transpose().mmul(residuals).div(freedom), means };
}

/**
 * Gives a function from some columns of X to the squared Mahalanobis distances, on those columns, between each of some
 * rows (the class means, if none are given) and each class mean. The covariance is shrunk as in `ForwardSelection`.
 */
export function panelDistances(
  X: Matrix,
  classOf: readonly number[],
  shrinkage: number,
  ridge: number,
): (columns: number[], rows?: Matrix) => Matrix {
  const { covariance, means } = withinClasses(X, classOf);
  const variances = covariance.diag();
  const varying = variances.filter((variance) => variance > 1e-12).sort((a, b) => a - b);
  const median = varying[varying.length >> 1] ?? 0;
  const target = Matrix.diag(variances.map((own) => (own + median) / 2));
  const shrunk = Matrix.mul(covariance, 1 - shrinkage)
    .add(target.mul(shrinkage))
    .add(Matrix.eye(X.columns).mul(ridge));
  return (columns, rows = means) => {
    const precision = inverse(shrunk.selection(columns, columns));
    const distances = new Matrix(rows.rows, means.rows);
    return distances.apply((row, c) => {
      const gap = Matrix.rowVector(columns.map((column) => rows.get(row, column) - means.get(c, column)));
      distances.set(row, c, gap.mmul(precision).dot(gap));
    });
  };
}

/** The distance at which two classes would have the mean overlap, (1 + D² ÷ 32)⁻⁴, of all the pairs of classes. */
export function separation(distances: Matrix): number {
  const pairs = distances.to2DArray().flatMap((row, first) => row.slice(0, first));
  const { mean } = moments(pairs.map((distance) => (1 + distance / 32) ** -4));
  return Math.sqrt(32 * (mean ** -0.25 - 1));
}

/** Each column's score beside some picks, by each of MRMR's criteria. A column is a list of states, one a row. */
export function criterionScores(
  criterion: "difference" | "quotient" | "jmi" | "cmim",
  columns: readonly number[][],
  classOf: readonly number[],
  picks: readonly number[],
): number[] {
  const relevance = (column: number[]): number => mutualInformation(column, classOf);
  return columns.map((column) => {
    const own = relevance(column);
    if (picks.length === 0) return own;
    if (criterion === "difference" || criterion === "quotient") {
      const { mean } = moments(picks.map((pick) => mutualInformation(column, columns[pick])));
      return criterion === "difference" ? own - mean : own / (mean + 0.0001);
    }
    const together = picks.map((pick) => relevance(joined(column, columns[pick])));
    if (criterion === "jmi") return together.reduce((a, b) => a + b);
    return Math.min(own, ...together.map((bits, at) => bits - relevance(columns[picks[at]])));
  });
}
