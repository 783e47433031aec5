import { Matrix } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { fromMatrix } from "../../src/data/dense.js";
import { finish } from "../../src/data/steps.js";
import { View } from "../../src/data/view.js";
import { balancedAccuracy, loadModel, SVM } from "../../src/index.js";
import { withPairSolver } from "../../src/kernels/svm/pairs.js";
import { withRowSolver } from "../../src/kernels/svm/rows.js";
import { kernelMatrix, optimalityBreach } from "../../src/reference/svm.js";
import { blobs, score } from "../support/blobs.js";

const largest = (matrix) => matrix.to2DArray().map((row) => row.indexOf(Math.max(...row)));
const meanTop = (matrix) => matrix.max("row").reduce((a, b) => a + b) / matrix.rows;

describe("the solvers", () => {
  const { X, y } = blobs({ rows: 701, columns: 9, classes: 2, gap: 0.4 });
  const matrix = new Matrix(X);
  const products = kernelMatrix(matrix, matrix, null);
  const problem = { costs: Float64Array.from(y, (label) => (label ? 2 : -1)), tolerance: 1e-4, maxPasses: 1e4 };
  const work = (solve) => solve(problem);

  test.each([
    ["linear pair", null, () => withPairSolver(fromMatrix(products), null, work)],
    ["RBF pair", 0.2, () => withPairSolver(fromMatrix(products), 0.2, work)],
    ["row", null, () => withRowSolver(View.of(fromMatrix(matrix)), undefined, 0, work)],
  ])("the %s solver meets the optimality conditions on overlapping classes", (_, gamma, steps) => {
    const { coefficients, bias, converged } = finish(steps());
    const kernel = kernelMatrix(matrix, matrix, gamma);
    expect(converged).toBe(true);
    expect(optimalityBreach(kernel, problem.costs, coefficients, bias)).toBeLessThan(1e-3);
    expect(optimalityBreach(kernel, problem.costs, coefficients, bias + 0.1)).toBeGreaterThan(0.09);
  });

  test.each([1, 100])("with costs of %i, Newton's method ends within 150 passes what takes descent thousands", (C) => {
    const costs = problem.costs.map((cost, row) => (row % 5 === 0 ? 0 : C * cost));
    const solve = (solver) => solver({ costs, tolerance: 1e-4, maxPasses: 150 });
    const { coefficients, bias, converged } = finish(withRowSolver(View.of(fromMatrix(matrix)), undefined, 0, solve));
    expect(converged).toBe(true);
    expect(optimalityBreach(products, costs, coefficients, bias)).toBeLessThan(1e-3);
  });
});

