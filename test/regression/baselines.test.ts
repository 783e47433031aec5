import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BandSelection, loadModel, Pipeline, PLS, Ridge, rmse, ShrinkageLDA } from "../../src/index.js";
import { relativeError } from "../../src/verify/check.js";
import { blobs, score } from "../support/blobs.js";
import { mixtures, normals } from "../support/spectra.js";

const cases = JSON.parse(readFileSync(new URL("scikit-learn-cases.json", import.meta.url), "utf8"));
const errorOf = (model, { X, y }) => rmse(y, model.predict(X));
const coverageOf = (model, { X, y }) =>
  model.predictInterval(X).filter(({ low, high }, row) => low <= y[row] && y[row] <= high).length / y.length;

test.each(cases)(
  "Ridge and PLS agree with scikit-learn on $rows × $columns",
  async ({ rows, columns, ridge, pls, scores }) => {
    const table = Array.from({ length: rows + 3 }, (_, i) =>
      Array.from(
        { length: columns },
        (_, j) => (((i * i * 7 + i * j * 13 + j * j * 5) % 101) * (1 + (j % 3))) / 10 + j,
      ),
    );
    const [X, unseen] = [table.slice(0, rows), table.slice(rows)];
    const y = X.map((row, at) => row[1] - 2 * row[4] + (at % 5));
    for (const [penalty, expected] of Object.entries(ridge)) {
      expect(
        relativeError((await new Ridge({ penalty: Number(penalty) }).fit(X, y)).predict(unseen), expected),
      ).toBeLessThan(1e-10);
    }
    for (const [components, expected] of Object.entries(pls)) {
      expect(
        relativeError((await new PLS({ components: Number(components) }).fit(X, y)).predict(unseen), expected),
      ).toBeLessThan(1e-10);
    }
    expect(relativeError((await new PLS({ components: 3 }).fit(X, y)).transform(unseen), scores)).toBeLessThan(1e-10);
  },
);

function line(rows, columns, seed, bend = 0) {
  const normal = normals(seed);
  const X = Array.from({ length: rows }, () => Array.from({ length: columns }, normal));
  return { X, y: X.map(([a, b]) => 5 + 3 * a - b + bend * a * b + 0.3 * normal()) };
}

test("a tall table gets the penalty that its wide form gets", async () => {
  const { X, y } = line(40, 10, 1);
  const repeated = X.map((row) => Array.from({ length: 90 }, (_, at) => row[at % 10] / 3));
  const [tall, wide] = [await new Ridge().fit(X, y), await new Ridge().fit(repeated, y)];
  expect(wide.options.penalty / tall.options.penalty).toBeCloseTo(1, 8);
  expect(
    relativeError(
      wide.predictInterval(repeated).map(({ low }) => low),
      tall.predictInterval(X).map(({ low }) => low),
    ),
  ).toBeLessThan(1e-8);
});

test.each([new Ridge(), new PLS()])(
  "$method weighs the columns by sign and size, and extrapolates with a warning",
  async (estimator) => {
    const { X, y } = line(200, 6, 2);
    const model = await estimator.fit(X, y);
    expect(
      model
        .importance()
        .slice(0, 2)
        .map(({ column, weight }) => [column, Math.round(weight)]),
    ).toEqual([
      [0, 3],
      [1, -1],
    ]);
    const far = [[12, 0, 0, 0, 0, 0]];
    expect(Math.abs(model.predict(far)[0] - 41)).toBeLessThan(1);
    expect(model.warningsFor(far)).toEqual([expect.stringMatching(/prediction lies outside the training targets/)]);
    expect(model.predict([...far, X[0]], { reject: 0.05 }).map((value) => value === null)).toEqual([true, false]);
  },
);

test.each([150, 2500])("the RBF kernel follows a bend, with honest intervals, on %i rows", async (rows) => {
  const [{ X, y }, unseen] = [line(rows, 3, 3, 2), line(1000, 3, 4, 2)];
  const model = await new Ridge({ kernel: "rbf" }).fit(X, y);
  expect(errorOf(model, unseen)).toBeLessThan(0.3 * errorOf(await new Ridge().fit(X, y), unseen));
  expect(Math.abs(coverageOf(model, unseen) - 0.9)).toBeLessThan(0.06);
  expect(() => model.importance()).toThrow(/not linear in the columns/);
});

test("PLS refuses more components than there are, and comes before a classifier of numbered classes", async () => {
  const { X, y, unseen } = blobs({ classes: 2 });
  await expect(new PLS({ components: 41 }).fit(X, y)).rejects.toThrow(/at most 40/);
  expect(score(await new Pipeline([new PLS({ components: 2 }), new ShrinkageLDA()]).fit(X, y), unseen)).toBeGreaterThan(
    0.95,
  );
});

test("BandSelection finds the target's band and names it, and the pipeline's intervals are honest", async () => {
  const { X, y, names, unseen } = mixtures({ noise: 0.01 });
  const fitted = await new Pipeline([new BandSelection(), new Ridge()]).fit(X, y, { featureNames: names });
  const model = loadModel(JSON.stringify(fitted));
  const { bands, selected, history } = model.steps[0];
  const band = bands.find(({ from, to }) => from <= 100 && to >= 100);
  expect(band.name).toBe(`${names[band.from]} to ${names[band.to]}`);
  expect(selected.length).toBeLessThan(60);
  expect(history.at(-1).best).toBeGreaterThan(history[0].best);
  expect(errorOf(model, unseen)).toBeLessThan(errorOf(await new Ridge().fit(X, y), unseen));
  expect(coverageOf(model, unseen)).toBeGreaterThan(0.82);
});

test("after a step that read the targets, intervals on noise still hold their share", async () => {
  const normal = normals(5);
  const draw = (rows) => ({
    X: Array.from({ length: rows }, () => Array.from({ length: 500 }, normal)),
    y: Array.from({ length: rows }, normal),
  });
  const { X, y } = draw(80);
  expect(
    coverageOf(await new Pipeline([new PLS({ components: 3 }), new Ridge()]).fit(X, y), draw(500)),
  ).toBeGreaterThan(0.8);
});
