import { describe, expect, test } from "vitest";
import { Random } from "../src/data/random.js";
import {
  AutoClassifier,
  columnStatistics,
  crossValidate,
  DEFE,
  Log,
  loadModel,
  Normalize,
  Pipeline,
  ShrinkageLDA,
  Standardize,
} from "../src/index.js";
import { createWorkers } from "../src/workers/index.js";
import { estimators } from "./estimators.js";
import { failureOf } from "./support/answers.js";
import { times } from "./support/tables.js";

/** Counts of three classes, each of which favours a few columns. */
function counts(rows, columns, entries, seed = 1) {
  const random = new Random(seed);
  const y = times(rows, (row) => row % 3);
  const lines = y.map((own) =>
    times(entries, (at) =>
      at % 4 === 0 && random.below(3) > 0 ? 3 * random.below(entries / 2) + own : random.below(columns),
    ),
  );
  const X = {
    rows,
    columns,
    indptr: times(rows + 1, (row) => row * entries),
    indices: lines.flat(),
    values: lines.flat().map(() => 1 + random.below(3)),
  };
  const dense = () =>
    lines.map((line, row) =>
      line.reduce(
        (cells, column, at) => cells.fill(cells[column] + X.values[row * entries + at], column, column + 1),
        new Float64Array(columns),
      ),
    );
  return { X, y, dense };
}

const [known, unseen] = [counts(90, 300, 24), counts(30, 300, 24, 2)];
const flat = (found) => found.to1DArray?.() ?? found;

describe("sparse rows give what dense ones do", () => {
  const counted = new Pipeline([new Normalize({ by: "sum" }), new Log(), new DEFE()]);
  test.each([...estimators, { name: "counts", make: () => counted }])("$name", async ({ make }) => {
    const estimator = make();
    const y = estimator.readsNumbers ? known.y.map((own, row) => own + row / 500) : known.y;
    const [sparse, dense] = [await estimator.fit(known.X, y), await estimator.fit(known.dense(), y)];
    const answer = (model, rows) => flat((model.predict ?? model.transform).call(model, rows));
    const expected = answer(dense, unseen.dense());
    for (const found of [answer(dense, unseen.X), answer(sparse, unseen.X)]) {
      // An axis may come with either sign.
      expect(
        found.reduce((most, value, at) => Math.max(most, Math.abs(Math.abs(value) - Math.abs(expected[at]))), 0),
      ).toBeLessThan(1e-5);
    }
  });

  test.each([[{}], [{ numbers: true }], [{ groups: times(90, (row) => row % 30) }]])(
    "columnStatistics, %j",
    (options) => {
      const [sparse, dense] = [known.X, known.dense()].map((X) =>
        columnStatistics(X, known.y, options).flatMap(({ f, correlation, q }) => [f ?? correlation, q]),
      );
      expect(sparse).toEqual(dense.map((value) => expect.closeTo(value, 9)));
    },
  );

  test("the area under a column's ROC curve counts its zeros", () => {
    const signed = { ...known.X, values: known.X.values.map((value) => value - 2) };
    const y = known.y.map((own) => own === 0);
    const dense = times(90, () => new Float64Array(300));
    for (const [at, column] of signed.indices.entries()) dense[Math.floor(at / 24)][column] += signed.values[at];
    expect(columnStatistics(signed, y).map(({ auc }) => auc)).toEqual(columnStatistics(dense, y).map(({ auc }) => auc));
  });
});

test("a long table is solved by iteration, as well as it would be directly", async () => {
  const [long, test] = [counts(1600, 4000, 12), counts(600, 4000, 12, 2)];
  const model = await new AutoClassifier({ representations: ["raw"] }).fit(long.X, long.y);
  const direct = await new ShrinkageLDA(model.members[0].model.options).fit(long.X, long.y);
  const [found, expected] = [model.predict(test.X), direct.predict(test.X)];
  expect(found.filter((label, row) => label === expected[row]).length).toBeGreaterThanOrEqual(594);
  expect(loadModel(JSON.stringify(model)).predict(test.X)).toEqual(found);
}, 60_000);

test("workers give the same scores, and a wild entry is replaced", async () => {
  const workers = createWorkers(2);
  const [spread, plain] = [
    await crossValidate(new DEFE(), known.X, known.y, { workers }),
    await crossValidate(new DEFE(), known.X, known.y),
  ];
  await workers.close();
  expect(spread.scores).toEqual(plain.scores);
  const model = await new ShrinkageLDA().fit(known.X, known.y);
  const wild = { ...unseen.X, values: unseen.X.values.with(1, -999) };
  expect(model.predict(wild)).toEqual(model.predict(unseen.X));
  expect(model.warningsFor(wild).join()).toMatch(/1st of the 30 rows/);
});

test.each([
  [{ indptr: [0, 1] }, /X.indptr has 2 numbers/],
  [{ indices: known.X.indices.with(5, 300) }, /X.indices has 300 at place 5/],
  [{ indptr: known.X.indptr.with(2, 0) }, /X.indptr has 0 at place 2/],
  [{ values: known.X.values.with(0, Number.NaN) }, /NaN at row 0/],
  [{ columns: 2 ** 31 }, /sparse rows may have/],
])("a wrong structure is refused by its place", async (change, message) => {
  expect((await failureOf(() => new DEFE().fit({ ...known.X, ...change }, known.y))).message).toMatch(message);
});

test("a step that would fill a huge table is refused", async () => {
  const huge = counts(3000, 100_000, 4);
  expect((await failureOf(() => new Pipeline([new Standardize(), new DEFE()]).fit(huge.X, huge.y))).message).toMatch(
    /would make 3000 sparse rows of 100000 columns dense/,
  );
});
