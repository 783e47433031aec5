import { expect, test } from "vitest";
import * as evofeat from "../../src/index.js";
import { blobs } from "../support/blobs.js";
import { argumentsFor, brief, findingsOf, reportOf } from "../support/report.js";

const { Impute, MRMR, NearestMean, Pipeline, SliceAggregate, SVM, stratifiedFolds, Tune } = evofeat;

test("confusions and curves are those of the held-out answers", async () => {
  const [data, comparison, options] = await argumentsFor(blobs({ gap: 0.2 }), { mean: new NearestMean() });
  const [{ truth, predictions, probabilities }] = comparison.methods;
  const [{ confusion, curves }] = (await findingsOf(data, comparison, options)).methods;
  const { counts } = evofeat.confusionMatrix(truth, predictions);
  expect(confusion.map(({ count }) => count)).toEqual(counts.to1DArray().filter((count) => count > 0));
  for (const { actual, predicted, count } of confusion) expect(count).toBe(counts.get(actual, predicted));

  for (const { actual, roc, precisionRecall } of curves) {
    const { heights: precision, area: averagePrecision } = precisionRecall;
    const ranked = [...truth.keys()].sort((a, b) => probabilities.get(b, actual) - probabilities.get(a, actual));
    const places = [...ranked.keys()].filter((place) => truth[ranked[place]] === actual);
    expect(precision[50]).toBeCloseTo(10 / (places[9] + 1), 4);
    expect(precision[100]).toBeCloseTo(20 / (places[19] + 1), 4);
    expect(averagePrecision).toBeCloseTo(places.reduce((sum, place, hit) => sum + (hit + 1) / (place + 1), 0) / 20, 12);
    // A false positive rate of 0.1 allows 4 of the 40 other rows.
    expect(roc.heights[10]).toBe(places.filter((place, hit) => place - hit <= 4).length / 20);
    expect(roc.area).toBeCloseTo(1 - places.reduce((sum, place, hit) => sum + place - hit, 0) / (20 * 40), 12);
  }
});

test("held-out rows play no part in the map that they are drawn on", async () => {
  const [data, comparison, options] = await argumentsFor(blobs({ classes: 4 }), { mean: new NearestMean() });
  const [changed, ...others] = comparison.methods[0].folds[0].test;
  const X = data.X.map((row, at) => (at === changed ? row.map((x) => 50 * x) : row));
  const pointsOf = async (of) => (await findingsOf(of, comparison, options)).map.points;
  const [before, after] = [await pointsOf(data), await pointsOf({ ...data, X })];
  expect(before).toHaveLength(60);
  expect(before.filter(({ heldOut }) => heldOut)).toHaveLength(others.length + 1);
  const moved = after.filter(({ x, y }, at) => x !== before[at].x || y !== before[at].y);
  expect(moved.map(({ name }) => name)).toEqual([`row ${changed + 1}`]);
});

test("slices after a selection are named by the data's own columns", async () => {
  const { X, y } = blobs();
  const featureNames = X[0].map((_, column) => `gene ${column}`);
  const selector = new MRMR({ count: 8 });
  const estimators = { both: new Pipeline([selector, new SliceAggregate({ ...brief, slices: 2 })]) };
  const [data, comparison, options] = await argumentsFor(
    { X, y, featureNames, imageSize: { width: 8, height: 5 } },
    estimators,
  );
  const { train } = comparison.methods[0].folds[0];
  const { selected } = await selector.fit(
    train.map((row) => X[row]),
    train.map((row) => y[row]),
  );
  const [{ slices, masks }] = (await findingsOf(data, comparison, options)).slicings;
  expect(slices.flatMap(({ columns }) => columns).sort()).toEqual(
    Array.from(selected, (at) => featureNames[at]).sort(),
  );
  const white = ({ levels: grey }) =>
    featureNames.filter((_, pixel) => Buffer.from(grey, "base64")[pixel] === 255).sort();
  expect(masks.map(white)).toEqual(slices.map(({ columns }) => columns.toSorted()));
});

test("data with one direction gets a note in place of the map, and numbered classes keep their order", async () => {
  const X = Array.from({ length: 30 }, (_, row) => [10 * (row % 3) + row / 30]);
  const data = { X, y: X.map((_, row) => ["s1", "s2", "s10"][row % 3]) };
  const { map, notes, classes, methods } = await findingsOf(...(await argumentsFor(data, { mean: new NearestMean() })));
  expect(map).toBeNull();
  expect(notes).toEqual([expect.stringMatching(/no map.*two directions/)]);
  expect(classes).toEqual(["s1", "s2", "s10"]);
  expect(methods[0].curves.map(({ precisionRecall }) => precisionRecall.area)).toEqual([1, 1, 1]);
});

test("a signal stops the report's fits", async () => {
  const [data, comparison, options] = await argumentsFor(blobs(), { mean: new NearestMean() });
  await expect(findingsOf(data, comparison, { ...options, signal: AbortSignal.abort() })).rejects.toMatchObject({
    code: "ABORTED",
  });
});

test("with two classes the curves are the rarer one's, whichever sorts first", async () => {
  const { X } = blobs();
  for (const rare of ["a", "z"]) {
    const y = X.map((_, row) => (row % 6 === 0 ? rare : "m"));
    const { classes, methods } = await reportOf({ X, y }, { mean: new NearestMean() });
    expect(methods[0].curves.map(({ actual }) => classes[actual])).toEqual([rare]);
  }
});

