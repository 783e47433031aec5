import { Matrix } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { BEFE, DEFE, loadModel, NearestMean } from "../../src/index.js";
import { verifyModel } from "../../src/verify/index.js";
import { blobs, score } from "../support/blobs.js";

const wide = blobs({ rows: 40, columns: 120, classes: 8, gap: 0.5 });
const tall = blobs({ rows: 160, columns: 9, classes: 5 });
const quick = { generations: 12, populationSize: 20 };

async function failedChecks(model, { X, y }) {
  return (await verifyModel(model, X, y)).checks.filter(({ ok }) => !ok);
}

describe.each([DEFE, BEFE].map((Method) => ({ Method, name: Method.name })))("$name", ({ Method }) => {
  const few = Method === BEFE ? { ...quick, replicates: 3 } : quick;

  test.each([
    { preset: "paper" },
    { preset: "paper", space: "range-within" },
    { preset: "paper", space: "range-between", accuracyWeight: 1 },
    { preset: "paper", space: "full", accuracyWeight: 0, validationRows: 2 },
    { preset: "paper", components: 2, distance: "cosine" },
    { preset: "paper", whitening: "none", scaling: "standard" },
    { preset: "paper", shrinkage: 0.2 },
    {},
    { scaling: "root-fisher", shrinkage: 0, distance: "cosine" },
    { components: 2 },
    { components: 2, evolve: false },
    { components: 3, whitening: "none" },
    { accuracyWeight: 0.9, space: "full" },
    { scaling: "root-sharp" },
    { scaling: "fisher", components: 2 },
    { kernel: "rbf" },
    { kernel: "rbf", scaling: "sharp", components: 2 },
  ])("agrees with the references for %j, on wide and on tall data", async (options) => {
    for (const data of [wide, tall]) {
      const model = await new Method({ ...few, ...options }).fit(data.X, data.y);
      expect(await failedChecks(model, data)).toEqual([]);
    }
  });

  test("fails verification on other rows, and passes it after loading", async () => {
    const model = await new Method({ ...few, preset: "paper" }).fit(wide.X, wide.y);
    expect(await failedChecks(loadModel(JSON.stringify(model)), wide)).toEqual([]);
    const failed = await failedChecks(model, { X: wide.X.toReversed(), y: wide.y.toReversed() });
    expect(failed.map(({ name }) => name).join()).toMatch(/fitness/);
  });

  test.each([
    ["two classes", { rows: 30, columns: 200, classes: 2, gap: 0.4 }],
    ["200 classes", { rows: 600, columns: 60, classes: 200, gap: 1.5 }],
    ["far more rows than columns", { rows: 9000, columns: 6, classes: 3, gap: 3 }],
  ])("learns %s with default options", async (_, shape) => {
    const { X, y, unseen } = blobs(shape);
    expect(score(await new Method().fit(X, y), unseen)).toBeGreaterThan(0.9);
  });

  test("finds the rare classes of unbalanced data", async () => {
    const { X, y, unseen } = blobs({ rows: 300, columns: 80 });
    const kept = y.map((label, row) => label === 0 || row < 15);
    const model = await new Method().fit(
      X.filter((_, row) => kept[row]),
      y.filter((_, row) => kept[row]),
    );
    expect(score(model, unseen)).toBeGreaterThan(0.9);
  });

  test("is nearest mean where each class has one row", async () => {
    const [X, y] = [wide.X.slice(0, 8), wide.y.slice(0, 8)];
    const nearest = await new NearestMean().fit(X, y);
    expect((await new Method().fit(X, y)).predict(wide.unseen.X)).toEqual(nearest.predict(wide.unseen.X));
  });

  test("transforms by its basis, in which a constant column has a row of zeros", async () => {
    const X = wide.X.map((row) => [7, ...row]);
    const model = await new Method({ ...few, preset: "paper" }).fit(X, wide.y);
    const expected = new Matrix(X).center("column").mmul(model.basis());
    expect(Matrix.sub(model.transform(X), expected).abs().max()).toBeLessThan(1e-9);
    expect(new Set(model.basis().getRow(0))).toEqual(new Set([0]));
  });
});

