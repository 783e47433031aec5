import { expect, test } from "vitest";
import { resample } from "../../src/data/series.js";
import {
  AutoClassifier,
  AutoRegressor,
  crossValidate,
  Impute,
  NearestMean,
  Pipeline,
  r2,
  SeriesFeatures,
  ShrinkageLDA,
} from "../../src/index.js";
import { loadModel } from "../../src/runtime.js";
import { createWorkers } from "../../src/workers/index.js";
import { blobs, score } from "../support/blobs.js";
import { bumps } from "../support/series.js";

const { X, y, unseen } = bumps();
const flat = (rows) => rows.map((row) => row.flat());
const points = (rows) => rows.map((row) => row[0].map((_, at) => row.map((channel) => channel[at])));
const saved = (model) => JSON.stringify(model);

test("nested rows, a tensor and flat rows with their channels give one model, which keeps its shape", async () => {
  const model = await new AutoClassifier().fit(X, y);
  expect([model.members[0].name, score(model, unseen) > 0.95]).toEqual(["series", true]);
  const tensor = (rows) => ({ data: Float64Array.from(rows.flat(2)), dims: [rows.length, 2, 80] });
  expect(saved(await new AutoClassifier().fit(tensor(X), y))).toBe(saved(model));
  const workers = createWorkers(2);
  expect(
    saved(
      await new AutoClassifier().fit(flat(X), y, { series: { channels: 2 }, workers }).finally(() => workers.close()),
    ),
  ).toBe(saved(model));
  const loaded = loadModel(saved(model));
  expect(loaded.shape).toEqual({ kind: "series", channels: 2, length: 80, interleaved: false, resampled: false });
  for (const rows of [unseen.X, flat(unseen.X), tensor(unseen.X)])
    expect(loaded.predict(rows)).toEqual(model.predict(unseen.X));
  const [row] = unseen.X;
  for (const one of [row.flat(), tensor([row]), { ...tensor([row]), dims: [2, 80] }])
    expect(loaded.classify(one)).toEqual(model.classify(row));
});

test("lists of points give the features that channels do", async () => {
  const expected = (await new SeriesFeatures().fit(X)).transform(unseen.X);
  const model = await new SeriesFeatures().fit(points(X), undefined, { series: { interleaved: true } });
  expect(model.transform(points(unseen.X))).toEqual(expected);
  expect(model.transform(flat(points(unseen.X)))).toEqual(expected);
});

test("a row of another shape gets an error that gives both", async () => {
  const model = await new NearestMean().fit(X, y);
  const [row] = X;
  expect(() => model.predict([row, [...row, row[0]]])).toThrow(
    /Row 1 of X has 3 channels of 80 values.*fitted on 2 channels of 80 values/,
  );
  expect(() => model.predict([row.map((channel) => channel.slice(5))])).toThrow(
    /2 channels of 75 values, but the model was fitted on 2 channels of 80/,
  );
  expect(() => model.predict([row.flat().slice(1)])).toThrow(/159 values.*2 channels of 80/);
  expect(() => model.predict(points([row]))).toThrow(/80 channels of 2 values.*interleaved/);
  await expect(new NearestMean().fit(flat(X), y, { series: { channels: 3 } })).rejects.toThrow(
    /160 values, which are not 3 channels/,
  );
  await expect(new NearestMean().fit(X, y, { series: { chanels: 2 } })).rejects.toThrow(/no option "chanels"/);
  const plain = await new NearestMean().fit(flat(X), y);
  expect(() => plain.predict(X)).toThrow(/flat rows are needed/);
});

