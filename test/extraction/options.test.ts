import { describe, expect, test } from "vitest";
import { BEFE, DEFE, DirectLDA, EvolutionaryPursuit, PCA, ShrinkageLDA } from "../../src/index.js";
import { blobs } from "../support/blobs.js";

const { X, y, unseen } = blobs({ rows: 24, columns: 60, classes: 6 });
const quick = { generations: 3, populationSize: 8 };

describe.each([DEFE, BEFE].map((Method) => [Method.name, Method]))("%s", (_, Method) => {
  test.each([
    [{ whitening: "none", shrinkage: 0.2 }, /shrinkage is 0.2, but it has no effect/],
    [{ accuracyWeight: 0.99 }, /accuracyWeight needs the paper's search/],
    [{ space: "full" }, /space needs the paper's search/],
    [{ evolve: false }, /populationSize, generations had no effect, because evolve is false/],
    [{ components: 2, mutationRate: 0.5 }, /mutationRate had no effect/],
    [{ preset: "paper", fitness: () => 1, accuracyWeight: 0.9 }, /accuracyWeight had no effect/],
    [{ preset: "paper", validationRows: 9 }, /validationRows is 9, but at most 3/],
    [{ preset: "paper", fitness: "custom" }, /Pass the function itself/],
  ])("warns of %j", async (options, message) => {
    expect((await new Method({ ...quick, ...options }).fit(X, y)).warnings.join()).toMatch(message);
  });

  test.each([
    {},
    { preset: "paper" },
    { components: 2 },
    { kernel: "rbf" },
    { whitening: "none" },
    { space: "full", validationRows: 1 },
  ])("obeys %j in silence, and so again from its model's options", async (options) => {
    const model = await new Method({ ...quick, ...options }).fit(X, y);
    expect([model.warnings, (await new Method(model.options).fit(X, y)).warnings]).toEqual([[], []]);
  });

  test("has even probabilities where the class means coincide", async () => {
    const model = await new Method({
      ...quick,
      preset: "paper",
      space: "range-within",
      ...(Method === BEFE && { resample: "rows", fusion: "average" }),
    }).fit(X, y);
    expect(model.predictProba(unseen.X).max()).toBeCloseTo(1 / 6, 9);
  });
});

test("the paper's BEFE searches on three rows a class, and says so where it cannot on one", async () => {
  const fit = (rows) => {
    const few = blobs({ rows, columns: 60, classes: 3 });
    return new BEFE({ ...quick, preset: "paper" }).fit(few.X, few.y);
  };
  expect((await fit(9)).members.map(({ search }) => search.outcome)).toEqual(Array(9).fill("evolved"));
  expect((await fit(3)).warnings.join()).toMatch(/no search ran/);
});

test("EvolutionaryPursuit warns of more components than there are axes", async () => {
  const { warnings } = await new EvolutionaryPursuit({ ...quick, components: 40 }).fit(X, y);
  expect(warnings.join()).toMatch(/components is 40.*only 23/);
});

test.each([DEFE, BEFE, ShrinkageLDA, DirectLDA, PCA].map((Method) => [Method.name, Method]))(
  "%s refuses too many components before any work",
  async (_, Method) => {
    const reports = [];
    const fit = new Method({ components: 24 }).fit(X, y, { onProgress: (report) => reports.push(report) });
    await expect(fit).rejects.toMatchObject({
      code: "INVALID_OPTION",
      option: "components",
      message: expect.stringMatching(/can /),
    });
    expect(reports).toEqual([]);
  },
);
