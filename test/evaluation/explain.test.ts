import { describe, expect, test } from "vitest";
import {
  AutoClassifier,
  AutoRegressor,
  explain,
  Impute,
  NaiveBayes,
  Pipeline,
  Ridge,
  retrieve,
  ShrinkageLDA,
  SVM,
} from "../../src/index.js";
import { blobs } from "../support/blobs.js";
import { normals } from "../support/draws.js";
import { mixtures } from "../support/spectra.js";
import { times } from "../support/tables.js";

const MARKERS = [11, 402, 777, 1300, 1999];
const leaders = (ranking, count) =>
  ranking
    .slice(0, count)
    .map(({ column }) => column)
    .sort((a, b) => a - b);

/** 2,000 columns whose scales span some six powers of ten. */
function planted(seed, rows) {
  const normal = normals(seed);
  const scales = times(2000, () => 10 ** normal());
  const noise = times(rows, () => scales.map(normal));
  const classes = times(rows, (row) => row % 2);
  const inUnits = (shiftOf) =>
    noise.map((row, at) => row.map((value, j) => scales[j] * (3 + value + (MARKERS.includes(j) ? shiftOf(at) : 0))));
  const amounts = noise.map((row) => MARKERS.reduce((total, j) => total + row[j], 0.5 * normal()));
  return { classes, shifted: inUnits((row) => 1.5 * classes[row]), amounts, plain: inUnits(() => 0) };
}

test("five planted markers lead for both automatic estimators, in nine seeds of ten", async () => {
  const found = [0, 0];
  for (let seed = 1; seed <= 10; seed++) {
    const { classes, shifted, amounts, plain } = planted(seed, 150);
    const rankings = [
      explain(await new AutoClassifier().fit(shifted, classes), shifted),
      explain(await new AutoRegressor().fit(plain, amounts), plain),
    ];
    for (const [at, ranking] of rankings.entries()) found[at] += Number(`${leaders(ranking, 5)}` === `${MARKERS}`);
  }
  expect(Math.min(...found)).toBeGreaterThanOrEqual(9);
}, 240_000);

test("a planted band leads in spectra, and a planted patch in pictures", async () => {
  const { X, y } = mixtures();
  for (const model of [
    await new AutoRegressor().fit(X, y),
    await new AutoClassifier().fit(
      X,
      y.map((amount) => amount > 10),
    ),
  ]) {
    expect(leaders(explain(model, X), 3).every((column) => Math.abs(column - 100) <= 4)).toBe(true);
  }
  const normal = normals(1);
  const isInPatch = (pixel) => pixel % 20 >= 14 && pixel < 120;
  const pictures = times(40, (row) => times(400, (pixel) => normal() + (isInPatch(pixel) ? 2 * (row % 2) : 0)));
  const model = await new AutoClassifier({ representations: ["picture"] }).fit(
    pictures,
    times(40, (row) => row % 2),
    { imageSize: { width: 20, height: 20 } },
  );
  expect(leaders(explain(model, pictures), 10).filter(isInPatch).length).toBeGreaterThanOrEqual(5);
});

describe("on two columns of ten that count", () => {
  const normal = normals(2);
  const X = times(200, () => times(10, normal));
  const outside = X.map((row) => row[3] ** 2 + row[7] ** 2 > 1.4);
  const sums = X.map((row) => 2 * row[3] - row[7] + 0.01 * normal());

  test.each([
    [new SVM({ kernel: "rbf" })],
    [new ShrinkageLDA({ kernel: "rbf" })],
    [new Pipeline([new Impute(), new NaiveBayes()])],
  ])("a curved boundary is found through $method", async (estimator) => {
    expect(leaders(explain(await estimator.fit(X, outside), X), 2)).toEqual([3, 7]);
  });

  test("a linear model gives its importance, and one row its own terms", async () => {
    const model = await new Ridge().fit(X, sums);
    expect(explain(model, X)).toEqual(model.importance());
    const [first, second] = explain(model, [times(10, (column) => (column === 7 ? 3 : column === 3 ? 1 : 0))]);
    expect([first.column, second.column]).toEqual([7, 3]);
    expect(first.weight).toBeCloseTo(-3, 0);
    expect(second.weight).toBeCloseTo(2, 0);
  });

  test("one row's weights speak for the class that it gets, whichever that is", async () => {
    const model = await new AutoClassifier().fit(
      X,
      sums.map((value) => value > 0),
    );
    for (const sign of [-1, 1])
      expect(explain(model, [times(10, (column) => (column === 7 ? 2 * sign : 0))])[0]).toMatchObject({
        column: 7,
        weight: expect.toSatisfy((weight) => weight > 0),
      });
  });

  test("a model of the caller's own is explained, and anything else refused", () => {
    expect(leaders(explain({ predict: (rows) => rows.getColumn(5) }, X), 1)).toEqual([5]);
    expect(() => explain({}, X)).toThrow(/Pass a fitted classifier or regressor/);
  });
});

test("retrieve ranks by the shared class, and an unknown query by the cosine", async () => {
  const { X, y, unseen } = blobs({ rows: 80, classes: 4, gap: 3 });
  const model = await new AutoClassifier().fit(
    X.filter((_, row) => y[row] < 3),
    y.filter((own) => own < 3),
  );
  const found = retrieve(model, unseen.X.slice(0, 4), X, { count: 5, reject: 0.1 });
  expect(found.map((matches) => matches.length)).toEqual([5, 5, 5, 5]);
  const stranger = unseen.y.indexOf(3);
  expect(found[stranger].map(({ index }) => y[index])).toEqual([3, 3, 3, 3, 3]);
  const [known] = retrieve(
    model,
    [X[0]],
    X.filter((_, row) => y[row] < 3),
    { count: 1, reject: 0 },
  );
  expect(known[0].score).toBeGreaterThan(0.9);
  expect(y.filter((own) => own < 3)[known[0].index]).toBe(y[0]);
});
