import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  BEFE,
  DEFE,
  EvofeatError,
  ForwardSelection,
  loadModel,
  MRMR,
  NaiveBayes,
  NearestMean,
  Pipeline,
  ShrinkageLDA,
  SVM,
} from "../src/index.js";
import { hasTrait } from "../src/registry.js";
import { estimators } from "./estimators.js";
import { answersOf, failureOf } from "./support/answers.js";
import { blobs, score } from "./support/blobs.js";
import { classifies, exceptionsFor, isExcepted, regresses, rounding } from "./support/exceptions.js";

const { X, y, unseen } = blobs({ rows: 30, columns: 70, gap: 0.5 });
const mapCells = (rows, change) => rows.map((row) => row.map(change));

async function expectRefusal(call, code, message) {
  const error = await failureOf(call);
  expect(error).toBeInstanceOf(EvofeatError);
  expect(error.code).toBe(code);
  expect(error.message).toMatch(message);
}

function expectFinite(model, rows) {
  const { probabilities = [], features = [], intervals = [] } = answersOf(model, rows);
  expect(
    [...probabilities, ...features, ...intervals.map(Object.values)].flat().filter((value) => !Number.isFinite(value)),
  ).toEqual([]);
}

/** A transformer is judged by what nearest mean makes of its features. */
async function classifierOf(model, rows, labels) {
  if (model.predict !== undefined) return rounding(model, Math.max(...labels));
  const head = await new NearestMean().fit(model.transform(rows), labels);
  return { predict: (more) => head.predict(model.transform(more)) };
}