test("the facts give the options that are not defaults, the filled cells, and groups that a split tore apart", async () => {
  const { X, y } = blobs();
  const groups = y.map((_, row) => row >> 1);
  const data = { X: X.with(0, X[0].with(3, Number.NaN)), y, groups, missing: 1 };
  const estimators = { mine: new Pipeline([new Impute(), new MRMR({ count: 4 }), new SVM()]) };
  const splits = [{ train: [...y.keys()].slice(0, 41), test: [...y.keys()].slice(41) }];
  const design = { kind: "cohort", name: "later.csv" };
  const facts = new Map((await reportOf(data, estimators, { splits }, { design, seed: 7 })).provenance);
  expect(facts.get("Methods")).toContain("mine = impute + mrmr (count 4) + svm.");
  expect(facts.get("Groups")).toBe("30 groups, of which 1 had rows on both sides of a split");
  expect(facts.get("Splits")).toBe("training on 41 rows and testing on a second cohort of 19, later.csv");
  expect(facts.get("Missing cells")).toMatch(/^1 missing cell filled/);
  expect([facts.get("Seed"), facts.get("Leak notes")]).toEqual(["7", "no check was made"]);
});

test("a second cohort takes no part in the ranking of columns", async () => {
  const { X, y } = blobs();
  const splits = [{ train: [...y.keys()].slice(0, 30), test: [...y.keys()].slice(30) }];
  const estimators = { panel: new Pipeline([new MRMR({ count: 4 }), new SVM()]), bayes: new evofeat.NaiveBayes() };
  const rankingsOf = async (rows) =>
    (await reportOf({ X: rows, y }, estimators, { splits }, { design: { kind: "cohort", name: "b" } })).rankings;
  const marked = X.map((row, at) => (at < 30 ? row : row.with(39, 100 * y[at])));
  const byMethod = (rankings) => rankings.toSorted((a, b) => a.method.localeCompare(b.method));
  expect(byMethod(await rankingsOf(marked))).toEqual(byMethod(await rankingsOf(X)));
});

test("a panel is that of all rows, and its stability counts the splits' own picks, kept or fitted again", async () => {
  const { X, y } = blobs({ gap: 0.4 });
  const selector = new MRMR({ count: 6 });
  const picks = async (rows) =>
    (
      await selector.fit(
        rows.map((row) => X[row]),
        rows.map((row) => y[row]),
      )
    ).selected;
  const splits = stratifiedFolds(y);
  const bySplit = await Promise.all(splits.map(({ train }) => picks(train)));
  const expected = Array.from(await picks([...y.keys()]), (column) => ({
    name: `column ${column + 1}`,
    times: bySplit.filter((selected) => selected.includes(column)).length,
  }));
  expect(new Set(expected.map(({ times }) => times)).size).toBeGreaterThan(1);
  for (const keepModels of [true, false]) {
    const { rankings } = await reportOf(
      { X, y },
      { panel: new Pipeline([selector, new SVM()]) },
      { splits, keepModels },
    );
    expect(rankings).toMatchObject([{ isPanel: true, stability: { splits: 5 } }]);
    expect(new Set(rankings[0].columns.map(({ name, times }) => ({ name, times })))).toEqual(new Set(expected));
  }
});

test("a column's direction is that of the normalised counts where the method normalises", async () => {
  const { X, y } = blobs({ classes: 2, gap: 0 });
  // Class 1 was sequenced ten times as deeply, and has half the share of the first gene.
  const counts = X.map((row, at) => row.map((x, gene) => (100 + x) * (y[at] ? (gene === 0 ? 5 : 10) : 1)));
  const steps = [new evofeat.Normalize({ by: "sum" }), new MRMR({ count: 40 }), new SVM()];
  const { rankings } = await reportOf({ X: counts, y }, { panel: new Pipeline(steps) });
  expect(rankings[0].preparation).toEqual(["normalize"]);
  expect(rankings[0].columns.find(({ name }) => name === "column 1").alone).toMatchObject({
    highest: 0,
    aucOf: 1,
    auc: 0,
  });
});

test("columns are an axis where their names are wavelengths or their values are smooth, and not where they are ids", async () => {
  const { X, y } = blobs();
  const axisOf = async (rows, name) =>
    (
      await reportOf({ X: rows, y, featureNames: X[0].map((_, at) => name(at)) }, { mean: new NearestMean() })
    ).spectra?.axis.slice(0, 2);
  expect(await axisOf(X, (at) => `${4000 - 4 * at} cm-1`)).toEqual([4000, 3996]);
  expect(
    await axisOf(
      X.map((row) => row.map((_, end) => row.slice(0, end + 1).reduce((total, x) => total + x))),
      (at) => `band ${at}`,
    ),
  ).toEqual([1, 2]);
  expect(await axisOf(X, (at) => `${at}`)).toBeUndefined();
  expect(await axisOf(X, (at) => `${100 + at ** 3}`)).toBeUndefined();
});

test("what a method chose for itself is told in words", async () => {
  const tuned = new Tune({ one: new Pipeline([new MRMR({ count: 1 }), new NearestMean()]), all: new NearestMean() });
  const { choices } = await reportOf(blobs({ classes: 6, gap: 0.8 }), { tuned });
  expect(choices).toEqual(["tuned: Its inner folds chose all in 5 of 5 splits."]);
});
