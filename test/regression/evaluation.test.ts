import { expect, test } from "vitest";
import * as evofeat from "../../src/index.js";
import { mixtures, normals } from "../support/spectra.js";

const { compare, crossValidate, mae, PLS, Pipeline, permutationTest, Ridge, r2, rmse, SVM, Tune } = evofeat;
const { X, y } = mixtures({ rows: 50 });
const [good, poor] = [new Ridge(), new Ridge({ penalty: 1e6 })];

test("the metrics have their textbook values, and name a row that is no number", () => {
  const [truth, predictions] = [
    [3, -0.5, 2, 7],
    [2.5, 0, 2, 8],
  ];
  expect([rmse(truth, predictions) ** 2, mae(truth, predictions), r2(truth, predictions)]).toEqual(
    [0.375, 0.5, 1 - 1.5 / 29.1875].map((value) => expect.closeTo(value, 12)),
  );
  expect(() => rmse(truth, predictions.with(2, null))).toThrow(/predictions has null at row 2/);
  expect(() => r2([1, 1], [1, 2])).toThrow(/no variance/);
});

test.each([undefined, "mae", "r2"])("compare, Tune and permutationTest know the direction of %s", async (metric) => {
  const { best, methods } = await compare({ poor, good }, X, y, { metric });
  expect([best, methods[0].pValue < 0.01]).toEqual(["good", true]);
  const { score, low, high } = methods[1].pooled;
  expect(score).toBe({ rmse, mae, r2 }[metric ?? "rmse"](y, methods[1].predictions));
  expect(low < score && score < high).toBe(true);
  const tuned = await new Tune({ poor, good }, { metric }).fit(X, y);
  expect([tuned.best, tuned.predictInterval(X)]).toEqual(["good", (await good.fit(X, y)).predictInterval(X)]);
  expect((await permutationTest(good, X, y, { metric, permutations: 19 })).pValue).toBe(0.05);
});

test("a signal between groups whose numbers differ within them is found by permutation", async () => {
  const groups = y.map((value) => Math.floor(y.filter((other) => other < value).length / 2));
  expect((await permutationTest(good, X, y, { groups, permutations: 19 })).pValue).toBe(0.05);
});

test("the interval of a cross-validated RMSE holds the error on new rows", async () => {
  let held = 0;
  for (let seed = 0; seed < 60; seed++) {
    const table = mixtures({ rows: 50, columns: 110, noise: 0.02, seed });
    const { low, high } = (await crossValidate(good, table.X, table.y)).pooled;
    const error = rmse(table.unseen.y, (await good.fit(table.X, table.y)).predict(table.unseen.X));
    held += Number(low <= error && error <= high);
  }
  expect(held).toBeGreaterThanOrEqual(53);
});

test("folds each hold every part of the range, keep groups whole, and differ between repeats", () => {
  const ranks = y.map((value) => y.filter((other) => other < value).length);
  const splits = evofeat.stratifiedFolds(y, { repeats: 2 });
  for (const { test } of splits) expect(new Set(test.map((row) => Math.floor(ranks[row] / 5))).size).toBe(10);
  expect(splits.slice(5).map(({ test }) => test)).not.toContainEqual(splits[0].test);
  for (const { train, test } of evofeat.stratifiedFolds(y, { groups: y.map((_, row) => row >> 1) })) {
    expect(test.filter((row) => train.includes(row ^ 1))).toEqual([]);
  }
});

test("a user's regressor is known by its metric, or by its own word", async () => {
  const fit = async (_, targets) => ({
    predict: (rows) => Array(rows.rows).fill(targets.reduce((a, b) => a + b) / targets.length),
  });
  const { mean } = await crossValidate({ fit }, X, y, { metric: "rmse" });
  expect((await crossValidate({ fit, readsNumbers: true }, X, y)).mean).toBe(mean);
});

test("what needs classes says so", async () => {
  await expect(new Pipeline([new evofeat.MRMR(), new PLS()]).fit(X, y)).rejects.toThrow(/mrmr, needs classes/);
  await expect(compare({ good, svm: new SVM() }, X, y)).rejects.toThrow(/"svm" needs classes/);
  await expect(crossValidate(good, X, y, { metric: "accuracy" })).rejects.toThrow(/Use rmse, mae or r2/);
  await expect(crossValidate(new SVM(), X, y)).rejects.toThrow(/AutoRegressor/);
  expect(() => new Tune({ good, svm: new SVM() })).toThrow(/needs classes/);
});

test("numbered classes are not taken for measurements, with a long tail or one row each", async () => {
  for (const labels of [
    y.map((_, row) => Math.max(0, row - 20)),
    y.map((_, row) => 1001 + row),
    y.map((_, row) => 7 * (row >> 1)),
  ]) {
    expect((await new evofeat.NearestMean().fit(X, labels)).classes).toEqual([...new Set(labels)]);
  }
});

test("columnStatistics gives correlations, with the p of a t-test", () => {
  const found = evofeat.columnStatistics(
    [1, 2, 3, 4, 5].map((value) => [value, 7, -value]),
    [2, 1, 4, 3, 7],
    { numbers: true },
  );
  // scipy.stats.pearsonr
  expect(found.map(({ correlation }) => correlation)).toEqual([
    expect.closeTo(0.8241633836921342, 12),
    0,
    expect.closeTo(-0.8241633836921342, 12),
  ]);
  expect(found.map(({ p }) => p)).toEqual([
    expect.closeTo(0.08613863131395945, 12),
    1,
    expect.closeTo(0.08613863131395945, 12),
  ]);
  const normal = normals(1);
  expect(
    evofeat.columnStatistics(
      y.map((value) => [value + normal()]),
      y,
    )[0].correlation,
  ).toBeGreaterThan(0.5);
});
