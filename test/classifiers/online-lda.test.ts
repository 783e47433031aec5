import { inverse, Matrix } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { readSuite } from "../../bench/tables.js";
import { Random } from "../../src/data/random.js";
import { balancedAccuracy, OnlineLDA, Pipeline, ShrinkageLDA, Standardize } from "../../src/index.js";
import { loadModel } from "../../src/runtime.js";
import { blobs, score } from "../support/blobs.js";
import { sharedData, testWithData } from "../support/shared-data.js";

const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
const only = ({ X, y }, keep) => ({ X: X.filter((_, row) => keep(y[row], row)), y: y.filter(keep) });
const fit = ({ X, y }, options?) => new OnlineLDA(options).fit(X, y);
const rejected = (model, rows, reject = 0.1) => mean(model.predict(rows, { reject }).map((label) => label === null));
const gap = (a, b) => Matrix.sub(a, b).abs().max();

/** Learns one row at a time, in an order that the seed sets. */
async function grow({ X, y }, seed, after = (model) => model) {
  const [first, ...rest] = new Random(seed).shuffle([...y.keys()]);
  let model = await new OnlineLDA().fit([X[first]], [y[first]]);
  for (const row of rest) model = after(model.withExamples([X[row]], [y[row]]), row);
  return model;
}

function expectSameAnswers(model, other, rows) {
  expect([model.classes, model.counts, model.warnings]).toEqual([other.classes, other.counts, other.warnings]);
  expect(model.predict(rows, { reject: 0.2 })).toEqual(other.predict(rows, { reject: 0.2 }));
  expect(gap(model.predictProba(rows), other.predictProba(rows))).toBeLessThan(1e-9);
}

/** The manual's formulas on ml-matrix, with each example really left out. Classes are 0, 1, … */
function plainDistances({ X, y }, rows, { shrinkage, distance }) {
  const learn = (part) => {
    const members = [...new Set(y)].sort().map((label) => only(part, (own) => own === label).X);
    const means = members.map((lines) => new Matrix(lines).mean("column"));
    const residuals = new Matrix(part.X).sub(part.y.map((label) => means[label]));
    return { means, counts: members.map((lines) => lines.length), scatter: residuals.transpose().mmul(residuals) };
  };
  const whole = learn({ X, y });
  const [classes, columns] = [whole.means.length, X[0].length];
  const ridge = ((shrinkage / (1 - shrinkage)) * whole.scatter.trace()) / Math.min(X.length - classes, columns);
  const measure = ({ scatter }) => {
    const metric = inverse(Matrix.eye(columns).mul(ridge).add(scatter));
    return (a, b) =>
      Matrix.rowVector(a)
        .sub([b])
        .mmul(metric)
        .dot(Matrix.rowVector(a).sub([b]));
  };
  const parts = y.map((_, out) => learn(only({ X, y }, (_, row) => row !== out)));
  const noises = parts.map((part, row) => measure(part)(X[row], part.means[y[row]]) / (1 + 1 / part.counts[y[row]]));
  const noise = noises.sort((a, b) => a - b)[noises.length >> 1];
  const distancesOf = (part, row) => {
    const squared = measure(part);
    const errors = part.counts.map((count) => noise * (1 / count - 1 / Math.max(...whole.counts)));
    const gaps = part.means.map((centre, j) => squared(row, centre) - errors[j]);
    if (distance === "euclidean") return gaps.map((value) => Math.sqrt(value / noise));
    // Distances to the centre follow from those among the means, and the cosine from a triangle's three sides.
    const among = part.means.map((a, i) =>
      part.means.map((b, j) => (i === j ? 0 : squared(a, b) - errors[i] - errors[j])),
    );
    const spread = mean(among.flat()) / 2;
    const toRow = mean(gaps) - spread + noise / 2;
    return gaps.map((side, j) => {
      const toMean = mean(among[j]) - spread + noise / 2;
      return 1 - (toRow + toMean - side) / 2 / Math.sqrt(toRow * toMean);
    });
  };
  const heldOut = parts.map((part, row) => Math.min(...distancesOf(part, X[row]))).sort((a, b) => a - b);
  return { distances: new Matrix(rows.map((row) => distancesOf(whole, row))), heldOut };
}

describe.each([
  ["fewer rows than columns", 25],
  ["more rows than columns", 8],
])("with %s", (_, columns) => {
  test.each(["cosine", "euclidean"])("%s distances and the limits of reject follow the formulas", async (distance) => {
    const { unseen, ...all } = blobs({ rows: 24, columns });
    const data = only(all, (label, row) => label !== 2 || row < 9);
    const options = { shrinkage: 0.3, distance };
    const model = await fit(data, options);
    const { distances, heldOut } = plainDistances(data, unseen.X, options);
    expect(gap(model.distances(unseen.X), distances)).toBeLessThan(1e-9);
    // A new row exceeds the k-th of 19 distances with probability 1 − k/20.
    for (const k of [4, 10, 18]) {
      const expected = distances.min("row").map((nearest) => nearest > heldOut[k - 1]);
      expect(model.predict(unseen.X, { reject: 1 - k / 20 }).map((label) => label === null)).toEqual(expected);
      expect(model.predict(unseen.X, { maxDistance: heldOut[k - 1] }).map((label) => label === null)).toEqual(expected);
    }
  });
});

