import { join } from "node:path";
import { expect } from "vitest";
import { readSuite } from "../../bench/tables.js";
import { Random } from "../../src/data/random.js";
import { toView } from "../../src/data/to-view.js";
import {
  AutoClassifier,
  accuracy,
  BEFE,
  OnlineLDA,
  PCA,
  Pipeline,
  ShrinkageLDA,
  Standardize,
  SVM,
} from "../../src/index.js";
import { commandIn, csvRows } from "../support/command.js";
import { scratchFolder } from "../support/files.js";
import { sharedData, testWithData } from "../support/shared-data.js";

const CURVES = ["beef", "coffee", "fish", "ham", "milk", "strawberry"];
const plain = (X) => toView(X).toMatrix().to2DArray();
const evofeat = commandIn(scratchFolder().folder);
const cases = (name) => join(sharedData, "cases", name);

function* firstSplits(names) {
  for (const { name, splits } of readSuite(sharedData)) {
    const [{ train, test }] = splits;
    if (names.includes(name)) yield { name, X: plain(train.X), y: [...train.y], rows: plain(test.X), truth: test.y };
  }
}

testWithData("a wild cell in every row costs little, and junk is rejected", async () => {
  const random = new Random(0, "cells");
  for (const { name, X, y, rows, truth } of firstSplits([...CURVES, "prostate", "tox171", "west"])) {
    const wild = rows.map((row) => row.with(random.below(row.length), -999));
    const junk = rows.map((row) => random.shuffle([...row]));
    const pipeline = new Pipeline([new Standardize(), new PCA(), new ShrinkageLDA()]);
    for (const estimator of [new AutoClassifier(), new BEFE(), new SVM(), pipeline]) {
      const model = await estimator.fit(X, y);
      expect(accuracy(truth, model.predict(wild)), name).toBeGreaterThan(accuracy(truth, model.predict(rows)) - 0.08);
      if (estimator instanceof SVM) continue;
      expect(model.predict([rows[0].map(() => 0)], { reject: 0.1 }), name).toEqual([null]);
      const passed = model.predict(junk, { reject: 0.1 }).filter((label) => label !== null);
      expect(passed.length / junk.length, name).toBeLessThanOrEqual(0.05);
    }
  }
});

testWithData("OnlineLDA is within 5 points of ShrinkageLDA on spectra, and a wild example leaves it so", async () => {
  for (const { name, X, y, rows, truth } of firstSplits(["beef", "coffee", "ham", "milk", "strawberry", "prostate"])) {
    const online = await new OnlineLDA().fit(X, y);
    const spoiled = online.withExamples([X[0].with(7, -999)], [y[0]]);
    const [own, after, best] = [online, spoiled, await new ShrinkageLDA().fit(X, y)].map((model) =>
      accuracy(truth, model.predict(rows)),
    );
    expect(own, name).toBeGreaterThan(best - 0.05);
    expect(after, name).toBeGreaterThan(own - 0.05);
  }
});

testWithData("average precision is that of the rarer class, or of the one that is named", () => {
  const scored = (flags) =>
    evofeat(`evaluate ${cases("screening.csv")} --method shrinkage-lda --metric average-precision${flags}`);
  const [rare, common] = ["", " --positive healthy"].map((flags) => JSON.parse(scored(`${flags} --json`).stdout));
  expect([rare.positive, common.positive]).toEqual(["cancer", "healthy"]);
  expect(rare.baseline.score + common.baseline.score).toBeCloseTo(1, 9);
  expect(rare.methods[0].pooled.score).toBeLessThan(common.methods[0].pooled.score);
  expect(scored("").stdout).toContain("Average precision for “cancer”");
  expect(scored(" --positive ill").stderr).toContain('"ill", which no row has');
});

testWithData("fit gives an AutoClassifier, which leaves a row with no measurement unanswered", () => {
  expect(evofeat(`fit ${cases("biopsies.csv")} --impute --out model.json`).stderr).not.toContain("holds training rows");
  const { stdout, stderr } = evofeat(`predict model.json ${cases("biopsies-new.csv")} --proba`);
  const unanswered = csvRows(stdout).filter(([, prediction]) => prediction === "");
  expect(unanswered).toEqual([["9", "", "", ""]]);
  expect(stderr).toMatch(/With no measurement, these ids have no prediction: "?9/);
  expect(evofeat(`transform model.json ${cases("biopsies-new.csv")}`).stderr).toContain("--method defe");
  expect(evofeat(`fit ${cases("biopsies.csv")} --impute --method online-lda --out online.json`).stderr).toContain(
    "holds training rows",
  );
});