describe("SVM", () => {
  test.each([4, 400])("finds the widest margin among %i rows, wherever the origin is", async (rows) => {
    const X = Array.from({ length: rows }, (_, row) => [1000 + (row === 0 ? -2 : 1 + row)]);
    const y = X.map((_, row) => (row === 0 ? "left" : "right"));
    const model = await new SVM({ standardize: false, tolerance: 1e-7, maxPasses: 1e6 }).fit(X, y);
    const expected = [0, 0, -1.5, 1.5].map((value) => expect.closeTo(value, 4));
    expect(model.decisions([[1000], [1003]]).to1DArray()).toEqual(expected);
  });

  test("the RBF kernel separates a ring from its centre, and the linear one cannot", async () => {
    const ring = ({ X }) => ({ X, y: X.map((row) => Math.hypot(...row) > 1.2) });
    const data = blobs({ rows: 301, columns: 2, gap: 0 });
    const [{ X, y }, unseen] = [ring(data), ring(data.unseen)];
    const model = await new SVM({ kernel: "rbf" }).fit(X, y);
    expect(model.options.gamma).toBeCloseTo(0.5, 12);
    expect(score(model, unseen)).toBeGreaterThan(0.93);
    expect(score(await new SVM().fit(X, y), unseen)).toBeLessThan(0.7);
  });

  test.each([
    ["linear", 61, 500],
    ["linear", 600, 30],
    ["rbf", 200, 30],
  ])("%s on %i × %i: probabilities match accuracy, and survive saving", async (kernel, rows, columns) => {
    const { X, y, unseen } = blobs({ rows, columns, gap: columns > 100 ? 0.2 : 0.3 });
    const model = await new SVM({ kernel }).fit(X, y);
    const probabilities = model.predictProba(unseen.X);
    expect(model.warnings).toEqual([]);
    expect(score(model, unseen)).toBeGreaterThan(0.7);
    expect(Math.abs(meanTop(probabilities) - score(model, unseen))).toBeLessThan(0.15);
    for (const total of probabilities.sum("row")) expect(total).toBeCloseTo(1, 12);
    expect(loadModel(JSON.stringify(model)).predictProba(unseen.X)).toEqual(probabilities);
    expect(model.predictProba([unseen.X[7]]).getRow(0)).toEqual(probabilities.getRow(7));
  });

  test("with groups or without, repeated samples do not make it sure of labels that carry no signal", async () => {
    const patients = blobs({ rows: 30, columns: 200, classes: 2, gap: 0 });
    const groups = Array.from({ length: 120 }, (_, row) => row % 30);
    const [X, y] = [groups.map((at) => patients.X[at]), groups.map((at) => patients.y[at])];
    expect(meanTop((await new SVM().fit(X, y)).predictProba(X))).toBeLessThan(0.6);
    expect(meanTop((await new SVM().fit(X, y, { groups })).predictProba(X))).toBeLessThan(0.8);
  });

  test("a rare class that overlaps a common one is found at equal priors, and with balanced weights", async () => {
    const { X, y: tenths } = blobs({ rows: 1000, columns: 3, classes: 10, gap: 0 });
    const y = tenths.map((label) => label === 0);
    for (const [at, row] of X.entries()) row[0] += y[at] ? 1 : 0;
    expect(balancedAccuracy(y, (await new SVM().fit(X, y)).predict(X, { priors: "equal" }))).toBeGreaterThan(0.65);
    const model = await new SVM({ classWeight: "balanced" }).fit(X, y);
    expect(balancedAccuracy(y, model.predict(X))).toBeGreaterThan(0.65);
    expect(model.predictProba(X).mean("column")[1]).toBeGreaterThan(0.35);
  });

  test.each([100, 500])("says when it did not converge on %i rows", async (rows) => {
    const { X, y } = blobs({ rows, columns: 8, gap: 0.2 });
    const model = await new SVM({ C: 1000, maxPasses: 1 }).fit(X, y);
    expect(model.warnings).toContainEqual(expect.stringContaining("did not converge in 1 pass"));
  });

  test.each(["linear", "rbf"])("%s fits one row a class, and rows with no spread", async (kernel) => {
    const corners = Matrix.eye(3);
    const single = await new SVM({ kernel }).fit(corners, [..."abc"]);
    expect(single.predict(corners)).toEqual([..."abc"]);
    expect([0, 1, 2].map((row) => single.predictProba(corners).maxRowIndex(row)[1])).toEqual([0, 1, 2]);
    expect((await new SVM({ kernel }).fit([[0], [1], [1]], [0, 1, 1])).predict([[0], [1]])).toEqual([0, 1]);
  });

  test("refuses a gamma that would be ignored, and too many rows for RBF", async () => {
    expect(() => new SVM({ gamma: 1 })).toThrow('Add kernel: "rbf"');
    const { X, y } = blobs({ rows: 10_001, columns: 1 });
    await expect(new SVM({ kernel: "rbf" }).fit(X, y)).rejects.toThrow("at most 10000 rows");
  });
});

describe("SVM probabilities", () => {
  test.each(["linear", "rbf"])("%s is as sure as it is right among 20 classes", async (kernel) => {
    const { X, y, unseen } = blobs({ rows: 160, columns: 100, classes: 20, gap: 0.6 });
    const model = await new SVM({ kernel }).fit(X, y);
    expect(score(model, unseen)).toBeGreaterThan(0.8);
    expect(Math.abs(meanTop(model.predictProba(unseen.X)) - score(model, unseen))).toBeLessThan(0.07);
  });

  test.each([2, 6])("among %i classes of one size, the largest decision is the most probable", async (classes) => {
    const { X, y, unseen } = blobs({ rows: 60, columns: 30, classes, gap: 0.2 });
    const model = await new SVM().fit(X, y);
    expect(model.predict(unseen.X)).toEqual(largest(model.predictProba(unseen.X)));
    expect(model.predict(unseen.X)).toEqual(largest(model.decisions(unseen.X)));
  });

  test("do not depend on the size of the decisions, which a tiny C shrinks", async () => {
    const { X, y, unseen } = blobs({ rows: 60, classes: 2 });
    expect(meanTop((await new SVM({ C: 1e-10 }).fit(X, y)).predictProba(unseen.X))).toBeGreaterThan(0.9);
  });
});

