import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { AssociativeClassifier, NaiveBayes } from "../../src/index.js";
import { naiveBayes } from "../../src/reference/counting-classifiers.js";
import { relativeError } from "../../src/verify/check.js";
import { blobs } from "../support/blobs.js";

const X = [[0], [0], [1], [1]];
const y = ["a", "a", "a", "b"];
const shareOfFirst = async (estimator, row) => (await estimator.fit(X, y)).predictProba([row]).get(0, 0);

test("categorical naive Bayes smooths its counts, and balances its priors on request", async () => {
  expect(await shareOfFirst(new NaiveBayes(), [1])).toBeCloseTo(0.3 / (0.3 + 1 / 6), 13);
  expect(await shareOfFirst(new NaiveBayes({ classWeight: "balanced" }), [1])).toBeCloseTo(0.4 / (0.4 + 2 / 3), 13);
});

test("Gaussian naive Bayes gives probabilities for a row far outside the training rows", async () => {
  const model = await new NaiveBayes({ likelihood: "gaussian" }).fit([[0], [1e-100], [3e-100], [4e-100]], [0, 0, 1, 1]);
  expect(model.predict([[1e-100], [3e-100]])).toEqual([0, 1]);
  expect(model.predictProba([[1e100]]).sum()).toBeCloseTo(1, 13);
});

test.each(["categorical", "gaussian"])("%s naive Bayes agrees with its reference across panels", async (likelihood) => {
  const { X: wide, y: labels, unseen } = blobs({ columns: 1100, gap: 0.02 });
  const model = await new NaiveBayes({ likelihood }).fit(wide, labels);
  const expected = naiveBayes(new Matrix(wide), labels, new Matrix(unseen.X), model.options);
  expect(relativeError(model.predictProba(unseen.X), expected)).toBeLessThan(1e-9);
});

test("the associative classifier scores by confidence, and falls back on the priors", async () => {
  expect(await shareOfFirst(new AssociativeClassifier(), [0])).toBe(1);
  expect(await shareOfFirst(new AssociativeClassifier(), [1])).toBe(0.5);
  expect(await shareOfFirst(new AssociativeClassifier({ classWeight: "balanced" }), [1])).toBeCloseTo(0.25, 13);
  expect(await shareOfFirst(new AssociativeClassifier({ minSupport: 2 ** 40 }), [0])).toBe(0.75);
});

test("rules of two items learn an exclusive or, which one item cannot", async () => {
  const corners = [0, 1, 2, 3].map((corner) => [corner & 1, corner >> 1]);
  const fit = (maxItems) => new AssociativeClassifier({ maxItems }).fit(corners, [0, 1, 1, 0]);
  expect((await fit(2)).predict(corners)).toEqual([0, 1, 1, 0]);
  expect((await fit(1)).predictProba(corners).to1DArray()).toEqual(Array(8).fill(0.5));
});

test("more rules than a prediction can count are refused when fitting", async () => {
  const data = blobs({ columns: 400 });
  await expect(new AssociativeClassifier({ maxItems: 4 }).fit(data.X, data.y)).rejects.toThrow(/Lower maxItems/);
});
