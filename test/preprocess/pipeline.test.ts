import { describe, expect, test } from "vitest";
import { crossValidate, Impute, loadModel, NearestMean, Pipeline, Standardize } from "../../src/index.js";
import { blobs, score } from "../support/blobs.js";
import { nearestRow } from "../support/nearest-row.js";

const { X, y, unseen } = blobs();
const holed = X.map((row, i) => row.map((value, j) => ((i + j) % 7 === 0 ? null : value)));

describe("Standardize", () => {
  test("gives mean 0 and deviation 1 past a large offset, and 0 for a constant column", async () => {
    const model = await new Standardize().fit([
      [1e9 - 2, 7, 0],
      [1e9 + 2, 7, 1],
    ]);
    expect(model.transform([[1e9 + 3, 8, 0]]).getRow(0)).toEqual([1.5, 0, -1]);
  });

  test("agrees with ml-matrix on a table of several bands", async () => {
    const { X: long } = blobs({ rows: 700, columns: 801 });
    const found = (await new Standardize().fit(long)).transform(long);
    expect(Math.max(...found.mean("column").map(Math.abs))).toBeLessThan(1e-12);
    for (const variance of found.variance("column", { unbiased: false })) expect(variance).toBeCloseTo(1, 12);
  });
});

describe("Impute", () => {
  const table = [1, NaN, 9, 4, null, 2, 9, 1, undefined, 9, 0, 5].map((value) => [value, NaN]);

  test.each([
    ["mean", 40 / 9],
    ["median", 4],
    ["most-frequent", 9],
  ])("fills with the %s, and a column with no value with 0", async (strategy, fill) => {
    const model = await new Impute({ strategy }).fit(table);
    const filled = loadModel(JSON.stringify(model)).transform([Array(2), [3, 8]]);
    expect(filled.to1DArray()).toEqual([expect.closeTo(fill, 14), 0, 3, 8]);
    expect(model.warnings).toEqual([expect.stringContaining("The first is column 1")]);
  });

  test("does not take text or Infinity for missing", async () => {
    await expect(new Impute().fit([[1], ["NA"]])).rejects.toThrow("row 1, column 0");
    await expect(new Impute().fit([[1], [Infinity]])).rejects.toThrow("row 1, column 0");
  });
});

describe("Pipeline", () => {
  const steps = [new Impute(), new Standardize(), new NearestMean()];

  test("gives what its steps give one after another, also after saving", async () => {
    const filled = (await steps[0].fit(holed)).transform(holed);
    const scaled = (await steps[1].fit(filled)).transform(filled);
    const expected = (await steps[2].fit(scaled, y)).predictProba(scaled);
    const model = await new Pipeline(steps).fit(holed, y);
    expect(model.predictProba(holed)).toEqual(expected);
    expect(loadModel(JSON.stringify(model)).predictProba(holed)).toEqual(expected);
    expect(model.options.steps.map(({ method }) => method)).toEqual(["impute", "standardize", "nearest-mean"]);
  });

  test("has the methods of its last step, and no others", async () => {
    const transformer = await new Pipeline(steps.slice(0, 2)).fit(holed);
    expect([transformer.predict, transformer.classes, transformer.transform(holed).columns]).toEqual([
      undefined,
      undefined,
      40,
    ]);
    const classifier = await new Pipeline(steps).fit(X, y);
    expect(classifier.transform).toBeUndefined();
    expect(classifier.predict([X[0]], { maxDistance: 0 })).toEqual([null]);
    const fewer = classifier.withoutClasses([2]);
    expect(fewer.classes).toEqual([0, 1]);
    expect(score(fewer.withClasses([X[2], X[5], X[8]], [2, 2, 2]), unseen)).toBeGreaterThan(0.95);
  });

  test("hands on column names through steps that keep or select columns, and no further", async () => {
    const selecting = { fit: async () => ({ selected: [5, 2], transform: (rows) => rows.subMatrixColumn([5, 2]) }) };
    const mixing = { fit: async () => ({ transform: (rows) => rows }) };
    const featureNames = X[0].map((_, column) => `gene ${column}`);
    const pipeline = new Pipeline([new Pipeline([steps[0], selecting]), steps[1], mixing, steps[2]]);
    const model = await pipeline.fit(X, y, { featureNames });
    expect(model.steps[1].featureNames).toEqual(["gene 5", "gene 2"]);
    expect(model.steps[3].featureNames).toBeNull();
  });

  test("takes a user's estimator, hands it the groups, and says why it cannot be saved", async () => {
    const [calls, groups] = [[], y.map((_, row) => row % 10)];
    const model = await new Pipeline([new Standardize(), nearestRow(calls)]).fit(X, y, { groups });
    expect(model.predict(X)).toEqual(y);
    expect(calls[0].run.groups).toEqual(groups);
    expect(() => JSON.stringify(model)).toThrow("step 2 of the pipeline comes from an estimator that is not");
  });

  test("imputes inside each fold, and without Impute the error names the caller's row", async () => {
    const { mean, models, folds } = await crossValidate(new Pipeline(steps), holed, y, { keepModels: true });
    expect(mean).toBeGreaterThan(0.95);
    const own = await new Impute().fit(folds[0].train.map((row) => holed[row]));
    expect(models[0].steps[0].transform(holed)).toEqual(own.transform(holed));
    const oneHole = X.with(41, X[41].with(3, NaN));
    await expect(crossValidate(new Pipeline(steps.slice(1)), oneHole, y)).rejects.toThrow("row 41, column 3");
  });

  test("refuses steps that are not estimators, or that do not transform", async () => {
    for (const bad of [undefined, [], [Standardize], new Standardize()]) {
      expect(() => new Pipeline(bad)).toThrow("Use an array of estimators");
    }
    await expect(new Pipeline(steps.toReversed()).fit(X, y)).rejects.toThrow(
      "Step 1 of the pipeline gave no model with",
    );
  });
});
