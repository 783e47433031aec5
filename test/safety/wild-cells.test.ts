import { describe, expect, test } from "vitest";
import {
  AutoClassifier,
  accuracy,
  BEFE,
  crossValidate,
  DEFE,
  Impute,
  loadModel,
  Normalize,
  OnlineLDA,
  PCA,
  Pipeline,
  ShrinkageLDA,
  Standardize,
  SVM,
} from "../../src/index.js";
import { blobs } from "../support/blobs.js";
import { spectra } from "../support/spectra.js";

const { X, y, unseen } = spectra();
const withWildCell = (rows, value = -999) => rows.map((row, at) => row.with((at * 37) % row.length, value));
const pipeline = () => new Pipeline([new Standardize(), new PCA(), new ShrinkageLDA()]);

describe.each([
  ["AutoClassifier", () => new AutoClassifier()],
  ["BEFE", () => new BEFE()],
  ["SVM", () => new SVM()],
  ["OnlineLDA", () => new OnlineLDA()],
  ["Standardize, PCA and ShrinkageLDA", pipeline],
  ["Normalize and ShrinkageLDA", () => new Pipeline([new Normalize({ by: "snv" }), new ShrinkageLDA()])],
])("%s", (_, make) => {
  test("answers as before with a wild cell in each row, also once loaded, and names the cell", async () => {
    const model = loadModel(JSON.stringify(await make().fit(X, y)));
    const clean = model.predict(unseen.X);
    expect(accuracy(unseen.y, clean)).toBeGreaterThan(0.8);
    for (const value of [-999, 9999, 1e30]) {
      expect(accuracy(clean, model.predict(withWildCell(unseen.X, value)))).toBeGreaterThan(0.95);
    }
    expect(model.warningsFor([unseen.X[0].with(11, -999)])[0]).toContain("-999 in the 12th column");
  });
});

test("a run of one code is filled from both sides, and the caller's rows stay as they are", async () => {
  const model = await new ShrinkageLDA().fit(X, y);
  const rows = unseen.X.map((row) => [...row].fill(-999, 100, 104));
  expect(accuracy(model.predict(unseen.X), model.predict(rows))).toBeGreaterThan(0.95);
  expect(rows[0][101]).toBe(-999);
});

test("a wild cell is found beside a missing one, and in a column that was constant", async () => {
  const [rows, fresh] = [X, unseen.X].map((part) => part.map((row) => [...row, 1]));
  const model = await new Pipeline([new Impute(), new Normalize(), new ShrinkageLDA()]).fit(rows, y);
  const clean = model.predict(fresh);
  expect(accuracy(clean, model.predict(fresh.map((row) => row.with(-1, -999))))).toBeGreaterThan(0.95);
  const gaps = fresh.map((row) => row.with(5, Number.NaN));
  expect(accuracy(model.predict(gaps), model.predict(gaps.map((row) => row.with(6, -999))))).toBeGreaterThan(0.95);
});

test("a peak, and a row that is shifted as a whole, reach the model as they are", async () => {
  const model = await new Pipeline([new PCA({ components: 5 }), new ShrinkageLDA()]).fit(X, y);
  const peak = unseen.X[0].map((value, at) => value + 50 * Math.exp(-((at - 60) ** 2) / 2));
  const rows = [peak, ...[3, 6, 12, 500].map((shift) => unseen.X[0].map((value) => value + shift))];
  const [pca, lda] = model.steps;
  expect(model.transform(rows)).toEqual(lda.transform(pca.transform(rows)));
});

test("in unordered columns it is taken for the column's mean, though some training rows have the code too", async () => {
  const data = blobs({ rows: 90, columns: 12, gap: 2 });
  const model = await pipeline().fit(data.X.with(0, data.X[0].with(0, -999)), data.y);
  const rows = data.unseen.X.map((row, at) => row.with(1 + (at % 11), -999));
  expect(accuracy(data.unseen.y, model.predict(rows))).toBeGreaterThan(0.9);
});

test("cross-validation scores the guarded model", async () => {
  const splits = [{ train: [...y.keys()], test: unseen.y.map((_, row) => y.length + row) }];
  const scoreOn = async (rows) =>
    (await crossValidate(pipeline(), [...X, ...rows], [...y, ...unseen.y], { splits })).mean;
  expect(await scoreOn(withWildCell(unseen.X))).toBeGreaterThan((await scoreOn(unseen.X)) - 0.03);
});

test("the paper preset reads the cell as it is", async () => {
  const model = await new DEFE({ preset: "paper", generations: 2 }).fit(X, y);
  const [first, second] = [-999, -9999].map((value) => model.transform([unseen.X[0].with(3, value)]).norm());
  expect(second / first).toBeGreaterThan(5);
});

test("a wild example does no lasting harm, in a known class or a new one", async () => {
  const model = await new OnlineLDA().fit(X, y);
  const [row] = unseen.X;
  for (const label of [unseen.y[0], 7]) {
    const [clean, wild] = [row, row.with(40, -999)].map((one) => model.withExamples([one], [label]).predict(unseen.X));
    expect(accuracy(clean, wild)).toBeGreaterThan(0.95);
  }
});

test("nor does a wild cell among the rows that OnlineLDA is fitted on", async () => {
  const [clean, wild] = await Promise.all(
    [X, X.with(3, X[3].with(50, -999))].map((rows) => new OnlineLDA().fit(rows, y)),
  );
  expect(accuracy(clean.predict(unseen.X), wild.predict(unseen.X))).toBeGreaterThan(0.95);
});

test("a new class that differs in one column alone is learned", async () => {
  const data = blobs({ rows: 60, columns: 10 });
  const rows = data.unseen.X.map((row) => row.with(4, row[4] + 100));
  const model = (await new OnlineLDA().fit(data.X, data.y)).withExamples(rows.slice(0, 3), [9, 9, 9]);
  expect(new Set(model.predict(rows.slice(3), { reject: 0.001 }).filter((label) => label !== null))).toEqual(
    new Set([9]),
  );
});
