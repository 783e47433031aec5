import { Matrix } from "ml-matrix";

/** K(a_i, b_j): the product, or with a gamma exp(−gamma·‖a_i − b_j‖²). */
export function kernelMatrix(a: Matrix, b: Matrix, gamma: number | null): Matrix {
  if (gamma === null) return a.mmul(b.transpose());
  const rows = a.to2DArray().map((row) => b.clone().subRowVector(row).pow(2).sum("row"));
  return new Matrix(rows).mul(-gamma).exp();
}

/** f(x_i) = Σ_j β_j·K_ij + bias, where β_j = y_j·α_j. */
export function decisions(kernel: Matrix, coefficients: ArrayLike<number>, bias: number): number[] {
  return kernel
    .mmul(Matrix.columnVector(Array.from(coefficients)))
    .add(bias)
    .to1DArray();
}

/**
 * The largest breach of the conditions that hold at the optimum and nowhere else: 0 ≤ α_i ≤ C_i, Σ y_i·α_i = 0,
 * y_i·f(x_i) ≥ 1 unless α_i = C_i, and y_i·f(x_i) ≤ 1 unless α_i = 0. `costs` holds y_i·C_i.
 */
export function optimalityBreach(
  kernel: Matrix,
  costs: ArrayLike<number>,
  coefficients: ArrayLike<number>,
  bias: number,
): number {
  let [breach, balance] = [0, 0];
  for (const [i, decision] of decisions(kernel, coefficients, bias).entries()) {
    const y = costs[i] < 0 ? -1 : 1;
    const [alpha, C, margin] = [y * coefficients[i], y * costs[i], y * decision];
    breach = Math.max(breach, -alpha, alpha - C, alpha < C ? 1 - margin : 0, alpha > 0 ? margin - 1 : 0);
    balance += coefficients[i];
  }
  return Math.max(breach, Math.abs(balance));
}
