// What AutoClassifier's folds ask of the columns and of their Gram matrices, plainly.
import { Matrix, solve } from "ml-matrix";
import { classMeans, splitByClass } from "./columns.js";
import { withinResiduals } from "./whitening.js";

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

/**
 * ridge·aᵀ·(S_w + ridge·unit·I)⁻¹·b, where b is each class mean of X, and a is each of those and then each unseen
 * row, all about the mean of the class means.
 */
export function shrunkProducts(X: Matrix, classOf: Int32Array, unseen: Matrix, unit: number, ridge: number): Matrix {
  const [residuals, means] = [withinResiduals(X, classOf), classMeans(X, classOf)];
  const metric = Matrix.eye(X.columns)
    .mul(ridge * unit)
    .add(residuals.transpose().mmul(residuals));
  const judged = new Matrix([...means.to2DArray(), ...unseen.to2DArray()]).subRowVector(means.mean("column"));
  return judged.mmul(solve(metric, judged.subMatrix(0, means.rows - 1, 0, X.columns - 1).transpose())).mul(ridge);
}

/** One column's factor, by the rule that the kernel `weighColumns` states. */
export function columnFactor(
  deviation: number,
  ratio: number,
  { power, inflation, floor, outstanding }: Record<"power" | "inflation" | "floor" | "outstanding", number>,
): number {
  const clamp = (value: number, least: number): number => Math.min(1, Math.max(least, value));
  const counted = deviation * clamp(3 * Math.sqrt(inflation * (1 - ratio)), 1 / 30);
  const divisor = Math.min(counted + floor * clamp(2 - ratio / outstanding, 0), 10 * counted);
  return deviation === 0 ? 0 : ratio ** (power / 2) / divisor;
}

/** Limits that lie `allowance` widths outside a column's range. With an origin, widths are those of the roots from it. */
export function widenedRange(
  low: number,
  high: number,
  origin: number | null,
  leastWidth: number,
  allowance: number,
): [number, number] {
  const [from, to] = [low, high].map((end) => (origin === null ? end : Math.sqrt(end - origin)));
  const margin = allowance * Math.max(to - from, leastWidth);
  if (origin === null) return [from - margin, to + margin];
  return [origin + Math.max(0, from - margin) ** 2, origin + (to + margin) ** 2];
}