describe("the paper preset", () => {
  test("searches null(S_w) for 200 generations, and never loses its best", async () => {
    const reports = [];
    const model = await new DEFE({ preset: "paper" }).fit(wide.X, wide.y, {
      onProgress: (report) => reports.push(report),
    });
    // The rank is 39, and the 32 fitting rows of 8 classes vary within their classes in 24 directions.
    expect(model.search).toEqual({ outcome: "evolved", dimension: 15 });
    expect(model.options).toMatchObject({
      space: "null-within",
      whitening: "total",
      accuracyWeight: 0.5,
      mutationRate: 0.01,
    });
    const best = model.history.map((generation) => generation.best);
    expect(best).toHaveLength(200);
    expect(best[199]).toBeGreaterThan(best[0]);
    expect(model.history[199].mean).toBeGreaterThan(model.history[0].mean);
    expect(reports.at(-1)).toEqual({ stage: "search", path: [], done: 200, total: 200, bestFitness: best[199] });
  });

  test("picks another space on tall data, and refuses null(S_w) by name", async () => {
    expect((await new DEFE({ ...quick, preset: "paper" }).fit(tall.X, tall.y)).options.space).toBe("range-between");
    await expect(new DEFE({ preset: "paper", space: "null-within" }).fit(tall.X, tall.y)).rejects.toThrow(
      /more rows than columns/,
    );
  });

  test("uses a space of one dimension as it is", async () => {
    const { X, y, unseen } = blobs({ classes: 2, columns: 5, gap: 3 });
    const model = await new DEFE({ preset: "paper", space: "range-between" }).fit(X, y);
    expect(model.search).toEqual({ outcome: "whole-space", dimension: 1 });
    expect(score(model, unseen)).toBeGreaterThan(0.95);
  });

  test("warns where the rows are about as many as the columns", async () => {
    const { X, y } = blobs({ rows: 42, columns: 40 });
    expect((await new DEFE({ ...quick, preset: "paper" }).fit(X, y)).warnings.join()).toMatch(/Total whitening/);
    expect((await new DEFE({ ...quick, preset: "paper" }).fit(wide.X, wide.y)).warnings).toEqual([]);
  });

  test("stops after `patience` generations without gain", async () => {
    const model = await new DEFE({ preset: "paper", patience: 3, fitness: () => 1 }).fit(wide.X, wide.y);
    expect(model.history).toEqual(Array(4).fill({ best: 1, mean: 1 }));
  });

  test("BEFE resamples classes and votes, or rows where there are too few classes", async () => {
    const model = await new BEFE({ ...quick, preset: "paper" }).fit(wide.X, wide.y);
    expect(model.options).toMatchObject({ resample: "classes", fusion: "vote", replicates: 9 });
    expect(model.transform(wide.X).columns).toBe(
      model.members.reduce((total, member) => total + member.options.components, 0),
    );
    const { X, y } = blobs();
    expect((await new BEFE({ ...quick, preset: "paper" }).fit(X, y)).options.resample).toBe("rows");
  });
});

