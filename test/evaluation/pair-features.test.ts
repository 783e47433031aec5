import { expect, test } from "vitest";
import { crossValidate, NearestMean, pairFeatures } from "../../src/index.js";
import { blobs } from "../support/blobs.js";

// The columns' deviations are 1, 10 and 0.
const gallery = [
  [0, 0, 5],
  [2, 20, 5],
];

test("a pair is the absolute differences of its rows, in the gallery's deviations", () => {
  const pairs = pairFeatures([[3, 5, 9]], gallery, { queryLabels: ["b"], galleryLabels: ["a", "b"] });
  expect(pairs.X.to1DArray()).toEqual([3, 0.5, 0, 1, 1.5, 0]);
  expect(pairs).toMatchObject({ y: [false, true], groups: [0, 0], items: [0, 1] });
  const raw = pairFeatures([[3, 5, 9]], gallery, { standardize: false });
  expect([raw.X.getRow(0), raw.y]).toEqual([[3, 5, 4], null]);
});

test("a gallery that queries itself pairs no row with itself", () => {
  expect(pairFeatures(gallery, gallery)).toMatchObject({ groups: [0, 1], items: [1, 0] });
});

test("sampled pairs, split by query, teach a classifier to rank", async () => {
  const { X, y } = blobs();
  const pairs = pairFeatures(X, X, { queryLabels: y, galleryLabels: y, perQuery: 10 });
  expect(new Set(pairs.groups.map((query, at) => `${query} ${pairs.items[at]}`)).size).toBe(600);
  expect(new Set(pairs.items).size).toBeGreaterThan(50);
  const options = { groups: pairs.groups, metric: "averagePrecision" };
  const { mean, folds } = await crossValidate(new NearestMean(), pairs.X, pairs.y, options);
  expect(mean).toBeGreaterThan(0.9);
  expect(folds.map(({ test }) => new Set(test.map((at) => pairs.groups[at])).size * 10 - test.length)).toEqual([
    0, 0, 0, 0, 0,
  ]);
});

test("inputs that do not match, or too many pairs, are refused", () => {
  expect(() => pairFeatures([[1]], gallery)).toThrow("have 1 column, but the gallery has 3");
  expect(() => pairFeatures(gallery, gallery, { queryLabels: [1, 2] })).toThrow("galleryLabels is undefined");
  expect(() => pairFeatures(gallery, gallery, { queryLabels: [1, 2], galleryLabels: ["1", "2"] })).toThrow("in type");
  const many = Array.from({ length: 5000 }, (_, row) => [row]);
  expect(() => pairFeatures(many, many)).toThrow("set perQuery");
});
