import { expect, test } from "vitest";
import { Random } from "../../src/data/random.js";
import { ForwardSelection } from "../../src/index.js";
import { blobs } from "../support/blobs.js";

const noise = (rows, columns, seed = 1) => blobs({ rows, columns, classes: 2, gap: 0, seed });
const fit = (options, X, y, run?) => new ForwardSelection(options).fit(X, y, run);

test("a column that says nothing alone is picked for the noise that it cancels", async () => {
  const { X, y } = noise(80, 200);
  for (const [at, row] of X.entries()) row[7] = row[150] + 0.05 * row[7] + 1.5 * y[at];
  const model = await fit({ count: 2 }, X, y);
  expect(model.selected).toEqual([7, 150]);
  expect(model.options.shrinkage).toBeLessThanOrEqual(0.1);
  expect((await fit({ count: 2, shrinkage: 1 }, X, y)).selected).not.toContain(150);
});

test("with two classes and no shrinkage, a score is the Mahalanobis distance between them", async () => {
  // Within each class the columns are uncorrelated, with variances of 4/3. The classes are 2 and 1 apart.
  const square = [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ];
  const X = [...square, ...square.map(([a, b]) => [a + 2, b + 1])];
  // From a least value this far down, square roots are as good as linear.
  for (const [at, row] of X.entries()) row.push(at % 4 === 0 || at % 4 === 3 ? -1e8 : -2e8);
  const { selected, scores } = await fit({ count: 2, shrinkage: 0 }, X, [0, 0, 0, 0, 1, 1, 1, 1]);
  expect(selected).toEqual([0, 1]);
  expect(scores).toEqual([expect.closeTo(Math.sqrt(3), 5), expect.closeTo(Math.sqrt(3.75), 5)]);
});

test("five markers are found among 300 columns of mixed units", async () => {
  const { X, y } = noise(120, 300);
  const markers = [3, 50, 121, 202, 299];
  const units = X[0].map((_, column) => 10 ** ((column % 7) - 3));
  const scaled = X.map((row, at) =>
    row.map((value, j) => (value + (markers.includes(j) ? 1.6 * y[at] : 0)) * units[j]),
  );
  expect((await fit({ count: 5 }, scaled, y)).selected.toSorted((a, b) => a - b)).toEqual(markers);
});

test("with many classes, each pick parts classes that are still together", async () => {
  // Column 10b + 10 holds bit b of the class, and so do the two columns after it.
  const random = new Random(1);
  const y = Array.from({ length: 256 }, (_, row) => row % 32);
  const bitOf = (label, j) => (j >= 10 && j % 10 < 3 ? (label >> Math.floor(j / 10 - 1)) & 1 : 0);
  const X = y.map((label) => Array.from({ length: 60 }, (_, j) => 4 * bitOf(label, j) + random.fraction()));
  const { selected } = await fit({ count: 5 }, X, y);
  expect(selected.map((column) => Math.floor(column / 10)).toSorted()).toEqual([1, 2, 3, 4, 5]);
});

test("a copy of a picked column comes last, and a constant column never", async () => {
  const { X, y } = noise(40, 4);
  const rows = X.map((row, at) => [5, row[0] + 3 * y[at], row[0] + 3 * y[at], row[1], row[2]]);
  const { selected } = await fit({ shrinkage: 0.9 }, rows, y);
  expect([selected.length, selected[0], selected[3]]).toEqual([4, 1, 2]);
  await expect(fit({ count: 5 }, rows, y)).rejects.toMatchObject({
    option: "count",
    message: expect.stringMatching(/4 columns besides 1/),
  });
});

test("more picks than rows, with no shrinkage, still score finite and rising", async () => {
  const { X, y } = noise(6, 30);
  const { selected, scores } = await fit({ count: 20, shrinkage: 0 }, X, y);
  expect(new Set(selected).size).toBe(20);
  expect(scores.every((score, at) => Number.isFinite(score) && score >= (scores[at - 1] ?? 0))).toBe(true);
});

test("the inner folds keep groups together, and without folds a warning says which shrinkage was used", async () => {
  const { X, y } = blobs({ classes: 2 });
  expect((await fit({}, X, y)).warnings).toEqual([]);
  const model = await fit({}, X, y, { groups: y });
  expect(model.warnings).toEqual([expect.stringMatching(/too few rows or groups.*0\.3/)]);
  expect((await fit(model.options, X, y)).selected).toEqual(model.selected);
});

test("too many classes, cells or picks are refused", async () => {
  const y = Array.from({ length: 4002 }, (_, row) => row >> 1);
  await expect(
    fit(
      {},
      y.map((label) => [label]),
      y,
    ),
  ).rejects.toMatchObject({ code: "LIMIT_EXCEEDED", message: expect.stringMatching(/2000/) });
  const wide = [0, 1, 2].map((value) => new Uint8Array(300_000).fill(value));
  await expect(fit({ count: 1000 }, wide, [0, 0, 1])).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
  expect(() => new ForwardSelection({ count: 1001 })).toThrow(/1 to 1000/);
});
