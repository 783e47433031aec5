import { Matrix } from "ml-matrix";
import { softmax } from "./softmax.js";

/** Rows' scores (rows × classes) and classes, and for each class what the kernel `sumHeadLoss` takes. */
export interface PlainHeadRows {
  readonly scores: Matrix;
  readonly truth: ArrayLike<number>;
  readonly noise: readonly number[];
  readonly logPriors: readonly number[];
  readonly floors: readonly number[];
}

/** The seven totals of the kernel `sumHeadLoss`. */
export function headTotals(
  { scores, truth, noise, logPriors, floors }: PlainHeadRows,
  beta: number,
  a: number,
): number[] {
  const logOdds = Matrix.mul(scores, beta).addRowVector(noise.map((value, own) => a * value + logPriors[own]));
  const byRow = softmax(logOdds, 1)
    .to2DArray()
    .map((shares, row) => {
      const own = truth[row];
      const mean = (values: readonly number[]): number => Matrix.rowVector(shares).dot(Matrix.rowVector([...values]));
      const covariance = (x: readonly number[], y: readonly number[]): number =>
        mean(x.map((value, at) => value * y[at])) - mean(x) * mean(y);
      const s = scores.getRow(row);
      const terms = [
        mean(s) - s[own],
        mean(noise) - noise[own],
        covariance(s, s),
        covariance(s, noise),
        covariance(noise, noise),
      ];
      const likelihood = shares[own] + floors[own];
      return [
        -Math.log(likelihood),
        ...terms.map((term) => (term * shares[own]) / likelihood),
        mean(shares) - 2 * shares[own] + 1,
      ];
    });
  return new Matrix(byRow).sum("column");
}