test("series of unequal length are resampled, in the fit, in folds and afterwards", async () => {
  const uneven = bumps({ unequal: true });
  await expect(new AutoClassifier().fit(uneven.X, uneven.y)).rejects.toThrow(/unequal length.*series/);
  const estimator = new Pipeline([new Impute(), new SeriesFeatures(), new ShrinkageLDA()]);
  const model = loadModel(saved(await estimator.fit(uneven.X, uneven.y, { series: {} })));
  for (const length of [70, 140]) expect(score(model, bumps({ length, seed: 2 }).unseen)).toBeGreaterThan(0.85);
  expect(model.predict([uneven.X[0].map((channel) => channel.with(3, null))])).toEqual(["up"]);
  expect(() => model.predict([uneven.X[0].map((channel) => channel.with(3, "4"))])).toThrow(
    /"4" at row 0, channel 0, place 3/,
  );
  expect((await crossValidate(estimator, uneven.X, uneven.y, { series: {} })).mean).toBeGreaterThan(0.9);
});

test("resampling keeps a line and its ends, and averages what is too fine to keep", () => {
  const line = Float64Array.from({ length: 7 }, (_, at) => 3 * at);
  for (const length of [2, 4, 7, 13]) {
    expect([...resample(line, length)]).toEqual(
      Array.from({ length }, (_, at) => expect.closeTo((18 * at) / (length - 1), 12)),
    );
  }
  const ripple = Float64Array.from({ length: 101 }, (_, at) => (at % 2 === 0 ? 1 : -1));
  expect(Math.max(...resample(ripple, 11).subarray(1, -1).map(Math.abs))).toBeLessThan(0.05);
  expect([...resample(Float64Array.of(5), 3)]).toEqual([5, 5, 5]);
});

test("an untold series is found, and a table with no order does not get one", async () => {
  const single = bumps({ channels: 1, length: 200 });
  // Each bump becomes a burst of one of two rhythms, which no column and no mean shows.
  const bursts = flat(single.X).map((row, own) =>
    row.map((value, at) => value * (-1) ** ((at + (own >> 1)) >> (own % 2))),
  );
  const model = await new AutoClassifier().fit(bursts, single.y);
  expect(model.members[0].name).toBe("series");
  const plain = blobs({ columns: 100, gap: 0.25 });
  expect((await new AutoClassifier().fit(plain.X, plain.y)).candidates.map(({ name }) => name)).not.toContain("series");
});

test("AutoRegressor reads the size of a bump that comes at any moment", async () => {
  const sized = ({ X, y }) => {
    const sizes = y.map((_, row) => 1 + ((row * 7) % 11) / 5);
    return { X: X.map((row, at) => row.map((channel) => channel.map((value) => value * sizes[at]))), y: sizes };
  };
  const [known, fresh] = [sized(bumps({ rows: 50 })), sized(unseen)];
  const model = await new AutoRegressor().fit(known.X, known.y);
  expect(model.members[0].name).toContain("series");
  expect(r2(fresh.y, model.predict(fresh.X))).toBeGreaterThan(0.9);
});

test("a dead channel, and channels in other units, change little", async () => {
  const change = (rows) =>
    rows.map(([noise, signal]) => [
      noise.map((value) => 1e6 * value + 1e9),
      noise.map(() => 0.1),
      signal.map((value) => 1e-6 * value),
    ]);
  expect(score(await new AutoClassifier().fit(change(X), y), { X: change(unseen.X), y: unseen.y })).toBeGreaterThan(
    0.95,
  );
});

test.each([1, 3])("no shapelet holds a value of a training row, with %i of each row", async (copies) => {
  const few = flat(bumps({ rows: 6, channels: 1, length: 30 }).X);
  const { state } = (await new SeriesFeatures().fit(Array(copies).fill(few).flat())).toJSON();
  const floats = ({ base64 }) => new Float64Array(Uint8Array.from(Buffer.from(base64, "base64")).buffer);
  const [[centre], [factor]] = [floats(state.centres), floats(state.factors)];
  const known = new Set(few.flat().map((value) => ((value - centre) * factor).toFixed(9)));
  const held = state.shapelets
    .filter(({ normalised }) => !normalised)
    .flatMap(({ pieces }) => [...floats(pieces.values)]);
  expect(held.length).toBeGreaterThan(1000);
  expect(held.filter((value) => known.has(value.toFixed(9)))).toEqual([]);
});
