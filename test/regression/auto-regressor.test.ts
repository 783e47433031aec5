import { expect, test } from "vitest";
import { AutoClassifier, AutoRegressor, Impute, Pipeline, Ridge, rmse } from "../../src/index.js";
import { createWorkers } from "../../src/workers/index.js";
import { mixtures, normals } from "../support/spectra.js";

const { X, y, unseen } = mixtures({ noise: 0.01 });
const errorOf = (model, rows = unseen) => rmse(rows.y, model.predict(rows.X));
const coverageOf = (model, rows = unseen) =>
  model.predictInterval(rows.X).filter(({ low, high }, row) => low <= rows.y[row] && rows.y[row] <= high).length /
  rows.y.length;

test("on spectra it beats ridge by slices and weighted bands, and is the weighted mean of its members", async () => {
  const model = await new AutoRegressor().fit(X, y);
  expect(errorOf(model)).toBeLessThan(0.9 * errorOf(await new Ridge().fit(X, y)));
  expect(model.members.map(({ name }) => name).join()).toMatch(/weighted|slices/);
  expect(model.members.length).toBeLessThanOrEqual(8);
  const mean = model.members.reduce((total, member) => total + member.weight * member.model.predict(unseen.X)[0], 0);
  expect(model.predict(unseen.X)[0]).toBeCloseTo(mean, 10);
  expect(Math.abs(model.candidates[0].rmse / errorOf(model) - 1)).toBeLessThan(0.4);
});

test("workers give the same model", async () => {
  const workers = createWorkers(2);
  const spread = await new AutoRegressor().fit(X, y, { workers }).finally(() => workers.close());
  expect(JSON.stringify(spread)).toBe(JSON.stringify(await new AutoRegressor().fit(X, y)));
});

test.each([1e-60, 1e60])("the target's unit changes nothing, at %d", async (unit) => {
  const model = await new AutoRegressor().fit(
    X,
    y.map((value) => value * unit),
  );
  const scaled = { X: unseen.X, y: unseen.y.map((value) => value * unit) };
  expect(errorOf(model, scaled) / unit / errorOf(await new AutoRegressor().fit(X, y))).toBeCloseTo(1, 4);
});

test("replicates do not narrow the intervals, whether or not they are named as groups", async () => {
  const normal = normals(2);
  const noisy = (rows) => ({ X: rows.X, y: rows.y.map((value) => value + normal()) });
  const [few, fresh] = [noisy(mixtures({ rows: 40 })), noisy(mixtures().unseen)];
  const rows = [0, 1, 2].flatMap(() => few.X.map((row) => row.map((value) => value + 1e-4 * normal())));
  const targets = [...few.y, ...few.y, ...few.y];
  for (const groups of [rows.map((_, at) => at % 40), undefined]) {
    const model = await new AutoRegressor().fit(rows, targets, { groups });
    expect(coverageOf(model, fresh)).toBeGreaterThan(0.8);
    expect(errorOf(model, fresh)).toBeLessThan(1.5);
  }
});

test("one group gets a model and a warning", async () => {
  const model = await new AutoRegressor().fit(X, y, { groups: y.map(() => "a") });
  expect(model.warnings).toEqual([expect.stringMatching(/All rows are of one group/)]);
});

test("a wild cell is mended, and a row with no measurement gets no answer", async () => {
  const model = await new Pipeline([new Impute(), new AutoRegressor()]).fit(X, y);
  const spoilt = unseen.X.map((row, at) => row.with(at % 90, -999));
  expect(errorOf(model, { X: spoilt, y: unseen.y })).toBeLessThan(1.05 * errorOf(model));
  const empty = [X[0].map(() => null)];
  expect([model.predict(empty), model.predictInterval(empty)]).toEqual([[null], [null]]);
});

test("a long table has at most three members, and intervals from all of its rows", async () => {
  const long = mixtures({ rows: 1500, noise: 0.03 });
  const model = await new AutoRegressor().fit(long.X, long.y);
  expect(model.members.length).toBeLessThanOrEqual(3);
  expect(Math.abs(coverageOf(model, long.unseen) - 0.9)).toBeLessThan(0.05);
});

test("both automatic estimators see a curve in a row that is mostly noise", async () => {
  const normal = normals(3);
  const rows = X.map((row) => [...row, ...Array.from({ length: 480 }, normal)]);
  expect((await new AutoRegressor().fit(rows, y)).options.representations).toContain("derivative-slices");
  expect(
    (
      await new AutoClassifier().fit(
        rows,
        y.map((value) => value > 10),
      )
    ).options.representations,
  ).toContain("derivative");
});
