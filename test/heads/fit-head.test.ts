import { expect, test } from "vitest";
import { tabulate } from "../../src/data/dense.js";
import { Random } from "../../src/data/random.js";
import { fitHead, headOf } from "../../src/heads/fit-head.js";
import {
  AutoClassifier,
  balancedAccuracy,
  crossValidate,
  DEFE,
  MRMR,
  Pipeline,
  ShrinkageLDA,
  Tune,
} from "../../src/index.js";
import { blobs, score } from "../support/blobs.js";
import { normals, shiftedClasses } from "../support/draws.js";
import { nearestRow } from "../support/nearest-row.js";

const COUNTS = [40, 10, 4];

/** Scores, and classes drawn from the head with this β and a. */
function drawnFrom(beta, a, rows = 20_000) {
  const [normal, random] = [normals(1), new Random(1, "truth")];
  const answers = tabulate(rows, 3, normal);
  const truth = new Int32Array(rows).map((_, row) => {
    const odds = COUNTS.map((count, own) => count * Math.exp(beta * answers.values[3 * row + own] + a / count));
    const point = random.fraction() * (odds[0] + odds[1] + odds[2]);
    return Number(point > odds[0]) + Number(point > odds[0] + odds[1]);
  });
  return { truth, answers, counts: tabulate(rows, 3, (_, own) => COUNTS[own]) };
}

test.each([
  [0.5, 0],
  [1.5, 6],
])("a head finds the β of %f and the a of %f that its rows were drawn from", (beta, a) => {
  const { inverseTemperature, offsets } = headOf(fitHead(drawnFrom(beta, a)), { counts: COUNTS, usual: "equal" });
  expect(Math.abs(inverseTemperature / beta - 1)).toBeLessThan(0.07);
  expect(Math.abs((inverseTemperature * offsets[2]) / (1 / 4 - 1 / 40) - a)).toBeLessThan(0.5);
});

test("one wild row does not flatten a head", () => {
  const held = drawnFrom(1.5, 0, 200);
  const before = fitHead(held).inverseTemperature;
  held.answers.values[held.truth[0]] = -1e9;
  expect(fitHead(held).inverseTemperature / before).toBeGreaterThan(0.9);
});

test.each([DEFE, ShrinkageLDA, AutoClassifier].map((Method) => [Method.name, Method]))(
  "%s favours neither class of wide noise where one has a single row more",
  async (_, Method) => {
    let [share, total] = [0, 0];
    for (const seed of [0, 1, 2, 3, 4, 5]) {
      const { train } = shiftedClasses(seed, [7, 6], 3000, 0, 0);
      const { test } = shiftedClasses(seed + 10, [10, 10], 3000, 0, 0);
      const labels = (await new Method().fit(train.X, train.y)).predict(test.X, { priors: "equal" });
      share += labels.filter(Boolean).length;
      total += labels.length;
    }
    expect(Math.abs(share / total - 0.5)).toBeLessThan(0.2);
  },
);

test("a class of two rows among classes of one does not take their rows", async () => {
  const { X, y, unseen } = blobs({ rows: 21, columns: 60, classes: 20, gap: 1 });
  expect(score(await new DEFE().fit(X, y), unseen)).toBeGreaterThan(0.9);
});

test.each([
  ["ShrinkageLDA", new ShrinkageLDA()],
  ["a pipeline", new Pipeline([new MRMR({ count: 5 }), new ShrinkageLDA()])],
  ["Tune", new Tune({ lda: new ShrinkageLDA() })],
])("%s names a class of one or two rows beside large ones, once, and no class of three", async (_, estimator) => {
  const { X, y } = blobs({ rows: 40, classes: 2 });
  const warningsWith = async (rows) => {
    const labels = y.map((label, row) => (row < rows ? "tumuor" : ["normal", "tumour"][label]));
    return (await estimator.fit(X, labels)).warnings.filter((warning) => warning.includes("mistyped"));
  };
  for (const rows of [1, 2]) expect(await warningsWith(rows)).toEqual([expect.stringContaining('class "tumuor" has')]);
  expect(await warningsWith(3)).toEqual([]);
});

test("balanced accuracy is scored at equal priors, unless others are named", async () => {
  const { X, y } = shiftedClasses(0, [380, 20], 20, 4, 0.75).train;
  const metric = "balancedAccuracy";
  const usual = await crossValidate(new ShrinkageLDA(), X, y);
  const balanced = await crossValidate(new ShrinkageLDA(), X, y, { metric });
  expect(balanced.mean).toBeGreaterThan(balancedAccuracy(y, usual.predictions) + 0.1);
  expect((await crossValidate(new ShrinkageLDA(), X, y, { metric, priors: "training" })).predictions).toEqual(
    usual.predictions,
  );
  expect((await crossValidate(new ShrinkageLDA(), X, y, { priors: "equal" })).predictions).toEqual(
    balanced.predictions,
  );
  expect((await new Tune({ lda: new ShrinkageLDA() }, { metric }).fit(X, y)).scores.lda).toBeGreaterThan(0.65);
});

test("a pipeline that ends in the user's own classifier refuses priors, and is still scored by balanced accuracy", async () => {
  const { X, y } = blobs();
  const pipeline = new Pipeline([new MRMR({ count: 20 }), nearestRow([])]);
  const model = await pipeline.fit(X, y);
  expect(() => model.predict(X, { priors: "equal" })).toThrow(/a classifier of your own/);
  expect((await crossValidate(pipeline, X, y, { metric: "balancedAccuracy" })).mean).toBeGreaterThan(0.8);
});