describe("a small class on wide data", () => {
  const shifted = (shift) => {
    const { X, unseen } = blobs({ rows: 100, columns: 2000, gap: 0 });
    const plant = (rows, isSmall) => ({
      X: rows.map((row, at) => row.map((value, column) => value + (column < 100 && isSmall(at) ? shift : 0))),
      y: rows.map((_, at) => Number(isSmall(at))),
    });
    return { ...plant(X, (at) => at < 5), unseen: plant(unseen.X, (at) => at % 2 === 0) };
  };

  test.each(["linear", "rbf"])(
    "is found by %s where it stands apart, though no decision favours it",
    async (kernel) => {
      const { X, y, unseen } = shifted(1);
      const model = await new SVM({ kernel }).fit(X, y);
      expect(largest(model.decisions(unseen.X))).not.toContain(1);
      expect(score(model, unseen)).toBeGreaterThan(0.85);
      expect(model.predict(unseen.X)).toEqual(largest(model.predictProba(unseen.X)));
    },
  );

  test("is found with balanced weights where it overlaps the large one", async () => {
    const { X, y, unseen } = shifted(0.6);
    expect(score(await new SVM({ classWeight: "balanced" }).fit(X, y), unseen)).toBeGreaterThan(0.72);
  });

  test("draws a warning where it is never predicted", async () => {
    const { X, y } = shifted(0);
    expect((await new SVM().fit(X, y)).warnings).toEqual([
      expect.stringMatching(/every training row the class 0.*priors: "equal"/),
    ]);
  });
});

describe("SVM model", () => {
  const { X, y } = blobs({ gap: 0.6 });

  test.each(["linear", "rbf"])("the options of a %s model fit that model again", async (kernel) => {
    const model = await new SVM({ kernel }).fit(X, y);
    expect(JSON.stringify(await new SVM(model.options).fit(X, y))).toBe(JSON.stringify(model));
  });

  test.each(["maxDistance", "reject"])("refuses %s", async (option) => {
    const model = await new SVM().fit(X, y);
    expect(() => model.predict(X, { [option]: 0.1 })).toThrow(expect.objectContaining({ code: "UNSUPPORTED", option }));
  });

  test.each(["linear", "rbf"])("%s is swayed by neither a dead column nor one wild cell", async (kernel) => {
    const { X, y, unseen } = blobs({ columns: 300, gap: 0.3 });
    const withDead = (rows, noise) => rows.map((row, at) => [...row, 1e-30 * (at % 7) + noise]);
    const model = await new SVM({ kernel }).fit(withDead(X, 0), y);
    const scoreOn = (rows) => score(model, { X: rows, y: unseen.y });
    const clean = withDead(unseen.X, 0);
    expect(scoreOn(withDead(unseen.X, 1e-9))).toBeGreaterThan(scoreOn(clean) - 0.02);
    expect(scoreOn(clean.map((row, at) => row.with(at, -999)))).toBeGreaterThan(scoreOn(clean) - 0.05);
  });

  test.each([true, false])(
    "importance is a decision's change for one deviation, standardize %s",
    async (standardize) => {
      const rows = X.map((row) => [7, ...row.map((value, column) => value * (1 + column))]);
      const model = loadModel(JSON.stringify(await new SVM({ standardize }).fit(rows, y.map(Boolean))));
      const [centre, deviations] = [
        new Matrix(rows).mean("column"),
        new Matrix(rows).standardDeviation("column", { unbiased: false }),
      ];
      for (const { column, weight } of model.importance()) {
        const decisions = model.decisions([centre, centre.with(column, centre[column] + deviations[column])]);
        expect(weight).toBeCloseTo(decisions.get(1, 1) - decisions.get(0, 1), 9);
      }
      expect(model.requiredColumns).not.toContain(0);
    },
  );

  test("an RBF model has no importance", async () => {
    const model = await new SVM({ kernel: "rbf" }).fit(X, y);
    expect(() => model.importance()).toThrow(expect.objectContaining({ code: "UNSUPPORTED" }));
  });
});

test("a class that lies between two others is still predicted", async () => {
  const y = Array.from({ length: 24 }, (_, row) => row % 3);
  const X = y.map((label, row) => [((row * 7) % 8) / 4, 10 * label + (row % 4) / 8, row >> 3]);
  expect((await new SVM().fit(X, y)).predict(X)).toEqual(y);
});
