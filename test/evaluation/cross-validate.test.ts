import { describe, expect, test } from "vitest";
import { pairedTTest } from "../../src/evaluation/significance.js";
import { accuracy, compare, crossValidate, perClassSplits, rocAuc, stratifiedFolds } from "../../src/index.js";
import { blobs } from "../support/blobs.js";
import { nearestRow } from "../support/nearest-row.js";

const { X, y } = blobs({ columns: 4 });
const alwaysZero = { fit: async () => ({ predict: ({ rows }) => Array(rows).fill(0) }) };

describe("crossValidate", () => {
  test("predicts each row, in the data's order, by the model that did not see it", async () => {
    const calls = [];
    const result = await crossValidate(nearestRow(calls), X, y, { keepModels: true });
    expect(result.truth).toEqual(y);
    expect(result.models).toHaveLength(5);
    for (const [at, { train, test, truth, predictions }] of result.folds.entries()) {
      expect(calls[at].X.to2DArray()).toEqual(train.map((row) => X[row]));
      expect(test.map((row) => result.predictions[row])).toEqual(predictions);
      expect(result.scores[at]).toBe(accuracy(truth, predictions));
    }
    expect(result.predictions.every((label, row) => result.probabilities.get(row, label) === 1)).toBe(true);
    expect(result.mean).toBeCloseTo(accuracy(y, result.predictions), 12);
    expect(result.mean).toBeLessThan(1);
    const squares = result.scores.reduce((total, score) => total + (score - result.mean) ** 2, 0);
    expect(result.deviation).toBeCloseTo(Math.sqrt(squares / 4), 12);
  });

  test("lists a row as often as it was tested", async () => {
    const splits = perClassSplits(y, { train: 5, repeats: 3 });
    const { rows, truth, probabilities } = await crossValidate(nearestRow(), X, y, { splits });
    expect(rows).toEqual(splits.flatMap(({ test }) => test).sort((a, b) => a - b));
    expect(truth).toEqual(rows.map((row) => y[row]));
    expect(probabilities.rows).toBe(135);
  });

  test("hands each fit its own rows' groups, and the column names", async () => {
    const calls = [];
    const [groups, featureNames] = [y.map((_, row) => `p${row % 12}`), [..."abcd"]];
    const { folds } = await crossValidate(nearestRow(calls), X, y, { groups, featureNames });
    expect(calls.map(({ run }) => run.groups)).toEqual(folds.map(({ train }) => train.map((row) => groups[row])));
    expect(calls[0].run.featureNames).toEqual(featureNames);
  });

  test("gives probability 0, and a warning, for a class that a fold never trained on", async () => {
    const result = await crossValidate(nearestRow(), X, y.with(7, -1));
    expect(result.classes).toEqual([-1, 0, 1, 2]);
    expect(result.probabilities.getRow(7)).toEqual(result.classes.map((c) => Number(c === result.predictions[7])));
    expect(result.probabilities.get(7, 0)).toBe(0);
    expect(result.warnings).toEqual([
      expect.stringMatching(/class -1 .*mistyped/),
      expect.stringContaining("Class -1 is tested by a split that has no training"),
    ]);
  });

  test("uses fewer default folds where five would not each hold two classes", async () => {
    const labels = y.map((_, row) => row < 3);
    expect((await crossValidate(nearestRow(), X, labels, { metric: "rocAuc" })).scores).toHaveLength(3);
  });

  test("scores by a named metric or the caller's own", async () => {
    const named = await crossValidate(nearestRow(), X, y, { metric: "rocAuc" });
    const metric = (truth, _, { probabilities, classes }) => rocAuc(truth, probabilities, { classes });
    expect((await crossValidate(nearestRow(), X, y, { metric })).scores).toEqual(named.scores);
    expect(named.scores).not.toEqual((await crossValidate(nearestRow(), X, y)).scores);
  });

  test("reports folds, and stops on abort", async () => {
    const [calls, seen, controller] = [[], [], new AbortController()];
    const onProgress = ({ stage, done, total }) => {
      seen.push(`${stage} ${done}/${total}`);
      if (done === 2) controller.abort();
    };
    const run = crossValidate(nearestRow(calls), X, y, { onProgress, signal: controller.signal });
    await expect(run).rejects.toMatchObject({ code: "ABORTED" });
    expect(seen).toEqual(["folds 0/5", "folds 1/5", "folds 2/5"]);
    expect(calls).toHaveLength(2);
  });

  test.each([
    [{ splits: [{ train: [0, 1, 2], test: [2] }] }, "both trains on row 2 and tests it"],
    [{ splits: [{ train: [0, 1], test: [60] }] }, "row indices from 0 to 59"],
    [{ splits: [{ train: [0, 1], test: [] }] }, "no test rows"],
    [{ splits: [{ train: [0, 3], test: [1] }] }, "trains on one class only"],
    [{ splits: [{ train: [0, 1], test: [3] }], metric: "rocAuc" }, "tests one class only"],
    [{ splits: stratifiedFolds(y), groups: y.map((_, row) => row % 10) }, "another row of its group"],
    [{ metric: "averagePrecision" }, "no predictProba"],
    [{ metric: () => NaN }, "The metric gave NaN"],
    [{ folds: 3 }, 'no option "folds"'],
  ])("refuses bad options, case %#", async (options, message) => {
    await expect(crossValidate(alwaysZero, X, y, options)).rejects.toThrow(message);
  });
});

describe("compare", () => {
  const methods = { zero: alwaysZero, nearest: nearestRow(), again: nearestRow() };

  test("tests each method against the best, on the same splits", async () => {
    const { best, methods: results } = await compare(methods, X, y);
    const [zero, nearest] = results;
    expect(best).toBe("nearest");
    expect(zero.mean).toBeCloseTo(1 / 3, 12);
    expect(results.map(({ name, pValue }) => [name, pValue])).toEqual([
      ["zero", pairedTTest(zero.scores, nearest.scores, 1 / 4)],
      ["nearest", null],
      ["again", 1],
    ]);
    const plain = await compare(methods, X, y, { test: "plain" });
    expect(plain.methods[0].pValue).toBe(pairedTTest(zero.scores, nearest.scores, 0));
  });

  test("gives no p-value from one split", async () => {
    const result = await compare(methods, X, y, { splits: stratifiedFolds(y).slice(0, 1) });
    expect(result.methods[0]).toMatchObject({ pValue: null, deviation: 0 });
  });

  test("names the method that failed", async () => {
    await expect(compare({ odd: { fit: async () => ({}) } }, X, y)).rejects.toThrow(
      "odd: The estimator's model has no",
    );
    await expect(compare({ odd: 3 }, X, y)).rejects.toThrow('The method "odd" is 3');
    await expect(compare(alwaysZero, X, y)).rejects.toThrow("no named estimators");
  });
});
