import { describe, expect, test } from "vitest";
import { Random } from "../../src/data/random.js";
import {
  AutoClassifier,
  accuracy,
  balancedAccuracy,
  crossValidate,
  DEFE,
  loadModel,
  Pipeline,
  ShrinkageLDA,
} from "../../src/index.js";
import { createWorkers } from "../../src/workers/index.js";
import { blobs } from "../support/blobs.js";

const random = new Random(1);
const noise = (size = 1) => size * (random.fraction() + random.fraction() + random.fraction() - 1.5) * 2;
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const table = (rows, classes, draw) => ({
  X: times(rows, (row) => draw(row % classes)),
  y: times(rows, (row) => row % classes),
});
const triedBy = (model) => new Set(model.candidates.map(({ name }) => name.replace(" (rbf)", "")));

/** A narrow or a wide bump, anywhere along a drifting baseline. */
const curve = (label) => {
  const [at, level] = [20 + 80 * random.fraction(), noise(3)];
  return times(120, (x) => level + Math.exp(-(((x - at) / (label ? 3 : 7)) ** 2)) + noise(0.01));
};
/** Upright or level stripes, at any phase. */
const stripes = (label) => {
  const phase = 7 * random.fraction();
  return times(16 * 12, (at) => Math.sin(phase + (label ? at % 16 : at >> 4)) + noise(0.1));
};
const data = blobs({ rows: 45, columns: 60, classes: 3, gap: 0.5 });

describe("what it tries", () => {
  test("curves get derivatives and convolutions, which see a shape wherever it lies", async () => {
    const [known, unseen] = [table(40, 2, curve), table(100, 2, curve)];
    const model = await new AutoClassifier().fit(known.X, known.y);
    expect([...triedBy(model)]).toEqual(expect.arrayContaining(["derivative", "convolutions"]));
    expect(model.members[0].name).toMatch(/convolutions/);
    expect(accuracy(unseen.y, model.predict(unseen.X))).toBeGreaterThan(0.95);
  });

  test("pictures get gradients, also inside cross-validation", async () => {
    const { X, y } = table(30, 2, stripes);
    const imageSize = { width: 16, height: 12 };
    const model = await new AutoClassifier().fit(X, y, { imageSize });
    expect(triedBy(model)).toEqual(new Set(["roots", "gradients", "picture"]));
    const onlyGradients = new AutoClassifier({ representations: ["gradients"] });
    expect((await crossValidate(onlyGradients, X, y, { imageSize })).mean).toBe(1);
    await expect(onlyGradients.fit(X, y)).rejects.toMatchObject({ option: "imageSize" });
  });

  test("other tables get neither", async () => {
    const model = await new AutoClassifier().fit(data.X, data.y);
    expect(triedBy(model)).toEqual(new Set(["raw", "roots", "sharp-roots", "squashed", "ranks"]));
  });

  test.each([
    [true, (phase) => times(3000, (x) => Math.sin(phase + x / 40) + noise(0.01))],
    [false, () => times(3000, () => noise())],
  ])("long rows are judged from stretches of them: curves is %s", async (isCurve, draw) => {
    const { X, y } = table(12, 2, () => draw(7 * random.fraction()));
    expect(triedBy(await new AutoClassifier().fit(X, y)).has("derivative")).toBe(isCurve);
  });

  test("a class that surrounds another goes to an RBF member", async () => {
    const ring = (label) => {
      const angle = 2 * Math.PI * random.fraction();
      return [Math.cos(angle), Math.sin(angle)].map((value) => value * (1 + 2 * label) + noise(0.2));
    };
    const [known, unseen] = [table(80, 2, ring), table(100, 2, ring)];
    const model = await new AutoClassifier().fit(known.X, known.y);
    expect(model.members[0].name).toMatch(/rbf/);
    expect(accuracy(unseen.y, model.predict(unseen.X))).toBeGreaterThan(0.95);
  });

  test("an unknown representation is refused with the list", () => {
    expect(() => new AutoClassifier({ representations: ["root"] })).toThrow(/"raw", "roots"/);
  });
});

