import { describe, expect, test } from "vitest";
import {
  AssociativeClassifier,
  ForwardSelection,
  MRMR,
  mutualInformation,
  mutualInformationMatrix,
  NaiveBayes,
  SliceAggregate,
} from "../../src/index.js";
import { blobs, score } from "../support/blobs.js";

/** Noise, but for column 3: its class's level, give or take one, and then the wild cells by row. */
function table(sizes, levels, wild = {}, shape = (level, noise) => level + noise) {
  const y = sizes.flatMap((size, label) => Array(size).fill(label));
  const { X } = blobs({ rows: y.length, columns: 6, gap: 0 });
  for (const [at, row] of X.entries()) row[3] = wild[at] ?? shape(levels[y[at]], row[3]);
  const bits = -sizes.reduce((total, size) => total + (size / y.length) * Math.log2(size / y.length), 0);
  return { X, y, bits };
}

const MARKERS = {
  "one huge cell": table([20, 20], [10, 100], { 39: 5000 }),
  "one cell of 1e100": table([20, 20], [10, 100], { 39: 1e100 }),
  "one fairly large cell": table([20, 20], [10, 100], { 39: 800 }),
  "a code for a missing value": table([20, 20], [10, 20], { 0: -999, 5: -999, 6: -999 }),
  "wild cells on both sides": table([20, 20], [10, 100], { 0: -5000, 1: -4000, 38: 3000, 39: 5000 }),
  "wild cells of many sizes": table([30, 30], [10, 100], { 56: 1e3, 57: 1e5, 58: 1e7, 59: 1e9 }),
  "five rows a class": table([5, 5], [10, 100], { 9: 5000 }),
  "unequal classes": table([45, 15], [10, 100], { 59: 9000 }),
  "three classes": table([20, 20, 20], [10, 50, 90], { 58: 4000, 59: 5000 }),
  "a small class": table([95, 5], [10, 100]),
  "a small class and a wild cell": table([95, 5], [10, 100], { 99: 1e5 }),
  "counts that are mostly zero": table(
    [30, 10],
    [0, 20],
    { 39: 9000 },
    (level, noise) => level && Math.round(level + noise),
  ),
};

describe.each(Object.entries(MARKERS))("a perfect marker with %s", (_, { X, y, bits }) => {
  test.each(["deviation", "width"])("tells all of the class under %s", (discretize) => {
    expect(mutualInformation(X, y, { discretize })[3]).toBeCloseTo(bits, 10);
  });

  test("is the first pick", async () => {
    for (const selector of [new MRMR({ count: 1 }), new ForwardSelection({ count: 1 })]) {
      expect((await selector.fit(X, y)).selected).toEqual([3]);
    }
  });
});

test("a log-normal marker tells most of the class", () => {
  const { X, y } = table([50, 50], [0, 7], {}, (level, noise) => Math.exp(level + 1.5 * noise));
  expect(mutualInformation(X, y)[3]).toBeGreaterThan(0.8);
});

test("without labels too, a wild cell does not hide that two columns agree", () => {
  const { X, y } = MARKERS["one huge cell"];
  expect(mutualInformationMatrix(X.map((row, at) => [row[3], y[at]])).get(0, 1)).toBeCloseTo(1, 10);
});

test.each([new NaiveBayes(), new AssociativeClassifier({ maxItems: 1, minConfidence: 0.9 }), new SliceAggregate()])(
  "$method reads the marker",
  async (estimator) => {
    const { X, y } = MARKERS["one huge cell"];
    const unseen = table([100, 100], [10, 100]);
    unseen.X = unseen.X.map((row, at) => unseen.X.at(-1 - at).with(3, row[3]));
    expect(score(await estimator.fit(X, y), unseen)).toBeGreaterThan(0.95);
  },
);
