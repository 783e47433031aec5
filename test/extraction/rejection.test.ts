import { describe, expect, test } from "vitest";
import { rejectLimit } from "../../src/heads/rejection.js";
import { BEFE, DEFE, DirectLDA, loadModel, NearestMean, ShrinkageLDA } from "../../src/index.js";
import { blobs } from "../support/blobs.js";

const all = blobs({ rows: 240, columns: 150, classes: 12, gap: 0.7 });
const where = ({ X, y }, keep) => ({ X: X.filter((_, row) => keep(y[row])), y: y.filter(keep) });
const known = where(all, (label) => label < 8);
const [genuine, unknown] = [where(all.unseen, (label) => label < 8), where(all.unseen, (label) => label > 8)];
const rejected = (model, { X }, reject) =>
  model.predict(X, { reject }).filter((label) => label === null).length / X.length;

test("the limit is the distance that a new row exceeds at that rate", () => {
  const sorted = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  expect([0, 0.01, 0.25, 0.5, 1].map((rate) => rejectLimit(sorted, rate))).toEqual([Infinity, 9, 7.5, 5, -Infinity]);
});

describe.each([
  ["DEFE", new DEFE()],
  ["DEFE by cosine", new DEFE({ distance: "cosine", scaling: "standard" })],
  ["DEFE with an RBF kernel", new DEFE({ kernel: "rbf" })],
  ["BEFE", new BEFE()],
  ["ShrinkageLDA", new ShrinkageLDA()],
  ["DirectLDA", new DirectLDA()],
  ["NearestMean", new NearestMean()],
])("%s", (_, estimator) => {
  test("rejects about the named rate of genuine rows and most unknown ones, also after a class is added", async () => {
    const model = loadModel(JSON.stringify(await estimator.fit(known.X, known.y)));
    const added = where(all, (label) => label === 8);
    for (const one of [model, model.withClasses(added.X, added.y)]) {
      expect(rejected(one, genuine, 0.2)).toSatisfy((rate) => rate > 0.1 && rate < 0.3);
    }
    expect(rejected(model, unknown, 0.2)).toBeGreaterThan(0.9);
  });
});

test("the paper's search has no held-out distances, and refuses reject", async () => {
  const model = await new DEFE({ preset: "paper", generations: 2 }).fit(known.X, known.y);
  expect(() => model.predict(genuine.X, { reject: 0.1 })).toThrow(
    expect.objectContaining({ code: "UNSUPPORTED", option: "reject" }),
  );
});

describe.each([DEFE, BEFE].map((Method) => [Method.name, Method]))("%s's withClasses", (_, Method) => {
  test("points to OnlineLDA where its features are too few, or a prototype loses rows", async () => {
    const [two, rest, ninth] = [(label) => label < 2, (label) => label >= 2, (label) => label === 8].map((keep) =>
      where(all, keep),
    );
    const small = await new Method().fit(two.X, two.y);
    expect(small.withClasses(rest.X, rest.y).warnings).toEqual([
      expect.stringMatching(/1 feature.*12 classes.*OnlineLDA/),
    ]);
    const model = await new Method().fit(known.X, known.y);
    expect(model.withClasses([genuine.X[0]], [0]).warnings).toEqual([expect.stringMatching(/only 1 row.*OnlineLDA/)]);
    expect([model.warnings, model.withClasses(ninth.X, ninth.y).warnings]).toEqual([[], []]);
  });
});
