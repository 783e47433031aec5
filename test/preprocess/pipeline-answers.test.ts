import { describe, expect, test } from "vitest";
import {
  Convolutions,
  DEFE,
  Gradients,
  Impute,
  Log,
  loadModel,
  MRMR,
  NearestMean,
  Normalize,
  PCA,
  Pipeline,
  ShrinkageLDA,
  Squash,
  Standardize,
} from "../../src/index.js";
import { blobs, score } from "../support/blobs.js";

const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const ascending = (columns) => [...columns].sort((a, b) => a - b);

/** A step of the user's own that passes rows on, and notes the rows and groups of each fit. */
function spy(fits, readsLabels) {
  return {
    // Saying nothing counts as reading them.
    ...(!readsLabels && { readsLabels }),
    async fit(X, y, run) {
      fits.push({ rows: X.rows, groups: run.groups, labels: readsLabels ? structuredClone(y) : null });
      return { transform: (rows) => rows };
    },
  };
}

describe("probabilities", () => {
  const { X, y } = blobs({ rows: 80, columns: 400, classes: 2, gap: 0.25 });

  test("after selection on a real signal are as sure as they are right, and keep the labels", async () => {
    const [before, after] = [[], []];
    for (let seed = 1; seed <= 12; seed++) {
      const { X, y, unseen } = blobs({ rows: 80, columns: 1000, classes: 2, gap: 0.18, seed });
      const model = await new Pipeline([new MRMR({ count: 20 }), new DEFE()]).fit(X, y);
      const [selector, last] = model.steps;
      const excess = (probabilities) => mean(probabilities.max("row")) - score(model, unseen);
      expect(model.predict(unseen.X)).toEqual(last.predict(selector.transform(unseen.X)));
      before.push(excess(last.predictProba(selector.transform(unseen.X))));
      after.push(excess(model.predictProba(unseen.X)));
    }
    expect(mean(before)).toBeGreaterThan(0.04);
    expect(Math.abs(mean(after))).toBeLessThan(0.04);
  });

  test("are the last step's own, and each step is fitted once, where no earlier step reads the labels", async () => {
    const fits = [];
    const model = await new Pipeline([spy(fits, false), new Pipeline([new PCA()]), new ShrinkageLDA()]).fit(X, y);
    expect(fits).toHaveLength(1);
    expect(model.predictProba(X)).toEqual(model.steps[2].predictProba(model.steps[1].transform(X)));
  });

  test("are learned by fitting again from the first step that reads the labels, with groups kept whole", async () => {
    const [before, reading] = [[], []];
    const groups = y.map((_, row) => row >> 2);
    await new Pipeline([spy(before, false), spy(reading, true), new NearestMean()]).fit(X, y, { groups });
    expect(before).toHaveLength(1);
    expect(reading.map(({ rows }) => rows)).toEqual([80, 64, 64, 64, 64, 64]);
    expect(reading[0].labels).toEqual(y);
    for (const fold of reading.slice(1)) expect(new Set(fold.groups).size).toBe(16);
  });

  test("come with a warning where no fold can be fitted", async () => {
    const model = await new Pipeline([new MRMR({ count: 2 }), new NearestMean()]).fit(X.slice(0, 2), y.slice(0, 2));
    expect(model.warnings.join()).toMatch(/Step 1 .* may be too sure/);
  });
});

describe("columns", () => {
  // Five markers among 300 columns whose units span six orders of magnitude. The second marker falls.
  const markers = [7, 60, 121, 200, 299];
  const noise = blobs({ rows: 120, columns: 300, classes: 2, gap: 0 });
  const { y } = noise;
  const shift = (column) => (markers.includes(column) ? (column === 60 ? -2 : 2) : 0);
  const X = noise.X.map((row, at) =>
    row.map((value, column) => (10 + value + shift(column) * y[at]) * 10 ** ((column % 7) - 3)),
  );
  const featureNames = X[0].map((_, column) => `gene ${column}`);
  const panel = () => new MRMR({ count: 5 });

  test.each([
    ["steps that keep columns", () => [new Impute(), new Squash(), new DEFE()]],
    ["a selector", () => [new MRMR({ count: 12 }), new DEFE()]],
    ["a projection", () => [new Standardize(), new PCA({ components: 100 }), new ShrinkageLDA()]],
    [
      "pipelines",
      () => [
        new Pipeline([new Standardize(), new PCA({ components: 100 })]),
        new Pipeline([new Standardize(), new PCA(), new DEFE()]),
      ],
    ],
  ])("importance is traced through %s", async (_, steps) => {
    const model = await new Pipeline(steps()).fit(X, y, { featureNames });
    const ranked = model.importance();
    expect(ranked).toHaveLength(300);
    expect(ascending(ranked.slice(0, 5).map(({ column }) => column))).toEqual(markers);
    for (const { column, name, weight } of ranked.slice(0, 5)) {
      expect([name, Math.sign(weight)]).toEqual([`gene ${column}`, Math.sign(shift(column))]);
    }
    expect(loadModel(JSON.stringify(model)).importance()).toEqual(ranked);
  });

  test("a rotation of all the columns leaves each one's importance as it was", async () => {
    const small = blobs({ rows: 60, columns: 6, classes: 3 });
    const last = () => new ShrinkageLDA({ shrinkage: 0.3 });
    const plain = (await last().fit(small.X, small.y)).importance();
    const rotated = (await new Pipeline([new PCA({ components: 6 }), last()]).fit(small.X, small.y)).importance();
    expect(rotated.map(({ column }) => column)).toEqual(plain.map(({ column }) => column));
    for (const [at, { weight }] of rotated.entries()) expect(weight / plain[at].weight).toBeCloseTo(1, 6);
  });

  test("importance is refused through a step that is not linear", async () => {
    const model = await new Pipeline([new Convolutions({ count: 100 }), new ShrinkageLDA()]).fit(X, y);
    expect(() => model.importance()).toThrow(/cannot be traced through its convolutions step/);
  });

  test("a panel needs only its columns, unless a step before it reads whole rows", async () => {
    const required = async (...steps) => (await new Pipeline([...steps, new NearestMean()]).fit(X, y)).requiredColumns;
    expect(await required(new Impute(), new Log(), panel())).toEqual(markers);
    expect(
      await required(new Pipeline([new MRMR({ count: 20 }), new Standardize()]), panel(), new Normalize()),
    ).toEqual(markers);
    expect(await required(new Normalize(), panel())).toHaveLength(300);
    expect(await required(spy([], false), panel())).toHaveLength(300);
  });

  test("a picture's size passes through steps that keep columns, and no further", async () => {
    const fit = (first) => new Pipeline([first, new Gradients()]).fit(X, y, { imageSize: { width: 20, height: 15 } });
    expect((await fit(new Squash())).transform(X).rows).toBe(120);
    await expect(fit(new PCA())).rejects.toThrow(/imageSize/);
  });
});