describe.each(estimators)("$name", ({ name, make, evolves }) => {
  const { method, readsNumbers } = make();
  const readsClasses = !readsNumbers && (hasTrait(method, "needs-labels") || hasTrait(method, "composite"));
  const unlessExcepted = exceptionsFor(name);
  const fit = async (rows, labels) => classifierOf(await make().fit(rows, labels), rows, labels);

  unlessExcepted("few columns", "three rows")("fits classes with no spread", async () => {
    expect((await fit([[0], [1], [1]], [0, 1, 1])).predict([[0], [1]])).toEqual([0, 1]);
  });

  if (readsClasses) {
    unlessExcepted("one row")("fits one row a class, and warns that the labels may be ids", async () => {
      const [rows, ids] = [X.slice(0, 6), ["a", "b", "c", "d", "e", "f"]];
      const model = await make().fit(rows, ids);
      expect(model.warnings.join()).toMatch(/may be ids/);
      expect((await classifierOf(model, rows, ids)).predict(rows)).toEqual(ids);
    });
  }

  unlessExcepted("constant column")("is not swayed by a constant column, whatever it later holds", async () => {
    const widen = (rows, value) => rows.map((row) => [value, ...row.slice(0, 9), value, ...row.slice(9)]);
    const [plain, wide] = [await fit(X, y), await fit(widen(X, 0.1), y)];
    expect(wide.predict(widen(unseen.X, 0.1))).toEqual(plain.predict(unseen.X));
    expect(wide.predict(widen(unseen.X, -500))).toEqual(plain.predict(unseen.X));
  });

  test("is not swayed by columns of rounding noise, when that noise grows", async () => {
    const withDead = (rows, offset) =>
      rows.map((row, at) => [...row, ...[1, 2, 3].map((k) => offset + 1e-30 * Math.sin(k * at))]);
    const model = await fit(withDead(X, 0), y);
    const [before, after] = [0, 1e-9].map((offset) => score(model, { X: withDead(unseen.X, offset), y: unseen.y }));
    expect(before - after).toBeLessThanOrEqual(0.03);
  });

  unlessExcepted("wild cell")("does not let one wild cell decide", async () => {
    const wide = blobs({ rows: 60, columns: 200, gap: 0.6 });
    const model = await fit(wide.X, wide.y);
    const spoilt = wide.unseen.X.map((row, at) => row.with(at, -999));
    expect(score(model, wide.unseen) - score(model, { X: spoilt, y: wide.unseen.y })).toBeLessThanOrEqual(0.05);
  });

  if (classifies(make()) || regresses(make())) {
    test("warns of rows that are unlike its training rows, alone or among others, and of no ordinary row", async () => {
      const fitted = await make().fit(X, y);
      for (const model of [fitted, loadModel(JSON.stringify(fitted))]) {
        expect(model.warningsFor(unseen.X)).toEqual([]);
        const wild = unseen.X[1].with(model.requiredColumns[2], -999);
        expect(model.warningsFor([wild])).toHaveLength(1);
        expect(model.warningsFor(unseen.X.with(1, wild))).toEqual([expect.stringMatching(/2nd of the 200 rows/)]);
        expect(model.warningsFor([unseen.X[0].map((value) => 100 * value + 50)])).toHaveLength(1);
      }
    });
  }

  if (classifies(make())) {
    unlessExcepted("small units")(
      "learns from columns in small units beside noise in large ones, or warns",
      async () => {
        const [clear, noise] = [blobs({ columns: 10, gap: 2 }), blobs({ columns: 30, gap: 0, seed: 2 })];
        const mixed = (small, large) => small.X.map((row, at) => [...row.map((value) => 1e-7 * value), ...large.X[at]]);
        const model = await make().fit(mixed(clear, noise), clear.y);
        if (model.warnings.some((warning) => /units|scal/.test(warning))) return;
        expect(score(model, { X: mixed(clear.unseen, noise.unseen), y: clear.unseen.y })).toBeGreaterThan(0.8);
      },
    );

    unlessExcepted("small class")(
      "at equal priors finds a small class among many columns, or warns that it may not",
      async () => {
        const noise = blobs({ rows: 100, columns: 1000, gap: 0 });
        const shifted = (rows, labels) =>
          rows.map((row, at) => row.map((value, column) => value + (column < 100 ? 0.6 * labels[at] : 0)));
        const [labels, truth] = [noise.y.map((_, row) => Number(row < 5)), noise.unseen.y.map((_, row) => row % 2)];
        const model = await make().fit(shifted(noise.X, labels), labels);
        if (model.warnings.some((warning) => /may never predict/.test(warning))) return;
        expect(score(model, { X: shifted(noise.unseen.X, truth), y: truth }, { priors: "equal" })).toBeGreaterThan(
          0.65,
        );
      },
    );
  }

  unlessExcepted("few columns")("fits duplicate rows, duplicate columns and rank 1", async () => {
    const doubled = (rows) => rows.map((row) => [...row, ...row]);
    expect(score(await fit([...X, ...X], [...y, ...y]), unseen)).toBeGreaterThan(0.5);
    expect(score(await fit(doubled(X), y), { X: doubled(unseen.X), y: unseen.y })).toBeGreaterThan(0.5);
    const line = y.map((label, row) => [1, -2, 3, 0.5].map((weight) => weight * (label + row / 300)));
    expect(score(await fit(line, y), { X: line, y })).toBeGreaterThan(0.6);
  });

  unlessExcepted("any units").each([
    ["scaled by 1e100", (value) => value * 1e100],
    ["scaled by 1e-100", (value) => value * 1e-100],
    ["offset by 1e9", (value) => value + 1e9],
  ])("is as accurate on values %s", async (_, change) => {
    const changed = score(await fit(mapCells(X, change), y), { X: mapCells(unseen.X, change), y: unseen.y });
    expect(Math.abs(changed - score(await fit(X, y), unseen))).toBeLessThanOrEqual(0.02);
  });

  test("refuses tables with nothing to learn, and says why", async () => {
    const refuses = (rows, labels, message) => expectRefusal(() => make().fit(rows, labels), "INVALID_DATA", message);
    if (!isExcepted(name, "one row")) {
      await refuses([X[0], X[0], X[0]], [0, 1, 1], /All 3 rows of X are equal/);
      await refuses([X[0]], [0], /only one row/);
    }
    await refuses([], [], /no rows/);
    await refuses([[], []], [0, 1], /no columns/);
    await refuses([X[0], X[1].slice(1)], [0, 1], /Row 1 of X has 69 columns, but row 0 has 70/);
    await refuses("table.csv", y, /Pass an array of rows/);
    await refuses({ rows: 2, columns: 3, values: new Float64Array(5) }, [0, 1], /5 numbers.*need 6/);
  });

  test("names the row and column of a cell that is not a number", async () => {
    const model = await make().fit(X, y);
    const missing = name === "Impute" ? [] : [Number.NaN, null, undefined, "hole"];
    for (const value of [...missing, Number.POSITIVE_INFINITY, -1e200, "1.5", true, 1n]) {
      const spoilt = structuredClone(X);
      if (value === "hole") delete spoilt[7][3];
      else spoilt[7][3] = value;
      await expectRefusal(() => make().fit(spoilt, y), "INVALID_DATA", /row 7, column 3/);
      await expectRefusal(() => answersOf(model, spoilt), "INVALID_DATA", /row 7, column 3/);
    }
  });

  if (readsClasses) {
    test("gives labels back as they came, and refuses those it cannot learn from", async () => {
      for (const labels of [
        ["3", "1", "2"],
        [10, 2, 1],
      ]) {
        const model = await fit(
          X,
          y.map((label) => labels[label]),
        );
        expect(score(model, { X: unseen.X, y: unseen.y.map((label) => labels[label]) })).toBeGreaterThan(0.5);
      }
      const refuses = (labels, message) => expectRefusal(() => make().fit(X, labels), "INVALID_LABELS", message);
      await refuses(y.with(4, "1"), /mixes types.*row 4/);
      await refuses(y.with(2, null), /null at row 2/);
      await refuses(y.slice(1), /29 values, but X has 30 rows/);
      if (!isExcepted(name, "one row"))
        await refuses(
          y.map(() => "a"),
          /only one class/,
        );
      await refuses(
        X.map(([first]) => first),
        /looks like regression/,
      );
      await refuses(
        X.map((_, row) => 20 + 2 * (row % 24)),
        /looks like regression.*AutoRegressor/,
      );
    });
  }

  if (readsNumbers) {
    test("names the row of a target that is missing, infinite or text, and refuses a constant one", async () => {
      const refuses = (targets, message) => expectRefusal(() => make().fit(X, targets), "INVALID_LABELS", message);
      for (const value of [null, undefined, Number.NaN, Number.POSITIVE_INFINITY, 1e200, "<0.5", true])
        await refuses(y.with(4, value), /at row 4/);
      await refuses(y.slice(1), /29 values, but X has 30 rows/);
      await refuses(
        y.map(() => 2.5),
        /2.5 in every row/,
      );
    });
  }

  test("refuses rows of another width, and one flat row", async () => {
    const model = await make().fit(X, y);
    await expectRefusal(() => answersOf(model, [[1, 2, 3]]), "INVALID_DATA", /3 columns.*fitted on 70/);
    await expectRefusal(() => answersOf(model, X[0]), "INVALID_DATA", /\[row\]/);
    await expectRefusal(() => answersOf(model, Float64Array.from(X[0])), "INVALID_DATA", /\[row\]/);
  });

  test("gives finite answers or an EvofeatError on any small table of extreme and repeated values", async () => {
    const cell = fc.oneof(
      { weight: 12, arbitrary: fc.integer({ min: -1, max: 2 }) },
      fc.constantFrom(1e119, -1e100, 1e-120, 5e-324, 1e9),
    );
    const table = fc.tuple(fc.integer({ min: 2, max: 12 }), fc.integer({ min: 1, max: 6 })).chain(([rows, columns]) => {
      const matrix = fc.array(fc.array(cell, { minLength: columns, maxLength: columns }), {
        minLength: rows,
        maxLength: rows,
      });
      const ids = fc.array(fc.nat(4), { minLength: rows, maxLength: rows });
      return fc.tuple(matrix, ids, matrix, fc.option(ids, { nil: undefined, freq: 2 }));
    });
    const property = fc.asyncProperty(table, async ([rows, labels, more, groups]) => {
      try {
        const model = await make(evolves ? { generations: 3, populationSize: 6 } : undefined).fit(rows, labels, {
          groups,
        });
        expectFinite(model, rows);
        expect(JSON.stringify(loadModel(JSON.stringify(model)))).toBe(JSON.stringify(model));
        expectFinite(model, more);
      } catch (error) {
        if (!(error instanceof EvofeatError) || error.code === "INVALID_MODEL") throw error;
      }
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
  });
});

describe.each([
  ["MRMR", () => new MRMR({ count: 10 })],
  ["ForwardSelection", () => new ForwardSelection({ shrinkage: 0.5 })],
  ["ShrinkageLDA", () => new ShrinkageLDA()],
])("on noise, after %s", (_, first) => {
  test.each([DEFE, BEFE, SVM, NaiveBayes])("$name is at most 60% sure on average", async (Last) => {
    const shares = [];
    for (const seed of [1, 2, 3]) {
      const noise = blobs({ rows: 60, columns: 2000, classes: 2, gap: 0, seed });
      const model = await new Pipeline([first(), new Last()]).fit(noise.X, noise.y);
      shares.push(...model.predictProba(noise.unseen.X).max("row"));
    }
    expect(shares.reduce((a, b) => a + b) / shares.length).toBeLessThanOrEqual(0.6);
  });
});
