import { describe, expect, test } from "vitest";
import { Random } from "../../src/data/random.js";
import { crossValidate } from "../../src/evaluation/cross-validate.js";
import {
  AutoClassifier,
  accuracy,
  BEFE,
  DEFE,
  Impute,
  NearestMean,
  OnlineLDA,
  Pipeline,
  ShrinkageLDA,
  Standardize,
  SVM,
} from "../../src/index.js";
import { blobs } from "../support/blobs.js";
import { normals, spectra } from "../support/spectra.js";

const rejected = (model, rows) =>
  model.predict(rows, { reject: 0.1 }).filter((label) => label === null).length / rows.length;
const twice = (list) => [...list, ...list];
const rejecting = [
  ["AutoClassifier", () => new AutoClassifier()],
  ["BEFE", () => new BEFE()],
  ["DEFE", () => new DEFE()],
  ["NearestMean", () => new NearestMean()],
  ["OnlineLDA", () => new OnlineLDA()],
  ["a pipeline", () => new Pipeline([new Standardize(), new ShrinkageLDA()])],
];

describe.each(rejecting)("%s", (_, make) => {
  test("rejects zeros and shuffled curves, and few genuine ones", async () => {
    const { X, y, unseen } = spectra({ rows: 80 });
    const model = await make().fit(X, y);
    const random = new Random(1, "shuffle");
    expect(rejected(model, [X[0].map(() => 0), ...unseen.X.map((row) => random.shuffle([...row]))])).toBe(1);
    expect(rejected(model, unseen.X)).toBeLessThan(0.22);
  });

  test("keeps its rate of rejection, and its doubt on noise, where every row has a copy or a near copy", async () => {
    const normal = normals(2);
    for (const blur of [0, 0.05]) {
      const copied = (rows) => twice(rows).map((row) => row.map((value) => value + blur * normal()));
      const { X, y, unseen } = blobs({ rows: 90, columns: 200, gap: 0.5 });
      expect(rejected(await make().fit(copied(X), twice(y)), unseen.X)).toBeLessThan(0.2);
      const noise = blobs({ rows: 60, columns: 200, classes: 2, gap: 0 });
      const model = await make().fit(copied(noise.X), twice(noise.y));
      expect(accuracy(noise.y, model.predict(noise.X))).toBeGreaterThan(0.5);
      const tops = model.predictProba(noise.unseen.X).max("row");
      expect(tops.reduce((a, b) => a + b) / tops.length).toBeLessThan(0.63);
    }
  });
});

test.each([...rejecting, ["SVM", () => new SVM()]])(
  "%s reports a batch from another instrument, and no other",
  async (_, make) => {
    const { X, y, unseen } = spectra();
    const model = await make().fit(X, y);
    // A ripple of a fifth of the columns' deviations.
    const other = unseen.X.map((row) => row.map((value, at) => value + 0.012 * Math.sin(at / 5)));
    expect(model.warningsFor(unseen.X)).toEqual([]);
    expect(model.warningsFor(other).join()).toMatch(/batch effect|unlike those of any training row/);
  },
);

test("a row with no measurement gets no answer, and is named", async () => {
  const { X, y } = blobs({ rows: 30, columns: 5 });
  const model = await new Pipeline([new Impute(), new ShrinkageLDA()]).fit(X, y);
  const rows = [X[0], X[0].map(() => null), X[1].with(0, null)];
  expect(model.predict(rows)).toEqual([y[0], null, y[1]]);
  expect(model.classify(rows[1]).label).toBeNull();
  expect(model.warningsFor(rows)).toEqual([expect.stringMatching(/2nd of the 3 rows.*no answer/)]);
});

test("AutoClassifier finds a curved boundary among columns in mixed units", async () => {
  const normal = normals(4);
  const plain = Array.from({ length: 1200 }, () => [normal(), normal(), normal()]);
  const y = plain.map(([a, , c]) => a * a + c * c < 1.4);
  const X = plain.map(([a, b, c]) => [a, 1000 * b, 0.01 * c]);
  const model = await new AutoClassifier().fit(X.slice(0, 600), y.slice(0, 600));
  expect(accuracy(y.slice(600), model.predict(X.slice(600)))).toBeGreaterThan(0.95);
});

test("OnlineLDA shrinks less where spectra need it, also when they come one at a time", async () => {
  const { X, y, unseen } = spectra();
  const grown = X.slice(1).reduce(
    (model, row, at) => model.withExamples([row], [y[at + 1]]),
    await new OnlineLDA().fit([X[0]], [y[0]]),
  );
  const scoreOf = (model) => accuracy(unseen.y, model.predict(unseen.X));
  expect(grown.options).toEqual((await new OnlineLDA().fit(X, y)).options);
  expect(scoreOf(grown)).toBeGreaterThan(scoreOf(await new ShrinkageLDA().fit(X, y)) - 0.05);
  expect(scoreOf(grown)).toBeGreaterThan(scoreOf(await new OnlineLDA({ shrinkage: 0.5 }).fit(X, y)) + 0.05);
});

test("by default, cross-validation never tests a row whose copy it trained on", async () => {
  const { X, y } = blobs({ rows: 60, columns: 200, classes: 2, gap: 0 });
  const { folds, pooled } = await crossValidate(new ShrinkageLDA(), twice(X), twice(y));
  expect(folds.every(({ test }) => test.every((row) => test.includes((row + 60) % 120)))).toBe(true);
  expect(pooled.low).toBeLessThan(0.55);
});