describe("its members", () => {
  test("are at most maxMembers, heaviest first, and their weighted mean is the answer", async () => {
    const model = loadModel(JSON.stringify(await new AutoClassifier({ maxMembers: 3 }).fit(data.X, data.y)));
    const weights = model.members.map(({ weight }) => weight);
    expect(weights).toHaveLength(3);
    expect(weights).toEqual(weights.toSorted((a, b) => b - a));
    const parts = model.members.map(({ weight, model: member }) => member.predictProba(data.unseen.X).mul(weight));
    expect(
      parts
        .reduce((a, b) => a.add(b))
        .sub(model.predictProba(data.unseen.X))
        .abs()
        .max(),
    ).toBeLessThan(1e-12);
  });

  test.each(["ranks", "roots"])("of %s have the features that a user would get from their options", async (name) => {
    const { members } = await new AutoClassifier({ representations: [name] }).fit(data.X, data.y);
    for (const { model } of members) {
      const rebuilt = await new ("steps" in model ? Pipeline : ShrinkageLDA)(model.options).fit(data.X, data.y);
      expect(rebuilt.distances(data.unseen.X).sub(model.distances(data.unseen.X)).abs().max()).toBeLessThan(1e-6);
    }
  });

  test("are the same on workers", async () => {
    const workers = createWorkers(2);
    const spread = await new AutoClassifier().fit(data.X, data.y, { workers });
    await workers.close();
    expect(JSON.stringify(spread)).toBe(JSON.stringify(await new AutoClassifier().fit(data.X, data.y)));
  });
});

describe("honesty", () => {
  test("on noise it scores chance, and is at most 60% sure", async () => {
    const [sure, right] = [[], []];
    for (let draw = 0; draw < 6; draw++) {
      const [known, unseen] = [60, 200].map((rows) => table(rows, 2, () => times(500, () => noise())));
      const model = await new AutoClassifier().fit(known.X, known.y);
      sure.push(mean(model.predictProba(unseen.X).max("row")));
      right.push(accuracy(unseen.y, model.predict(unseen.X)));
    }
    expect(mean(sure)).toBeLessThanOrEqual(0.6);
    expect(Math.abs(mean(right) - 0.5)).toBeLessThan(0.05);
  });

  test("with groups, knowing a patient earns no candidate any credit", async () => {
    const patients = times(24, () => times(200, () => noise()));
    const groups = times(96, (row) => row >> 2);
    const [X, y] = [
      groups.map((patient) => patients[patient].map((value) => value + noise(0.7))),
      groups.map((patient) => patient % 2),
    ];
    const bestBrier = async (run) => (await new AutoClassifier().fit(X, y, run)).candidates[0].brier;
    expect(await bestBrier({})).toBeLessThan(0.05);
    expect(await bestBrier({ groups })).toBeGreaterThan(0.35);
  });

  test("a class of five rows beside 95 is found at equal priors", async () => {
    const draw = (label) => times(1000, (column) => noise() + (label && column < 100 ? 0.7 : 0));
    const y = times(100, (row) => Number(row < 5));
    const unseen = table(200, 2, draw);
    const model = await new AutoClassifier().fit(y.map(draw), y);
    expect(balancedAccuracy(unseen.y, model.predict(unseen.X, { priors: "equal" }))).toBeGreaterThan(0.8);
  });

  test("reject turns away about that share of genuine rows, and most of an unknown class", async () => {
    const { X, y, unseen } = blobs({ rows: 240, columns: 40, classes: 12, gap: 1.5 });
    const only = (rows, labels, isKnown) => rows.filter((_, row) => labels[row] < 8 === isKnown);
    const model = await new AutoClassifier().fit(only(X, y, true), only(y, y, true));
    const rejected = (isKnown) =>
      mean(model.predict(only(unseen.X, unseen.y, isKnown), { reject: 0.1 }).map((label) => Number(label === null)));
    expect(rejected(true)).toBeGreaterThan(0.02);
    expect(rejected(true)).toBeLessThan(0.16);
    expect(rejected(false)).toBeGreaterThan(0.75);
  });
});

describe("awkward sizes", () => {
  test.each([
    ["rows", 6, undefined],
    ["groups", 45, data.y],
  ])("with too few %s it falls back on DEFE, and says so", async (what, count, groups) => {
    const [X, y] = [data.X.slice(0, count), data.y.slice(0, count)];
    const model = await new AutoClassifier().fit(X, y, { groups });
    expect(model.warnings.join()).toMatch(new RegExp(`too few ${what}.*falls back on default DEFE`));
    expect(model.candidates).toEqual([]);
    expect(model.predictProba(X)).toEqual((await new DEFE().fit(X, y, { groups })).predictProba(X));
  });

  test("a class of one row is left out of the folds, and still known", async () => {
    const lone = data.X[0].map((value) => 3 - 2 * value);
    const model = await new AutoClassifier().fit([...data.X, lone], [...data.y, 9]);
    expect(model.candidates.length).toBeGreaterThan(0);
    expect(model.predict([lone])).toEqual([9]);
  });

  test("a long table is judged on a sample, and its members learn from every row", async () => {
    const { X, y, unseen } = blobs({ rows: 900, columns: 12, classes: 3 });
    const model = await new AutoClassifier({ representations: ["raw"], maxMembers: 1 }).fit(X, y);
    const { kernel } = model.members[0].model.options;
    const whole = await new DEFE({ scaling: "none", kernel, evolve: false }).fit(X, y);
    expect(model.predictProba(unseen.X)).toEqual(whole.predictProba(unseen.X));
  });
});
