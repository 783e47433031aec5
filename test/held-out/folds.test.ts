import fc from "fast-check";
import { expect, test } from "vitest";
import { zeros } from "../../src/data/dense.js";
import { encodeLabels } from "../../src/data/labels.js";
import { View } from "../../src/data/view.js";
import { innerFolds } from "../../src/held-out/folds.js";

const tableOf = (y, groups?) => ({
  view: View.of(zeros(y.length, 1)),
  target: encodeLabels(y),
  groupOf: groups ? encodeLabels(groups).classOf : null,
});
const labelsOfSizes = (sizes) => sizes.flatMap((size, label) => Array(size).fill(label));
const heldOut = ({ folds }) => folds.flatMap(({ test }) => [...test]);

test("every fold trains on every class, has each row on one side, and keeps groups whole", () => {
  const rows = fc.array(fc.tuple(fc.nat(5), fc.nat(12)), { minLength: 2, maxLength: 60 });
  const property = fc.property(rows, fc.boolean(), fc.nat(), (cells, isGrouped, seed) => {
    const table = tableOf(
      cells.map(([label]) => label),
      isGrouped && cells.map(([, group]) => group),
    );
    const unitOf = (row) => table.groupOf?.[row] ?? row;
    for (const { rows, counts, test } of innerFolds(table, { seed })?.folds ?? []) {
      expect(counts).not.toContain(0);
      expect([...rows, ...test].sort((a, b) => a - b)).toEqual([...cells.keys()]);
      for (const row of test) expect(Array.from(rows, unitOf)).not.toContain(unitOf(row));
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
});

test("every row is held out once, but for a class's only row", () => {
  expect(heldOut(innerFolds(tableOf(labelsOfSizes([1, 2, 7])), { seed: 0 })).sort()).toEqual([
    1, 2, 3, 4, 5, 6, 7, 8, 9,
  ]);
  expect(innerFolds(tableOf([0, 1, 2]), { seed: 0 })).toBe(null);
});

test("few rows are split again, and many only until each class has given its part", () => {
  expect(heldOut(innerFolds(tableOf(labelsOfSizes([20, 20])), { seed: 0, leastAnswers: 70 }))).toHaveLength(80);
  expect(innerFolds(tableOf(labelsOfSizes([100, 100])), { seed: 0, enoughAnswers: 40 }).folds).toHaveLength(1);
  expect(innerFolds(tableOf(labelsOfSizes([195, 5])), { seed: 0, enoughAnswers: 40 }).folds).toHaveLength(5);
});

test("a long table is sampled with its small classes whole", () => {
  const { sample } = innerFolds(tableOf(labelsOfSizes([2970, 30])), { seed: 0, mostRows: 500 });
  expect([...sample.target.counts]).toEqual([470, 30]);
});
