import { EigenvalueDecomposition, inverse, Matrix } from "ml-matrix";
import { classMeans, type PlainScaling, signedRoot, splitByClass } from "./columns.js";

/** The scaling of that name, for columns that all vary. */
export function learnScaling(X: Matrix, classOf: ArrayLike<number>, name: string): PlainScaling {
  const rootFrom = name.startsWith("root") ? X.min() : null;
  const rooted = signedRoot(X, rootFrom);
  const centre = rooted.mean("column");
  if (name === "none" || name === "root") return { rootFrom, centre, factor: centre.map(() => 1) };
  const centred = rooted.subRowVector(centre);
  const deviation = Matrix.pow(centred, 2).mean("column").map(Math.sqrt);
  const between = Matrix.pow(classMeans(centred, classOf).subMatrixRow(Array.from(classOf)), 2).mean("column");
  const floor = 0.2 * Matrix.rowVector(deviation).mean();
  const ratio = between.map((value, column) => (deviation[column] > 0 ? value / deviation[column] ** 2 : 0));
  const power = name.endsWith("fisher") ? 0.5 : name.endsWith("sharp") ? 2 : 0;
  const meanRatio = Matrix.rowVector(ratio).mean();
  const floors = ratio.map((own) => floor * (power === 0 ? 1 : Math.min(1, Math.max(0, 2 - own / (3 * meanRatio)))));
  const freedom = Math.max(1, X.rows - splitByClass(X, classOf).length);
  const within = Matrix.pow(withinResiduals(centred, classOf), 2)
    .sum("column")
    .map((squares) => Math.sqrt(squares / freedom));
  const counted = deviation.map((total, column) => Math.min(total, Math.max(total / 30, 3 * within[column])));
  return {
    rootFrom,
    centre,
    factor: counted.map((value, column) =>
      value > 0 ? ratio[column] ** power / Math.min(value + floors[column], 10 * value) : 0,
    ),
  };
}

/** The eigenvalues of a positive semi-definite matrix that are not zero, and their vectors as columns. */
export function positiveEigen(symmetric: Matrix): { values: number[]; vectors: Matrix } {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(symmetric, { assumeSymmetric: true });
  const kept = [...realEigenvalues.keys()].filter((at) => realEigenvalues[at] > 1e-10 * Math.max(...realEigenvalues));
  return { values: kept.map((at) => realEigenvalues[at]), vectors: eigenvectorMatrix.subMatrixColumn(kept) };
}

/** Centred rows in their principal axes. */
export function principalScores(centred: Matrix): Matrix {
  if (centred.rows > centred.columns) return centred.mmul(positiveEigen(centred.transpose().mmul(centred)).vectors);
  const { values, vectors } = positiveEigen(centred.mmul(centred.transpose()));
  return vectors.mulRowVector(values.map(Math.sqrt));
}

export function withinResiduals(rows: Matrix, classOf: ArrayLike<number>): Matrix {
  return Matrix.sub(rows, classMeans(rows, classOf).subMatrixRow(Array.from(classOf)));
}

/** What is added to the diagonal of the sums of squares that are whitened by. They are spread over `dimension` directions. */
export function ridgeOf(
  scores: Matrix,
  classOf: ArrayLike<number>,
  whitening: "total" | "within",
  shrinkage: number,
  dimension = scores.columns,
): number {
  const ratio = shrinkage / (1 - shrinkage);
  if (whitening === "total") return (ratio * scores.norm() ** 2) / scores.columns;
  const freedom = Math.min(scores.rows - splitByClass(scores, classOf).length, dimension);
  const ridge = (Math.max(ratio, 1e-6) * withinResiduals(scores, classOf).norm() ** 2) / freedom;
  return Math.max(ridge, 1e-10 * Math.max(...Matrix.pow(scores, 2).sum("column")));
}

/**
 * Inner products in the metric ((S_w + ridge·I) / N)⁻¹, or with a null ridge the plain one, about the mean of the
 * class means: among the means, and of each row with the means when the row is left out of all of it. `norms` has those means'
 * squared lengths, a row for each row that is left out.
 */
export function leaveOneOut(
  scores: Matrix,
  classOf: ArrayLike<number>,
  ridge: number | null,
): { among: Matrix; products: Matrix; norms: Matrix } {
  const residuals = withinResiduals(scores, classOf);
  const eye = Matrix.eye(scores.columns);
  const metric =
    ridge === null ? eye : inverse(residuals.transpose().mmul(residuals).add(eye.mul(ridge)).div(scores.rows));
  const means = classMeans(scores, classOf);
  const counts = splitByClass(scores, classOf).map(({ rows }) => rows);
  const leftOut = scores.to2DArray().map((row, i) => {
    const others = Math.max(1, counts[classOf[i]] - 1);
    const r = residuals.getRowVector(i).transpose();
    const without = means
      .clone()
      .setRow(classOf[i], means.getRowVector(classOf[i]).sub(Matrix.div(r, others).transpose()));
    const centre = without.mean("column");
    // The row, and then each mean, as a column.
    const points = new Matrix([row, ...without.to2DArray()]).subRowVector(centre).transpose();
    const solved = metric.mmul(points);
    if (ridge !== null) {
      // Sherman and Morrison: the inverse after the scatter loses c·r·rᵀ.
      const [c, pulled] = [(others + 1) / others / scores.rows, metric.mmul(r)];
      solved.add(pulled.mmul(r.transpose().mmul(solved)).mul(c / (1 - c * r.dot(pulled))));
    }
    const products = points.transpose().mmul(solved);
    return { products: products.getRow(0).slice(1), norms: products.diag().slice(1) };
  });
  const centred = means.clone().subRowVector(means.mean("column"));
  return {
    among: centred.mmul(metric).mmul(centred.transpose()),
    products: new Matrix(leftOut.map(({ products }) => products)),
    norms: new Matrix(leftOut.map(({ norms }) => norms)),
  };
}
