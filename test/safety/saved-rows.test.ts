import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import {
  AutoClassifier,
  AutoRegressor,
  BEFE,
  DEFE,
  NearestMean,
  OnlineLDA,
  Pipeline,
  PLS,
  Ridge,
  ShrinkageLDA,
  Standardize,
  SVM,
} from "../../src/index.js";
import { blobs } from "../support/blobs.js";
import { arraysIn } from "../support/saved-arrays.js";

const COLUMNS = 101;

/** Every run of COLUMNS numbers in a saved model, read along its arrays and across them. */
function vectorsIn(saved) {
  return arraysIn(saved).flatMap((numbers) => {
    const count = numbers.length / COLUMNS;
    if (!Number.isInteger(count) || count === 0) return [];
    const along = Matrix.from1DArray(count, COLUMNS, numbers);
    return [...along.to2DArray(), ...Matrix.from1DArray(COLUMNS, count, numbers).transpose().to2DArray()];
  });
}

function greatestCorrelation(model, X) {
  const unit = (rows) => {
    const centred = new Matrix(rows).center("row");
    return centred.divColumnVector(centred.to2DArray().map((row) => Math.hypot(...row) || 1));
  };
  const vectors = vectorsIn(JSON.parse(JSON.stringify(model)));
  // On noise, a regressor may be the mean alone.
  if (vectors.length === 0) return 0;
  return unit(vectors).mmul(unit(X).transpose()).abs().max();
}

const noise = (rows, seed) => blobs({ rows, columns: COLUMNS, classes: 2, gap: 0, seed });

test.each([
  ["AutoClassifier", () => new AutoClassifier()],
  ["BEFE", () => new BEFE()],
  ["DEFE under the RBF kernel", () => new DEFE({ kernel: "rbf" })],
  ["ShrinkageLDA", () => new ShrinkageLDA()],
  ["NearestMean", () => new NearestMean()],
  ["SVM", () => new SVM()],
  ["AutoRegressor", () => new AutoRegressor()],
  ["Ridge under the RBF kernel", () => new Ridge({ kernel: "rbf" })],
  ["PLS", () => new PLS()],
])("no array in the file of %s is a training row, with or without copies", async (_, make) => {
  for (const rows of [14, 40, 90]) {
    const { X, y } = noise(rows, rows);
    const near = X.map((row, at) => row.map((value, column) => value + 0.05 * X[(at + 1) % rows][column]));
    for (const [table, labels] of [
      [X, y],
      [
        [...X, ...X, ...near],
        [...y, ...y, ...y],
      ],
    ]) {
      const model = await make().fit(table, labels);
      expect(greatestCorrelation(model, X)).toBeLessThan(0.9);
      expect(model.holdsRows).toBe(false);
    }
  }
});

test("that holds for an AutoClassifier that has an RBF member", async () => {
  const { X } = noise(120, 3);
  const y = X.map((_, row) => row % 2);
  const shells = X.map((row, at) => row.map((value) => value * (1 + y[at])));
  const model = await new AutoClassifier().fit(shells, y);
  expect(model.members[0].name).toContain("rbf");
  expect(greatestCorrelation(model, shells)).toBeLessThan(0.9);
});

test("the models that do hold rows know it", async () => {
  const { X, y } = noise(40, 1);
  for (const estimator of [
    new OnlineLDA(),
    new SVM({ kernel: "rbf" }),
    new Pipeline([new Standardize(), new OnlineLDA()]),
  ]) {
    const model = await estimator.fit(X, y);
    expect(greatestCorrelation(model, X)).toBeGreaterThan(0.9);
    expect(model.holdsRows).toBe(true);
  }
});
