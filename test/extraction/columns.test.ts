import { Matrix } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { BEFE, DEFE, DirectLDA, NearestMean, PCA, ShrinkageLDA } from "../../src/index.js";
import { scaleColumns } from "../../src/reference/columns.js";
import { learnScaling } from "../../src/reference/whitening.js";
import { blobs, score } from "../support/blobs.js";

const mapCells = ({ X, y }, change) => ({ X: X.map((row, at) => row.map((value, j) => change(value, j, y[at]))), y });
const { unseen, ...known } = blobs({ rows: 60, columns: 80, gap: 0.6 });
const largestGap = (a, b) => Matrix.sub(a, b).abs().max();

describe("bounds", () => {
  test("leave ordinary rows as they are, and hold one wild cell at a limit", async () => {
    const model = await new ShrinkageLDA().fit(known.X, known.y);
    const moves = Matrix.sub(unseen.X, known.X.concat(known.X, known.X, known.X).slice(0, 200)).mmul(model.basis());
    const before = model.transform(known.X.concat(known.X, known.X, known.X).slice(0, 200));
    expect(largestGap(Matrix.sub(model.transform(unseen.X), before), moves)).toBeLessThan(1e-9);
    expect(model.transform([unseen.X[0].with(3, -999)])).toEqual(model.transform([unseen.X[0].with(3, -1e9)]));
  });

  test.each([new PCA(), new DEFE({ preset: "paper", generations: 2 })])(
    "do not apply to $method as published",
    async (estimator) => {
      const model = await estimator.fit(known.X, known.y);
      const features = model.transform([unseen.X[0].with(3, 0), unseen.X[0].with(3, 1000)]);
      expect(features.get(1, 0) - features.get(0, 0)).toBeCloseTo(1000 * model.basis().get(3, 0), 6);
    },
  );

  test("make a low-variance column count while it keeps its scale, and not once it is swamped", async () => {
    const lowVariance = (data, noise) => mapCells(data, (value, j) => (j < 40 ? 1e-20 * value + noise : value));
    const { X, y } = lowVariance(known, 0);
    const model = await new DEFE({ scaling: "standard" }).fit(X, y);
    const centres = new Matrix(X).mean("column");
    const muted = mapCells(unseen, (value, j) => (j < 40 ? centres[j] : value));
    expect(largestGap(model.transform(lowVariance(unseen, 1e-9).X), model.transform(muted.X))).toBeLessThan(1e-9);
    expect(largestGap(model.transform(lowVariance(unseen, 0).X), model.transform(muted.X))).toBeGreaterThan(0.01);
  });

  test("widen to take in added classes that lie far outside them", async () => {
    const model = await new DEFE().fit([[0], [1], [2], [10], [11], [12]], [0, 0, 0, 1, 1, 1]);
    const larger = model.withClasses([[200], [400], [-300]], [2, 3, 4]);
    expect(larger.predict([[1], [11], [205], [390], [-290]])).toEqual([0, 1, 2, 3, 4]);
  });
});

describe("mixed units", () => {
  const [loud, loudUnseen] = [known, unseen].map((data) => ({
    ...data,
    X: data.X.map((row, at) => [...row, 1e7 * ((at * 7) % 11)]),
  }));
  const featureNames = loud.X[0].map((_, j) => (j === 80 ? "reads" : `gene ${j}`));

  test("do not blind ShrinkageLDA, which names the column", async () => {
    const model = await new ShrinkageLDA().fit(loud.X, loud.y, { featureNames });
    expect(score(model, loudUnseen)).toBeGreaterThan(0.95);
    expect(model.warnings.join()).toMatch(/Column "reads" varies/);
    const centred = new Matrix(loud.X).center("column");
    expect(largestGap(model.transform(loud.X), centred.mmul(model.basis()))).toBeLessThan(1e-6);
  });

  test.each([new NearestMean(), new DirectLDA(), new DEFE({ scaling: "none" })])(
    "draw a warning from $method",
    async (estimator) => {
      expect((await estimator.fit(loud.X, loud.y, { featureNames })).warnings.join()).toMatch(/"reads".*Standardize/);
      expect((await estimator.fit(known.X, known.y)).warnings).toEqual([]);
    },
  );

  test.each([DEFE, BEFE].map((Method) => [Method.name, Method]))(
    "do not hide five markers from %s's importance",
    async (_, Method) => {
      const markers = [7, 60, 111, 202, 299];
      const { X, y } = mapCells(
        blobs({ rows: 80, columns: 300, classes: 2, gap: 0 }),
        (noise, j, own) => (noise + (markers.includes(j) ? 2 * own : 0)) * 10 ** ((j % 7) - 3),
      );
      const first = (await new Method().fit(X, y)).importance().slice(0, 5);
      expect(first.map(({ column }) => column).sort((a, b) => a - b)).toEqual(markers);
      expect(first.every(({ weight }) => weight > 0)).toBe(true);
    },
  );
});

test.each([DEFE, ShrinkageLDA, NearestMean].map((Method) => [Method.name, Method]))(
  "%s's importance is the change in log odds for one deviation",
  async (_, Method) => {
    const { X, y } = blobs({ rows: 40, columns: 6, classes: 2, gap: 0.3 });
    const model = await new Method(Method === DEFE ? { scaling: "fisher" } : undefined).fit(X, y);
    const [{ column, weight }] = model.importance();
    const step = new Matrix(X).standardDeviation("column", { unbiased: false })[column];
    const rows = [0, step].map((value) => X[0].with(column, value));
    const [before, after] = model
      .predictProba(rows)
      .to2DArray()
      .map(([a, b]) => Math.log(b / a));
    expect(weight).toBeCloseTo(after - before, 9);
  },
);

test("BEFE's members choose different scalings, and one basis gives all their features", async () => {
  const { X, y } = mapCells(known, (value, j) => value * (1 + (j % 5)));
  const model = await new BEFE().fit(X, y);
  expect(new Set(model.members.map(({ options }) => options.scaling)).size).toBeGreaterThan(1);
  const scaled = scaleColumns(new Matrix(X), learnScaling(new Matrix(X), y, model.options.scaling));
  expect(largestGap(model.transform(X), scaled.mmul(model.basis()))).toBeLessThan(1e-6);
  const joined = X.map((row) => model.members.flatMap((member) => member.transform([row]).getRow(0)));
  expect(largestGap(model.transform(X), new Matrix(joined))).toBeLessThan(1e-9);
});
