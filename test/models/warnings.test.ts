import { expect, test } from "vitest";
import { crossValidate, Impute, loadModel, MRMR, NearestMean, Pipeline } from "../../src/index.js";
import { blobs } from "../support/blobs.js";

// Positive curves with a slope, 41 columns wide so that the last column has no partner in a vector.
const data = blobs({ rows: 40, columns: 41, classes: 2 });
const toCurves = (rows) => rows.map((row) => row.map((value, column) => 50 + column + value));
const [X, ordinary, { y }] = [toCurves(data.X), toCurves(data.unseen.X), data];
const featureNames = X[0].map((_, column) => `band ${column}`);
const model = await new NearestMean().fit(X, y, { featureNames });

test("names the row, the column, the value and the training range of a wild cell", () => {
  const rows = ordinary.with(11, ordinary[11].with(40, -999)).with(30, ordinary[30].with(2, 9999));
  const [least, most] = [Math.min, Math.max].map((pick) => Number(pick(...X.map((row) => row[40])).toPrecision(4)));
  expect(model.warningsFor(rows)).toEqual([
    `In 2 of the 200 rows, starting with the 12th, a value lies far outside its column's training range: -999 in column "band 40", which ran from ${least} to ${most}. Check for wrong units, and for codes that stand for a missing value.`,
  ]);
});

test("tells a change of units in one row, and a mild shift only where most rows share it", () => {
  expect(model.warningsFor([ordinary[0].map((value) => value / 10)]).join()).toMatch(
    /^In this row, many values lie far/,
  );
  const shifted = ordinary.map((row) => row.map((value) => value + 3.2));
  expect(model.warningsFor(shifted.slice(0, 1))).toEqual([]);
  expect(model.warningsFor(shifted).join()).toMatch(/batch effect/);
});

test.each([
  ["negative values", (value) => value - 20, /negative, and no training value was/],
  ["another scale", (value) => value / 255, /another scale/],
  ["the opposite shape", (value) => 255 - value, /rise and fall/],
])("tells %s in a picture, though few cells are far from their ranges", async (_, change, message) => {
  // The odd columns are mostly dark and the even ones mostly bright, and each spans 0 to 255 but for 60.
  const toPixels = (rows) =>
    rows.map((row) =>
      row
        .map((value) => Math.min(195, Math.max(0, 130 * value - 60)))
        .map((value, column) => (column % 2 ? value : 255 - value)),
    );
  const pixels = blobs({ rows: 80, columns: 400, classes: 2, gap: 0.1 });
  const seeing = await new NearestMean().fit(toPixels(pixels.X), pixels.y);
  const rows = toPixels(pixels.unseen.X);
  expect(seeing.warningsFor(rows)).toEqual([]);
  expect(seeing.warningsFor([rows[0].map(change)]).join()).toMatch(message);
});

test("passes over missing cells in a pipeline that imputes, unless most of a row is missing", async () => {
  const withGaps = (rows) => rows.map((row, at) => row.with(at % 41, null).with(40, at % 2 ? null : row[40]));
  const fitted = await new Pipeline([new Impute(), new NearestMean()]).fit(withGaps(X), y);
  const pipeline = loadModel(JSON.stringify(fitted.withClasses(withGaps(X.slice(0, 2)), [2, 2])));
  expect(pipeline.warningsFor(withGaps(ordinary))).toEqual([]);
  expect(pipeline.warningsFor([ordinary[0].with(0, null).with(40, -999)]).join()).toMatch(/-999 in the 41st column/);
  expect(pipeline.warningsFor([X[0].map((value, at) => (at < 5 ? value : null))]).join()).toMatch(
    /most values are missing/,
  );
});

test("looks only at a panel's columns", async () => {
  const panel = await new Pipeline([new MRMR({ count: 3 }), new NearestMean()]).fit(X, y);
  const only = ordinary[0].map((value, column) => (panel.steps[0].selected.includes(column) ? value : 0));
  expect(panel.warningsFor([only])).toEqual([]);
  expect(panel.warningsFor([only.with(panel.steps[0].selected[0], -999)])).toHaveLength(1);
});

test("takes the rows of an added class for ordinary", () => {
  const far = ordinary.map((row) => row.map((value) => value + 30));
  expect(model.warningsFor(far)).toHaveLength(1);
  const grown = model.withClasses(far.slice(0, 20), Array(20).fill(2));
  expect(grown.warningsFor([...far, ...ordinary])).toEqual([]);
  expect(model.warningsFor(far)).toHaveLength(1);
});

test("the models that cross-validation keeps can warn", async () => {
  const { models } = await crossValidate(new NearestMean(), X, y, { keepModels: true });
  expect(models[0].warningsFor([ordinary[0].with(0, -999)])).toHaveLength(1);
});