describe.each([
  ["all examples kept", { rows: 40, columns: 50 }],
  ["more examples than columns", { rows: 70, columns: 20 }],
  ["more examples than are kept", { rows: 500, columns: 12 }],
])("with %s", (_, shape) => {
  const { unseen, ...data } = blobs({ ...shape, classes: 4, gap: 0.6 });

  test("grown a row at a time in any order, it answers as one fit does", async () => {
    const whole = await fit(data);
    expect(score(whole, unseen)).toBeGreaterThan(score(await new ShrinkageLDA().fit(data.X, data.y), unseen) - 0.03);
    for (const seed of [1, 2]) expectSameAnswers(await grow(data, seed), whole, unseen.X);
  });

  test("saving and loading along the way changes no bit", async () => {
    const reloaded = await grow(data, 3, (model, row) => (row % 9 === 0 ? loadModel(JSON.stringify(model)) : model));
    const straight = await grow(data, 3);
    expect(JSON.stringify(reloaded)).toBe(JSON.stringify(straight));
    expect(loadModel(JSON.stringify(straight)).predictProba(unseen.X)).toEqual(straight.predictProba(unseen.X));
  });

  test("a change leaves the earlier model as it was", async () => {
    const model = await fit(data);
    const before = JSON.stringify(model);
    model.withExamples(unseen.X.slice(0, 3), [0, 1, 9]).withoutClasses([0]).predict(unseen.X);
    model.withoutClasses([1]);
    expect(JSON.stringify(model)).toBe(before);
    expect(model.predictProba(unseen.X)).toEqual((await fit(data)).predictProba(unseen.X));
  });
});

describe("forgetting a class", () => {
  test.each([50, 8])("is exact while every example is kept, with %i columns", async (columns) => {
    const { unseen, ...data } = blobs({ rows: 40, columns, classes: 4 });
    const others = await fit(only(data, (label) => label !== 1));
    expectSameAnswers((await fit(data)).withoutClasses([1]), others, unseen.X);
  });

  test("past that, keeps the class's spread and says so, also after saving", async () => {
    const { unseen, ...data } = blobs({ rows: 900, columns: 10 });
    const model = loadModel(JSON.stringify((await fit(data)).withoutClasses([1]))).withExamples([data.X[0]], [0]);
    expect(model).toMatchObject({ classes: [0, 2], counts: [301, 300] });
    expect(model.warnings).toEqual([expect.stringContaining("forgotten class")]);
    const refitted = await fit(only(data, (label) => label !== 1));
    expect(score(model, { X: unseen.X, y: refitted.predict(unseen.X) })).toBeGreaterThan(0.95);
  });

  test("refuses an unknown class, and the last one", async () => {
    const model = await fit(blobs());
    expect(() => model.withoutClasses([7])).toThrow("no class 7");
    expect(() => model.withoutClasses([0, 1, 2])).toThrow("every class");
  });
});

describe("reject", () => {
  const { unseen, ...all } = blobs({ rows: 160, columns: 100, classes: 8, gap: 0.8 });
  const [known, genuine] = [all, unseen].map((part) => only(part, (label) => label < 5));
  const strangers = only(unseen, (label) => label >= 5).X;

  test("turns away about its share of genuine rows, and most of an unknown class, as examples arrive", async () => {
    let model = await fit(only(known, (_, row) => row < 50));
    for (let row = 50; row < 100; row++) {
      model = model.withExamples([known.X[row]], [known.y[row]]);
      if (row % 10 < 9) continue;
      expect(Math.abs(rejected(model, genuine.X, 0.2) - 0.2)).toBeLessThan(0.12);
      expect(rejected(model, strangers)).toBeGreaterThan(0.9);
    }
    expect(rejected(model, strangers, 0)).toBe(0);
  });

  test("is not tightened by examples that are given twice", async () => {
    const twice = (await fit(known)).withExamples(known.X, known.y);
    expect(rejected(twice, genuine.X)).toBeCloseTo(rejected(await fit(known), genuine.X), 1);
  });

  test("works with one class, and warns until that has two examples", async () => {
    const { X } = only(known, (label) => label === 0);
    const first = await new OnlineLDA().fit([X[0]], ["mine"]);
    const ranking = [{ label: "mine", probability: 1 }];
    expect(first.classify(strangers[0], { reject: 0.1 })).toEqual({ label: "mine", probability: 1, ranking });
    expect(first.withExamples([X[0]], ["mine"]).warnings).toEqual([expect.stringContaining("turns no row away")]);
    const model = first.withExamples(X.slice(1), Array(X.length - 1).fill("mine"));
    expect(model.warnings).toEqual([]);
    expect(rejected(model, strangers)).toBeGreaterThan(0.9);
    expect(rejected(model, only(genuine, (label) => label === 0).X)).toBeLessThan(0.25);
  });
});