describe("the tuned preset", () => {
  test("keeps the whole space where every direction parts some classes", async () => {
    const model = await new DEFE().fit(wide.X, wide.y);
    expect(model.search).toEqual({ outcome: "whole-space", dimension: 7 });
    expect(model.history.length).toBeLessThan(200);
  });

  test("finds fewer features where the class means lie in a plane", async () => {
    const noise = blobs({ rows: 400, columns: 30, classes: 10, gap: 0 });
    const onCircle = ({ X, y }) => ({
      X: X.map((row, at) => row.map((value, j) => value + 3 * Math.cos((Math.PI * y[at]) / 5 + j))),
      y,
    });
    const data = onCircle(noise);
    const model = await new DEFE().fit(data.X, data.y);
    expect(model.search.outcome).not.toBe("whole-space");
    expect(model.options.components).toBeLessThanOrEqual(3);
    expect(score(model, onCircle(noise.unseen))).toBeGreaterThan(0.97);
    expect(await failedChecks(model, data)).toEqual([]);
  });

  test("evolves two features that beat the first two discriminant axes, which two far classes take", async () => {
    const near = blobs({ rows: 240, columns: 40, classes: 8 });
    const moved = ({ X, y }) => ({
      X: X.map((row, at) => row.map((value, j) => value + (j % 8 === y[at] && y[at] < 2 ? 20 : 0))),
      y,
    });
    const [{ X, y }, unseen] = [moved(near), moved(near.unseen)];
    const [evolved, first] = [
      await new DEFE({ components: 2 }).fit(X, y),
      await new DEFE({ components: 2, evolve: false }).fit(X, y),
    ];
    expect([evolved.search.outcome, first.search.outcome]).toEqual(["evolved", "first-axes"]);
    expect(evolved.transform(X).columns).toBe(2);
    expect(score(evolved, unseen)).toBeGreaterThan(score(first, unseen) + 0.05);
  });

  test("gives two features for two classes, with a warning, and no more than the rank", async () => {
    const { X, y } = blobs({ classes: 2, columns: 5 });
    const model = await new DEFE({ components: 2 }).fit(X, y);
    expect(model.transform(X).columns).toBe(2);
    expect(model.warnings.join()).toMatch(/span only 1 of the 2/);
    await expect(new DEFE({ components: 6 }).fit(X, y)).rejects.toThrow(/components is 6.*at most 5/);
  });

  test("is less sure of itself where groups show that repeated rows biased it", async () => {
    const patients = blobs({ rows: 30, columns: 100, classes: 2, gap: 0 });
    const [rows, y, groups] = [patients.X, patients.y, [...patients.y.keys()]].map((list) => [
      ...list,
      ...list,
      ...list,
    ]);
    // These repeats differ too much to be taken for copies.
    const errors = blobs({ rows: 90, columns: 100, classes: 2, gap: 0, seed: 5 }).X;
    const X = rows.map((row, at) => row.map((value, column) => value + 0.6 * errors[at][column]));
    const sureness = async (run) => {
      const model = await new DEFE({ scaling: "none" }).fit(X, y, run);
      return Matrix.rowVector(model.predictProba(patients.unseen.X).max("row")).mean();
    };
    expect(await sureness({ groups })).toBeLessThan((await sureness({})) - 0.2);
  });
});

describe("options", () => {
  test("a fitness function decides the search, and must give a number", async () => {
    const fit = (fitness) => new DEFE({ generations: 40, space: "full", fitness }).fit(tall.X, tall.y);
    const model = await fit(({ components }) => -Math.abs(components - 3));
    expect(model.options).toMatchObject({ components: 3, fitness: "custom", validationRows: 1 });
    await expect(fit(() => Number.NaN)).rejects.toThrow(/fitness function returned NaN/);
  });

  test.each([
    [{ preset: "fast" }, /preset of DEFE is "fast". Use "tuned" or "paper"/],
    [{ generations: 1.5 }, /generations.*whole number/],
    [{ validationRows: "leave-one-out", space: "full" }, /does not go with this space/],
  ])("%j is refused with what to change", (options, message) => {
    expect(() => new DEFE(options)).toThrow(message);
  });

  test("a table past the limit is refused before any arithmetic", async () => {
    const rows = [0, 1].map((value) => new Uint8Array(8001).fill(value));
    const y = Array.from({ length: 8001 }, (_, row) => row % 2);
    await expect(
      new DEFE().fit(
        y.map((label) => rows[label]),
        y,
      ),
    ).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
  });
});
