import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { readGenes } from "../../bench/slicing-inputs.js";
import { MRMR } from "../../src/index.js";
import { discretize } from "../../src/reference/discretize.js";
import { criterionScores } from "../../src/reference/selection.js";
import { blobs } from "../support/blobs.js";
import { sharedData, testWithData } from "../support/shared-data.js";

const CRITERIA = ["difference", "quotient", "jmi", "cmim"];
const TABLES = [
  { rows: 12, classes: 2, binning: { discretize: "deviation", bins: 3 } },
  { rows: 200, classes: 7, binning: { discretize: "deviation", bins: 3 } },
  { rows: 130, classes: 3, binning: { discretize: "frequency", bins: 10 } },
];

test.each(CRITERIA)("each pick by %s is the best that scoring every column finds", async (criterion) => {
  for (const { binning, ...shape } of TABLES) {
    const { X, y } = blobs({ ...shape, columns: 24, gap: 0.7 });
    const columns = discretize(new Matrix(X), binning, y);
    const { selected, scores } = await new MRMR({ criterion, ...binning }).fit(X, y);
    expect(new Set(selected).size).toBe(24);
    for (const [done, pick] of selected.entries()) {
      const before = selected.slice(0, done);
      const all = criterionScores(criterion, columns, y, before);
      const best = Math.max(...all.filter((_, column) => !before.includes(column)));
      expect([scores[done], all[pick]]).toEqual([expect.closeTo(best, 8), expect.closeTo(best, 8)]);
    }
  }
});

test.each(CRITERIA)("%s takes equal columns in their order", async (criterion) => {
  const { X, y } = blobs({ columns: 5 });
  const thrice = X.map((row) => [...row, ...row, ...row]);
  const { selected } = await new MRMR({ criterion }).fit(thrice, y);
  for (let column = 0; column < 5; column++) {
    expect(selected.filter((pick) => pick % 5 === column)).toEqual([column, column + 5, column + 10]);
  }
});

test("jmi finds the column that says nothing until the first pick is known", async () => {
  // In half of the rows the class is the exclusive or of the outer columns. The middle one is noise.
  const X = Array.from({ length: 16 }, (_, row) => [row & 1, (row >> 2) & 1, (row >> 1) & 1]);
  const y = X.map(([a, , b], row) => (row < 8 ? a ^ b : 2 + a));
  expect((await new MRMR({ criterion: "jmi", count: 2 }).fit(X, y)).selected).toEqual([0, 2]);
  expect((await new MRMR({ count: 2 }).fit(X, y)).selected).toEqual([0, 1]);
});

// From praznik 11's JMI and CMIM, numbered from 0, with the last score in bits.
for (const [name, criterion, picks, last] of [
  ["colon", "jmi", [764, 801, 345, 1422, 1472, 266, 1411, 896, 779, 244], 4.0551],
  ["colon", "cmim", [764, 1581, 1891, 1380, 512, 896, 1057, 1422, 466, 1971], 0.1055],
  ["lung", "jmi", [22, 163, 243, 18, 29, 132, 125, 242, 166, 150], 12.0037],
  ["lung", "cmim", [22, 243, 18, 125, 163, 132, 269, 210, 130, 181], 0.5327],
]) {
  testWithData(`${criterion} picks praznik's columns of ${name}`, async () => {
    const { X, y } = readGenes(sharedData, name);
    const { selected, scores } = await new MRMR({ count: 10, criterion }).fit(X, y);
    expect([selected, scores[9]]).toEqual([picks, expect.closeTo(last, 3)]);
  });
}
