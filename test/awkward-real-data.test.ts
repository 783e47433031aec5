// Disturbances of real tables that once gave confident wrong answers with no warning.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { readTable } from "../bench/tables.js";
import { NearestMean } from "../src/index.js";
import { estimators } from "./estimators.js";
import { score } from "./support/blobs.js";
import { sharedData, testWithData } from "./support/shared-data.js";

const suite = () => JSON.parse(readFileSync(join(sharedData, "suite.json"), "utf8"));
const splitsOf = (name) => readTable(sharedData, join("..", suite()[name].file.replace(".npz", ""))).splits.slice(0, 5);
const changed = ({ X, y }, change) => ({ X: X.map(change), y });
const named = (...names) => estimators.filter(({ name }) => names.includes(name));

function deviations(X) {
  return X[0].map((_, column) => {
    const mean = X.reduce((total, row) => total + row[column], 0) / X.length;
    return Math.sqrt(X.reduce((total, row) => total + (row[column] - mean) ** 2, 0) / X.length);
  });
}

describe.each(named("AutoClassifier", "BEFE", "DEFE", "SVM"))("$name", ({ name, make }) => {
  testWithData("loses at most a point on banking to an offset of 1e-9, or to 8 bits", async () => {
    const [{ train, test }] = splitsOf("banking");
    const model = await make().fit(train.X, train.y);
    const toBytes = (row) => {
      const [least, step] = [Math.min(...row), (Math.max(...row) - Math.min(...row)) / 255];
      return row.map((value) => least + step * Math.round((value - least) / step));
    };
    for (const change of [(row) => row.map((value) => value + 1e-9), toBytes]) {
      expect(score(model, test) - score(model, changed(test, change))).toBeLessThanOrEqual(0.01);
    }
  });

  testWithData("scores 90% on mfeat with -999 in each row, and warns", async () => {
    const [{ train, test }] = readTable(sharedData, "mfeat").splits;
    const model = await make().fit(train.X, train.y);
    const spoilt = changed(test, (row, at) => row.with((7919 * at) % row.length, -999));
    expect(score(model, spoilt)).toBeGreaterThanOrEqual(0.9);
    expect(model.warningsFor(spoilt.X).join()).toMatch(/far outside its column's training range: -999/);
    expect(model.warningsFor(test.X)).toEqual([]);
  });

  testWithData("scores 78% on corel1k shifted by -0.3 deviations, and warns", async () => {
    const [{ train, test }] = readTable(sharedData, "corel1k").splits;
    const model = await make().fit(train.X, train.y);
    const steps = deviations(train.X);
    const shifted = changed(test, (row) => row.map((value, column) => value - 0.3 * steps[column]));
    expect(score(model, shifted)).toBeGreaterThanOrEqual(0.78);
    expect(shifted.X.filter((row) => model.warningsFor([row]).length === 0)).toEqual([]);
  });

  testWithData("warns of each spectrum that is given as reflectance for absorbance", async () => {
    const [{ train, test }] = splitsOf("coffee");
    const model = await make().fit(train.X, train.y);
    expect(test.X.filter((row) => model.warningsFor([row.map((value) => 10 ** -value)]).length === 0)).toEqual([]);
  });

  if (name === "SVM") return;

  testWithData("scores 92% on coffee", async () => {
    let total = 0;
    for (const { train, test } of splitsOf("coffee")) total += score(await make().fit(train.X, train.y), test);
    expect(total / 5).toBeGreaterThanOrEqual(0.92);
  });
});

testWithData("ordinary test rows draw no warning on at least 24 of the 25 tables", async () => {
  const warned = [];
  for (const name of Object.keys(suite())) {
    const [{ train, test }] = splitsOf(name);
    if ((await new NearestMean().fit(train.X, train.y)).warningsFor(test.X).length > 0) warned.push(name);
  }
  expect(warned.length, warned.join()).toBeLessThanOrEqual(1);
});
