import { CholeskyDecomposition, Matrix, solve } from "ml-matrix";

/** prediction = row · weights + intercept */
export interface Line {
  readonly weights: number[];
  readonly intercept: number;
}

function centredData(X: Matrix, y: readonly number[]): [Matrix, Matrix] {
  return [X.clone().center("column"), Matrix.columnVector([...y]).center("column")];
}

function throughMeans(X: Matrix, y: readonly number[], weights: Matrix): Line {
  const offset = Matrix.rowVector(X.mean("column")).mmul(weights).get(0, 0);
  return { weights: weights.getColumn(0), intercept: Matrix.columnVector([...y]).mean() - offset };
}

/** The weights (XᵀX + penalty·I)⁻¹·Xᵀy, for the centred X and y. */
export function ridgeLine(X: Matrix, y: readonly number[], penalty: number): Line {
  const [Z, t] = centredData(X, y);
  const scatter = Z.transpose().mmul(Z).add(Matrix.eye(X.columns).mul(penalty));
  return throughMeans(X, y, solve(scatter, Z.transpose().mmul(t)));
}

/** Partial least squares by NIPALS, which takes each component out of the table in turn. */
export function plsLine(X: Matrix, y: readonly number[], components: number): Line {
  const [Z, t] = centredData(X, y);
  const [W, P, q] = [new Matrix(X.columns, components), new Matrix(X.columns, components), new Matrix(components, 1)];
  for (let at = 0; at < components; at++) {
    const weights = Z.transpose().mmul(t);
    weights.div(weights.norm());
    const scores = Z.mmul(weights);
    const loadings = Z.transpose().mmul(scores).div(scores.dot(scores));
    q.set(at, 0, scores.dot(t) / scores.dot(scores));
    Z.sub(scores.mmul(loadings.transpose()));
    W.setColumn(at, weights.getColumn(0));
    P.setColumn(at, loadings.getColumn(0));
  }
  return throughMeans(X, y, W.mmul(solve(P.transpose().mmul(W), q)));
}

/** tᵀ·A⁻¹·t and log det A, for A = matrix + ridge·I. */
export function measureOf(matrix: Matrix, ridge: number, target: readonly number[]): [number, number] {
  const factor = new CholeskyDecomposition(Matrix.eye(matrix.rows).mul(ridge).add(matrix));
  const t = Matrix.columnVector([...target]);
  return [t.dot(factor.solve(t)), 2 * Matrix.columnVector(factor.lowerTriangularMatrix.diag()).log().sum()];
}
