import { expect, test } from "vitest";
import { perClassSplits, stratifiedFolds } from "../../src/index.js";

const y = Array.from({ length: 60 }, (_, row) => (row < 45 ? "common" : "rare"));
const everyRow = y.map((_, row) => row);
const sorted = (rows) => rows.toSorted((a, b) => a - b);
const rare = (rows) => rows.filter((row) => y[row] === "rare").length;

test("stratified folds test every row once, with a like share of each class", () => {
  const folds = stratifiedFolds(y);
  expect(sorted(folds.flatMap(({ test }) => test))).toEqual(everyRow);
  expect(folds.map(({ test }) => [test.length, rare(test)])).toEqual(Array(5).fill([12, 3]));
  for (const { train, test } of folds) expect(sorted([...train, ...test])).toEqual(everyRow);
});

test("a seed repeats the folds, and each repeat deals them anew", () => {
  const twice = stratifiedFolds(y, { folds: 3, repeats: 2, seed: 4 });
  expect(twice.slice(0, 3)).toEqual(stratifiedFolds(y, { folds: 3, seed: 4 }));
  expect(twice.slice(3)).not.toEqual(twice.slice(0, 3));
  expect(stratifiedFolds(y, { folds: 3, seed: 5 })).not.toEqual(twice.slice(0, 3));
});

test("a group stays on one side of every fold", () => {
  const groups = everyRow.map((row) => `patient ${Math.floor(row / 3)}`);
  for (const { train, test } of stratifiedFolds(y, { groups })) {
    expect(rare(test)).toBe(3);
    expect(train.filter((row) => test.some((other) => groups[other] === groups[row]))).toEqual([]);
  }
});

test("per-class splits train on that many rows of each class and test the rest", () => {
  const splits = perClassSplits(y, { train: 4, repeats: 3 });
  expect(new Set(splits.map(({ train }) => train.join())).size).toBe(3);
  for (const { train, test } of splits) {
    expect([train.length, rare(train)]).toEqual([8, 4]);
    expect(sorted([...train, ...test])).toEqual(everyRow);
  }
});

test("splits that cannot be made are refused by the option's name", () => {
  expect(() => stratifiedFolds(y, { folds: 61 })).toThrow("folds is 61, but the data has 60 rows");
  expect(() => stratifiedFolds(y, { groups: y })).toThrow("has 2 groups");
  expect(() => stratifiedFolds(y, { groups: [1] })).toThrow("groups has 1 row, but y has 60");
  expect(() => stratifiedFolds(y, { repeats: 1e9 })).toThrow("fewer folds or repeats");
  expect(() => perClassSplits(y, { train: 16 })).toThrow('class "rare" has 15 rows');
  expect(() => perClassSplits([1, 2], { train: 1 })).toThrow("no row to test");
  expect(() => perClassSplits(y)).toThrow("needs the option train");
});