describe("OnlineLDA", () => {
  test("finds a new class from two examples, beside classes of thirty", async () => {
    const { unseen, ...data } = blobs({ rows: 90, columns: 600, gap: 0.3 });
    const { X, y } = only(data, (label, row) => label === 2 && row < 6);
    const model = (await fit(only(data, (label) => label < 2))).withExamples(X, y);
    expect(balancedAccuracy(unseen.y, model.predict(unseen.X))).toBeGreaterThan(0.9);
  });

  test("its saved size stops growing, within the bound in the manual", async () => {
    const { X, y } = blobs({ rows: 3000, columns: 30 });
    const sizes = [];
    for (const rows of [500, 3000])
      sizes.push(JSON.stringify(await fit({ X: X.slice(0, rows), y: y.slice(0, rows) })).length);
    expect(sizes[1] - sizes[0]).toBeLessThan(5);
    expect(sizes[1]).toBeLessThan(11 * 30 * (400 + 30 + 3) + 3000);
  });

  test.each([0, 1])("takes a shrinkage of %i", async (shrinkage) => {
    for (const columns of [10, 100]) {
      const { unseen, ...data } = blobs({ columns });
      expect(score(await fit(data, { shrinkage }), unseen)).toBeGreaterThan(0.9);
    }
  });

  test("warns of rows in other units, though it began with one row", async () => {
    const { unseen, ...data } = blobs();
    const model = await grow(data, 1);
    expect(model.warningsFor(unseen.X)).toEqual([]);
    expect(model.warningsFor([unseen.X[0], unseen.X[1].with(3, -999)])).toEqual([
      expect.stringContaining("the 2nd of"),
    ]);
    expect(model.warningsFor(unseen.X.map((row) => row.map((x) => x + 2)))).toEqual([
      expect.stringContaining("200 rows"),
    ]);
  });

  test("warns of groups, which it cannot hold out, and of a column that drowns the others", async () => {
    const { X, y } = blobs();
    const grouped = await new OnlineLDA().fit(X, y, { groups: y.map((_, row) => row >> 1) });
    expect(grouped.withExamples([X[0]], [0]).warnings).toEqual([expect.stringContaining("not one group")]);
    const loud = X.map((row) => row.with(4, 1e4 * row[4]));
    expect((await fit({ X: loud, y })).warnings).toEqual([expect.stringMatching(/Column 4.*Standardize/)]);
  });

  test("goes on learning at the end of a pipeline", async () => {
    const { unseen, ...data } = blobs();
    const [two, third] = [only(data, (label) => label < 2), only(data, (label) => label === 2)];
    const model = await new Pipeline([new Standardize(), new OnlineLDA()]).fit(two.X, two.y);
    expect(score(loadModel(JSON.stringify(model)).withExamples(third.X, third.y), unseen)).toBeGreaterThan(0.95);
  });

  test("refuses examples that do not fit, and says why", async () => {
    const { X, y } = blobs();
    const model = await fit({ X, y });
    expect(() => model.withExamples([X[0]], ["a"])).toThrow("the model's are numbers");
    expect(() => model.withExamples([X[0]], [0, 1])).toThrow("2 values, but X has 1 row");
    expect(() => model.withExamples([[1, 2]], [0])).toThrow("fitted on 40");
    expect(() => model.withExamples([X[0].with(2, Number.NaN)], [0])).toThrow("row 0, column 2");
    const ids = Array.from({ length: 5000 }, (_, row) => row);
    expect(() => model.withExamples(Array(5000).fill(X[0]), ids)).toThrow("4096 classes");
  });
});

testWithData("on sentence embeddings it is right, knows what it does not know, and grows to the same", async () => {
  const [{ splits }] = readSuite(sharedData, ["banking"]);
  const results = [];
  for (const { train, test: unseen } of splits) {
    const ten = await fit(only(train, (label) => label < 10));
    const [genuine, strangers] = [only(unseen, (label) => label < 10), only(unseen, (label) => label >= 10)];
    const later = ten.withExamples(genuine.X.slice(0, 2), genuine.y.slice(0, 2));
    const shares = [rejected(ten, genuine.X), rejected(later, genuine.X.slice(2)), rejected(ten, strangers.X)];
    results.push([score(await fit(train), unseen), ...shares]);
  }
  const [accuracy, before, after, unknown] = new Matrix(results).mean("column");
  expect(accuracy).toBeGreaterThanOrEqual(0.878);
  expect(Math.min(before, after)).toBeGreaterThanOrEqual(0.05);
  expect(Math.max(before, after)).toBeLessThanOrEqual(0.14);
  expect(unknown).toBeGreaterThanOrEqual(0.75);
  expectSameAnswers(await grow(splits[0].train, 1), await fit(splits[0].train), splits[0].test.X);
});
