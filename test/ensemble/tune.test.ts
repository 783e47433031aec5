import { expect, test } from "vitest";
import { Tune } from "../../src/compose/tune/fit.js";
import { selectionOf } from "../../src/evaluation/model-steps.js";
import { permutationTest } from "../../src/evaluation/permutation-test.js";
import { summarizeChoices } from "../../src/findings/choice-sentences.js";
import {
  compare,
  crossValidate,
  DEFE,
  Impute,
  MRMR,
  NearestMean,
  PCA,
  Pipeline,
  ShrinkageLDA,
  Standardize,
} from "../../src/index.js";
import { blobs } from "../support/blobs.js";
import { nearestRow } from "../support/nearest-row.js";
import { patients } from "../support/patients.js";

const { X, y, unseen } = blobs({ rows: 30, columns: 12 });
const constant = { fit: async () => ({ predict: ({ rows }) => Array(rows).fill(0) }) };
const picking = (count) => new Pipeline([new MRMR({ count }), new NearestMean()]);

test("fits the best candidate on all rows, and has its members", async () => {
  const model = await new Tune({ constant, lda: new ShrinkageLDA(), again: new ShrinkageLDA() }).fit(X, y);
  const alone = await new ShrinkageLDA().fit(X, y);
  expect(model.best).toBe("lda");
  expect(model.scores).toEqual({
    constant: expect.closeTo(1 / 3, 12),
    lda: model.scores.again,
    again: expect.any(Number),
  });
  for (const member of ["predict", "predictProba", "transform", "distances"]) {
    expect(model[member](unseen.X)).toEqual(alone[member](unseen.X));
  }
  expect(model.basis()).toEqual(alone.basis());
  expect(model.withoutClasses([2])).toMatchObject({ best: "lda", classes: [0, 1] });
  expect(summarizeChoices([model.choices, model.choices])).toEqual(["Its inner folds chose lda in 2 of 2 splits."]);
});

test("on noise, the best of twenty settings looks good to Tune, and scores chance inside crossValidate", async () => {
  // Each setting reads a column of its own, so that they differ as much as settings can.
  const reading = (column) => ({
    fit: async () => ({ predict: (rows) => rows.getColumn(column).map((value) => Number(value > 0)) }),
  });
  const tune = new Tune(
    Object.fromEntries(Array.from({ length: 20 }, (_, column) => [`column ${column}`, reading(column)])),
  );
  let [inner, outer] = [0, 0];
  for (let seed = 1; seed <= 20; seed++) {
    const noise = patients({ count: 40, columns: 20, seed });
    const { mean, models } = await crossValidate(tune, noise.X, noise.y, { keepModels: true });
    outer += mean / 20;
    inner += models[0].scores[models[0].best] / 20;
  }
  expect(inner).toBeGreaterThan(0.62);
  expect(Math.abs(outer - 0.5)).toBeLessThan(0.06);
});

test("keeps groups whole in its inner folds, and obeys folds and metric", async () => {
  const [calls, groups] = [[], y.map((_, row) => row % 15)];
  const model = await new Tune({ only: nearestRow(calls) }, { folds: 3, metric: () => 7 }).fit(X, y, { groups });
  expect(model.scores).toEqual({ only: 7 });
  const trained = calls.map(({ run }) => new Set(run.groups).size);
  expect(calls.map(({ run }) => run.groups.length)).toEqual(trained.map((count) => 2 * count));
  expect(trained).toHaveLength(4);
  expect(trained.reduce((held, count) => held + 15 - count, 0)).toBe(15);
});

test.each([
  ["crossValidate", (estimator, run) => crossValidate(estimator, X, y, run)],
  ["compare", (estimator, run) => compare({ estimator }, X, y, run)],
  ["permutationTest", (estimator, run) => permutationTest(estimator, X, y, { ...run, permutations: 1 })],
  ["Tune", (estimator, run) => new Tune({ estimator }).fit(X, y, run)],
])("%s passes the size of the pictures to every fit", async (_, evaluate) => {
  const [calls, imageSize] = [[], { width: 4, height: 3 }];
  await evaluate(nearestRow(calls), { imageSize });
  expect(calls.length).toBeGreaterThanOrEqual(5);
  for (const { run } of calls) expect(run.imageSize).toEqual(imageSize);
});

test("a tuned panel needs only its columns, which are traced back to the data's", async () => {
  const steps = [new Impute(), new MRMR({ count: 8 }), new Standardize(), picking(3)];
  const model = await new Tune({ panel: new Pipeline(steps) }).fit(X.with(0, X[0].with(1, null)), y);
  const [, wide, , narrow] = model.steps;
  const selected = narrow.steps[0].selected.map((column) => wide.selected[column]);
  expect(selectionOf(model).selected).toEqual(selected);
  expect(model.requiredColumns).toEqual(selected.toSorted((a, b) => a - b));
  expect(selectionOf(await new Pipeline([new PCA(), picking(2)]).fit(X, y))).toBeNull();
});

test("says so where a candidate fails, or where there are too few rows to choose", async () => {
  const model = await new Tune({ huge: picking(50), small: picking(2) }).fit(X, y);
  expect(model).toMatchObject({ best: "small", warnings: [expect.stringMatching(/left out a candidate.*huge: /)] });
  await expect(new Tune({ huge: picking(50) }).fit(X, y)).rejects.toThrow("huge: ");
  const few = await new Tune({ first: new NearestMean(), second: new DEFE() }).fit(X.slice(0, 2), y.slice(0, 2));
  expect(few.warnings).toContainEqual(expect.stringContaining('took its first candidate, "first"'));
});

test("refuses what is not named classifiers", async () => {
  for (const given of [undefined, {}, [new DEFE()], new DEFE(), { a: 3 }]) {
    expect(() => new Tune(given)).toThrow(/candidates of Tune.*estimators by name/);
  }
  expect(() => new Tune({ a: new DEFE() }, { fold: 3 })).toThrow('no option "fold"');
  await expect(new Tune({ pca: new PCA() }).fit(X, y)).rejects.toThrow("no predict");
});
