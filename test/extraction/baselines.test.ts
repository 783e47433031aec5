import { inverse, Matrix, SingularValueDecomposition } from "ml-matrix";
import { expect, test } from "vitest";
import { DirectLDA, EvolutionaryPursuit, PCA, ShrinkageLDA } from "../../src/index.js";
import { classMeans } from "../../src/reference/columns.js";
import { accuracyRange } from "../../src/reference/fitness.js";
import { leaveOneOut, withinResiduals } from "../../src/reference/whitening.js";
import { relativeError } from "../../src/verify/check.js";
import { blobs } from "../support/blobs.js";

const shapes = [
  { rows: 24, columns: 61, classes: 4 },
  { rows: 90, columns: 13, classes: 5 },
];
const scatter = (rows) => rows.transpose().mmul(rows).div(rows.rows);

test.each(shapes)("PCA of $rows × $columns agrees with ml-matrix's SVD", async (shape) => {
  const { X } = blobs(shape);
  const centred = new Matrix(X).center("column");
  const svd = new SingularValueDecomposition(centred, { autoTranspose: true });
  const model = await new PCA({ components: 6 }).fit(X);
  const overlaps = model
    .basis()
    .transpose()
    .mmul(svd.rightSingularVectors.subMatrixColumn([0, 1, 2, 3, 4, 5]));
  expect(relativeError(overlaps.abs(), Matrix.eye(6))).toBeLessThan(1e-9);
  expect(
    relativeError(
      model.explainedVariance,
      svd.diagonal.slice(0, 6).map((value) => value ** 2 / (X.length - 1)),
    ),
  ).toBeLessThan(1e-9);
  expect(relativeError(model.transform(X), centred.mmul(model.basis()))).toBeLessThan(1e-9);
  const whitened = await new PCA({ whiten: true }).fit(X);
  expect(
    relativeError(whitened.transform(X).variance("column"), Array(Math.min(shape.rows - 1, shape.columns)).fill(1)),
  ).toBeLessThan(1e-9);
});

test.each(shapes)(
  "ShrinkageLDA of $rows × $columns ranks classes by the shrunk Mahalanobis distance",
  async (shape) => {
    const { X, y, unseen } = blobs({ ...shape, gap: 0.3 });
    const within = scatter(withinResiduals(new Matrix(X), y));
    const unit = within.trace() / Math.min(shape.rows - shape.classes, shape.columns);
    const metric = inverse(
      Matrix.eye(shape.columns)
        .mul(0.25 * unit)
        .add(within),
    );
    const means = classMeans(new Matrix(X), y);
    const expected = unseen.X.map((row) => {
      const gaps = means.clone().subRowVector(row);
      return gaps.mmul(metric).mul(gaps).sum("row");
    });
    const found = (await new ShrinkageLDA({ shrinkage: 0.2 }).fit(X, y)).distances(unseen.X).pow(2);
    // What lies outside the span of the class means adds the same to every class.
    expect(relativeError(found.center("row"), new Matrix(expected).center("row"))).toBeLessThan(1e-9);
  },
);

test.each(shapes)("DirectLDA of $rows × $columns whitens S_w and diagonalises S_b, largest first", async (shape) => {
  const { X, y } = blobs(shape);
  const features = (await new DirectLDA().fit(X, y)).transform(X);
  const between = scatter(classMeans(features, y).subMatrixRow(y));
  expect(relativeError(scatter(withinResiduals(features, y)), Matrix.eye(shape.classes - 1))).toBeLessThan(1e-9);
  expect(relativeError(between, Matrix.diag(between.diag().sort((a, b) => b - a)))).toBeLessThan(1e-9);
});

test("EvolutionaryPursuit's features are white, and have the fitness that it reports", async () => {
  const { X, y } = blobs({ rows: 60, columns: 80, classes: 6, gap: 0.3 });
  const model = await new EvolutionaryPursuit({ components: 12, generations: 30, scatterWeight: 0.01 }).fit(X, y);
  const features = model.transform(X);
  const means = classMeans(features, y);
  expect(relativeError(scatter(features), Matrix.eye(features.columns))).toBeLessThan(1e-9);
  expect(model.history[29].best).toBeCloseTo(
    accuracyRange(features, means, y, "euclidean", 0)[0] + 0.01 * means.norm(),
    6,
  );
  expect(model.history[29].best).toBeGreaterThan(model.history[0].best);
});

test("the reference's closed form for leaving one out equals refitting without the row", () => {
  const { X, y } = blobs({ rows: 14, columns: 9 });
  const refitted = X.map((row, out) => {
    const [rest, labels] = [new Matrix(X.toSpliced(out, 1)), y.toSpliced(out, 1)];
    const residuals = withinResiduals(rest, labels);
    const metric = inverse(residuals.transpose().mmul(residuals).add(Matrix.eye(9).mul(0.7)).div(14));
    const centre = classMeans(rest, labels).mean("column");
    return classMeans(rest, labels)
      .subRowVector(centre)
      .mmul(metric)
      .mmul(Matrix.columnVector(row).subColumnVector(centre))
      .to1DArray();
  });
  expect(relativeError(leaveOneOut(new Matrix(X), y, 0.7).products, new Matrix(refitted))).toBeLessThan(1e-9);
});
