import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { readGenes } from "../../bench/slicing-inputs.js";
import { finish } from "../../src/data/steps.js";
import { toView } from "../../src/data/to-view.js";
import { loadModel, MRMR, mutualInformation, mutualInformationMatrix } from "../../src/index.js";
import { withInformation } from "../../src/kernels/information/information.js";
import { discretize } from "../../src/reference/discretize.js";
import * as plain from "../../src/reference/information.js";
import { discretize as bin } from "../../src/steps/discretize/discretize.js";
import { blobs } from "../support/blobs.js";
import { sharedData, testWithData } from "../support/shared-data.js";

const entropy = (column, options?) =>
  mutualInformationMatrix(
    column.map((value) => [value]),
    options,
  ).get(0, 0);

test("a column that is the class has its entropy, and a constant or independent one exactly 0", () => {
  const y = [0, 0, 0, 1, 1, 1, 2, 2, 2];
  const X = y.map((label, row) => [10 * label, 7, row % 3]);
  const [own, ...others] = mutualInformation(X, y);
  expect(own).toBeCloseTo(Math.log2(3), 13);
  expect(others).toEqual([0, 0]);
  const matrix = mutualInformationMatrix(X);
  expect([matrix.size, matrix.get(0, 2), matrix.get(1, 0), matrix.get(1, 1)]).toEqual([3, 0, 0, 0]);
});

test("each way of discretising cuts where it says", () => {
  expect(entropy([0, 0, 1, 1000])).toBeCloseTo(1.5, 13);
  expect(entropy([-9, -1, 1, 9])).toBeCloseTo(1.5, 13);
  expect(entropy([1, 2, 3, 4, 5, 6, 7, 1000], { bins: 4 })).toBeCloseTo(2, 13);
  expect(entropy([0, 1, 4, 8], { discretize: "width", bins: 4 })).toBeCloseTo(1.5, 13);
  expect(entropy([1, 1, 1 + Number.EPSILON, 1 + Number.EPSILON])).toBeCloseTo(1, 13);
});

test("equal-frequency bins keep a rare value apart from a common one, above it or below", () => {
  const column = [1, 2, 9, 9, 9, 9, 9, 9];
  const expected = 2 - 0.75 * Math.log2(3);
  expect(entropy(column, { bins: 2 })).toBeCloseTo(expected, 13);
  expect(
    entropy(
      column.map((value) => -value),
      { bins: 2 },
    ),
  ).toBeCloseTo(expected, 13);
});

test.each([
  { rows: 150, columns: 2101, discretize: "deviation", bins: 3 },
  { rows: 72, columns: 2101, discretize: "deviation", bins: 3 },
  { rows: 9001, columns: 11, discretize: "frequency", bins: 4 },
  { rows: 9001, columns: 11, discretize: "width", bins: 32 },
])("$rows × $columns, which spans several panels, agrees with the reference", ({ rows, columns, ...options }) => {
  const { X, y } = blobs({ rows, columns });
  const states = discretize(new Matrix(X), options);
  const [relevance, matrix] = [mutualInformation(X, y, options), mutualInformationMatrix(X, options)];
  const errors = states.flatMap((column, j) => [
    relevance[j] - plain.mutualInformation(column, y),
    matrix.get(j, (7 * j) % columns) - plain.mutualInformation(column, states[(7 * j) % columns]),
  ]);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-9);
});

test.each([65_535, 65_538])("a count of nearly all of %i rows does not wrap", (rows) => {
  const X = Array.from({ length: rows }, (_, row) => new Int8Array(100).fill(row === 0 ? -1 : 0));
  const expected = Math.log2(rows) - (1 - 1 / rows) * Math.log2(rows - 1);
  expect(mutualInformationMatrix(X).get(99, 3)).toBeCloseTo(expected, 12);
});

test("bad bins, an index outside the matrix and too many columns are refused", () => {
  const { X, y } = blobs();
  expect(() => mutualInformation(X, y, { bins: 33 })).toThrow(/bins.*2 to 32/);
  expect(() => mutualInformation(X, y, { discretize: "deviation", bins: 4 })).toThrow(/bins.*"frequency"/);
  expect(() => mutualInformationMatrix(X).get(0, 40)).toThrow(/0 to 39/);
  expect(() => mutualInformationMatrix([new Uint8Array(30_001)])).toThrow(/at most 30000/);
});

testWithData("MRMR gives the published order and scores by the quotient", async () => {
  const { X, y } = readGenes(sharedData, "colon");
  const { selected, scores } = await new MRMR({ count: 10, criterion: "quotient" }).fit(X, y);
  expect(selected).toEqual([764, 1122, 1771, 285, 466, 376, 512, 1324, 1971, 1411]);
  expect(scores.slice(0, 3).map((score) => score.toFixed(3))).toEqual(["0.375", "24.913", "3.984"]);
});

for (const [name, published] of Object.entries({
  colon: [512, 764, 1324, 1380, 1411, 1422, 1581, 1670, 1671, 1971],
  leukemia: [1084, 1719, 1774, 1822, 2061, 2294, 3192, 4387, 4787, 6795],
  lung: [18, 22, 29, 125, 132, 150, 166, 242, 243, 269],
})) {
  testWithData(`MRMR gives the published columns of ${name} by the difference`, async () => {
    const { X, y } = readGenes(sharedData, name);
    const { selected } = await new MRMR({ count: 10 }).fit(X, y);
    expect(selected.toSorted((a, b) => a - b)).toEqual(published);
  });
}

test("MRMR passes over a copy and a constant, breaks ties by index, and keeps names and values", async () => {
  const X = [
    [5, 0, 9, 0],
    [5, 0, 9, 1],
    [5, 1, 3, 0],
    [5, 1, 3, 1],
  ];
  const model = await new MRMR().fit(X, ["a", "b", "c", "d"], { featureNames: ["flat", "high", "copy", "low"] });
  expect(model.selected).toEqual([1, 3, 2]);
  expect(model.scores).toEqual([1, 1, 0.5]);
  expect(loadModel(JSON.stringify(model)).selectedNames).toEqual(["high", "low", "copy"]);
  expect(model.transform([[1, 2, 3, 4]]).to2DArray()).toEqual([[2, 4, 3]]);
  await expect(new MRMR({ count: 4 }).fit(X, [0, 0, 1, 1])).rejects.toThrow(
    /count of MRMR is 4.*3 columns besides 1 constant/,
  );
});

test.each([65, 128, 129])("a pair of %i rows has the same information in a wide table as on its own", (rows) => {
  const { X } = blobs({ rows, columns: 2200 });
  const wide = mutualInformationMatrix(X);
  for (const other of [0, 777, 2198, 2199]) {
    const alone = mutualInformationMatrix(X.map((row) => [row[2199], row[other]]));
    expect(Math.abs(wide.get(2199, other) - alone.get(0, 1))).toBeLessThan(1e-9);
  }
});

test.each([40, 128, 300])(
  "a band of %i rows, counted in several tiles, has the bits of its rows one by one",
  (rows) => {
    const columns = 3301;
    const view = toView(blobs({ rows, columns }).X);
    const { planes } = finish(bin(view, null, { discretize: "deviation", bins: 3 }));
    const banded = new Map();
    finish(
      withInformation(planes, function* (information) {
        yield* information.rows(1520, 1560, (column, row) => banded.set(column, Array.from(row)), true);
        for (const [column, row] of banded) expect(row).toEqual(Array.from(information.row(column, 0, columns)));
      }),
    );
    expect(banded.size).toBe(40);
  },
);
