// The expected figures are those of scikit-learn 1.9.0 and SciPy 1.18.1.
import { describe, expect, test } from "vitest";
import { classificationReport } from "../../src/evaluation/classification-report.js";
import { pairedTTest } from "../../src/evaluation/significance.js";
import {
  accuracy,
  averagePrecision,
  balancedAccuracy,
  confusionMatrix,
  precisionRecallCurve,
  rocAuc,
  rocCurve,
} from "../../src/index.js";

const truth = [..."aabbbcca"];

describe("metrics of labels", () => {
  const predictions = [..."abbbdcaa"];

  test("agree with scikit-learn when a prediction is of no true class", () => {
    expect(accuracy(truth, predictions)).toBe(0.625);
    expect(balancedAccuracy(truth, predictions)).toBeCloseTo(0.611111111111111, 14);
    const { classes, counts } = confusionMatrix(truth, predictions);
    expect(classes).toEqual([..."abcd"]);
    expect(counts.to1DArray()).toEqual([2, 1, 0, 0, 0, 2, 0, 1, 1, 0, 1, 0, 0, 0, 0, 0]);
  });

  test("give each class's rates as scikit-learn does", () => {
    expect(classificationReport(truth, predictions)).toEqual([
      { label: "a", support: 3, sensitivity: 2 / 3, specificity: 4 / 5, precision: 2 / 3, f1: 2 / 3 },
      { label: "b", support: 3, sensitivity: 2 / 3, specificity: 4 / 5, precision: 2 / 3, f1: 2 / 3 },
      { label: "c", support: 2, sensitivity: 1 / 2, specificity: 1, precision: 1, f1: 2 / 3 },
      { label: "d", support: 0, sensitivity: 0, specificity: 7 / 8, precision: 0, f1: 0 },
    ]);
  });

  test("count a rejected row as wrong, and in a column of its own", () => {
    expect(accuracy(Uint8Array.of(1, 2), [1, null])).toBe(0.5);
    const { classes, counts } = confusionMatrix([1, 2, 2], [1, null, 2]);
    expect(classes).toEqual([1, 2, null]);
    expect(counts.to1DArray()).toEqual([1, 0, 0, 0, 1, 1, 0, 0, 0]);
    expect(classificationReport([1, 2, 2], [1, null, 2])[1]).toMatchObject({ sensitivity: 0.5, precision: 1 });
  });

  test.each([accuracy, balancedAccuracy, confusionMatrix, classificationReport])(
    "%o refuses lists that do not match",
    (metric) => {
      expect(() => metric([1, 2], [1])).toThrow("predictions has 1 row, but truth has 2");
      expect(() => metric([1, 2], ["1", "2"])).toThrow('"1" at row 0, but truth holds numbers');
      expect(() => metric([], [])).toThrow("truth is empty");
    },
  );
});

describe("metrics of rankings", () => {
  const relevant = [0, 1, 1, 0, 1, 0, 0, 1, 0, 0];
  const scores = [0.1, 0.8, 0.4, 0.4, 0.9, 0.8, 0.2, 0.4, 0.05, 0.6];
  const probabilities = [
    [0.6, 0.3, 0.1],
    [0.3, 0.4, 0.3],
    [0.2, 0.5, 0.3],
    [0.3, 0.4, 0.3],
    [0.5, 0.2, 0.3],
    [0.1, 0.2, 0.7],
    [0.4, 0.3, 0.3],
    [0.4, 0.4, 0.2],
  ];

  test("give scikit-learn's curves and areas on tied scores", () => {
    expect(precisionRecallCurve(relevant, scores)).toEqual({
      precision: [0.4, 4 / 9, 0.5, 4 / 7, 0.5, 2 / 3, 1, 1],
      recall: [1, 1, 1, 1, 0.5, 0.5, 0.25, 0],
      thresholds: [0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.9],
    });
    expect(rocCurve(relevant, scores)).toEqual({
      falsePositiveRate: [0, 0, 1 / 6, 2 / 6, 0.5, 4 / 6, 5 / 6, 1],
      truePositiveRate: [0, 0.25, 0.5, 0.5, 1, 1, 1, 1],
      thresholds: [Infinity, 0.9, 0.8, 0.6, 0.4, 0.2, 0.1, 0.05],
    });
    expect(averagePrecision(relevant, scores)).toBeCloseTo(0.7023809523809523, 14);
    expect(rocAuc(relevant, scores)).toBeCloseTo(0.7708333333333333, 14);
  });

  test("average over three classes as scikit-learn does", () => {
    expect(averagePrecision(truth, probabilities)).toBeCloseTo(0.6527777777777778, 14);
    expect(rocAuc(truth, probabilities)).toBeCloseTo(0.7333333333333334, 14);
  });

  test("take the second of two columns, or the class that is named", () => {
    const both = scores.map((score) => [1 - score, score]);
    const names = relevant.map((flag) => (flag ? "hit" : "miss"));
    const expected = averagePrecision(relevant, scores);
    expect(averagePrecision(relevant, both)).toBe(expected);
    expect(averagePrecision(relevant.map(Boolean), scores)).toBe(expected);
    expect(averagePrecision(names, scores, { positive: "hit" })).toBe(expected);
    expect(averagePrecision(names, both, { classes: ["miss", "hit"] })).toBe(expected);
  });

  test("refuse what has no value or is ambiguous", () => {
    expect(() => rocAuc(["a", "b"], [0, 1])).toThrow("option positive");
    expect(() => rocCurve(truth, probabilities)).toThrow("option positive");
    expect(() => rocAuc([1, 1], [0, 1])).toThrow("only the positive class");
    expect(() => averagePrecision([0, 0], [0, 1])).toThrow("no row of the positive class");
    expect(() => averagePrecision([0, 1], [0, NaN])).toThrow("NaN at row 1");
    expect(() => averagePrecision(["a", "b"], probabilities.slice(0, 2))).toThrow("3 columns for 2 classes");
  });
});

describe("the paired t-test", () => {
  const a = [0.9, 0.85, 0.95, 0.8, 0.9, 0.88, 0.93, 0.86, 0.91, 0.84];
  const b = [0.85, 0.86, 0.9, 0.72, 0.88, 0.88, 0.85, 0.87, 0.83, 0.8];

  test.each([
    [2, 0.6256659163780025, 0.6826574975798749],
    [3, 0.27239312489100126, 0.37445675782877574],
    [4, 0.10976472976218127, 0.20958247864762714],
    [5, 0.06790936180227093, 0.1730446867317911],
    [10, 0.009283135150458881, 0.11190952960659382],
  ])("agrees with SciPy on %i pairs, plain and corrected", (count, plain, corrected) => {
    expect(pairedTTest(a.slice(0, count), b.slice(0, count), 0)).toBeCloseTo(plain, 13);
    expect(pairedTTest(b.slice(0, count), a.slice(0, count), 0.25)).toBeCloseTo(corrected, 13);
  });

  test("gives 1 for equal scores, and the sign test's p for a constant gap, rounded or not", () => {
    expect(pairedTTest(a, a, 0)).toBe(1);
    expect(pairedTTest([0.1 + 0.2, 0.1 + 0.2], [0.3, 0.3], 0)).toBe(1);
    expect(pairedTTest([0.4, 0.5], [0.5, 0.6], 1)).toBe(0.5);
    expect(pairedTTest([0.1, 0.7, 0.8], [0.2, 0.8, 0.9], 0)).toBe(0.25);
  });
});
