import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Pipeline } from "../../src/compose/pipeline/fit.js";
import { Random } from "../../src/data/random.js";
import { finish } from "../../src/data/steps.js";
import { toView } from "../../src/data/to-view.js";
import { NearestMean, Standardize } from "../../src/index.js";
import { RepresentationModel } from "../../src/models/representation-model.js";
import * as reference from "../../src/reference/representations.js";
import { openSaved, parseSaved } from "../../src/saved/load.js";
import { checksum } from "../../src/saved/save.js";
import { Convolutions } from "../../src/steps/convolutions/fit.js";
import { loadConvolutions } from "../../src/steps/convolutions/model.js";
import { Gradients } from "../../src/steps/gradients/fit.js";
import { loadGradients } from "../../src/steps/gradients/model.js";
import { Log } from "../../src/steps/log/fit.js";
import { loadLog } from "../../src/steps/log/model.js";
import { Normalize } from "../../src/steps/normalize/fit.js";
import { loadNormalize } from "../../src/steps/normalize/model.js";
import { SavitzkyGolay } from "../../src/steps/savitzky-golay/fit.js";
import { loadSavitzkyGolay } from "../../src/steps/savitzky-golay/model.js";
import { Squash } from "../../src/steps/squash/fit.js";
import { loadSquash } from "../../src/steps/squash/model.js";
import { relativeError } from "../../src/verify/check.js";
import { failureOf } from "../support/answers.js";
import { score } from "../support/blobs.js";

const cases = JSON.parse(readFileSync(new URL("representation-cases.json", import.meta.url), "utf8"));
const { counts, spectra } = cases;
const random = new Random(1);
const table = (rows, columns, cell) =>
  Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => cell(row, column)));
const X = table(12, 63, () => random.below(200));
const run = { imageSize: { width: 9, height: 7 } };
const apply = async (estimator, rows, more = rows, options = undefined) =>
  (await estimator.fit(rows, undefined, options)).transform(more).to2DArray();

function expectRows(found, expected, tolerance = 1e-12) {
  expect(relativeError(found.flat(), expected.flat())).toBeLessThan(tolerance);
}

describe("beside NumPy and SciPy", () => {
  test.each([
    ["length", new Normalize()],
    ["rank", new Normalize({ by: "rank" })],
    ["logCpm", new Pipeline([new Normalize({ by: "sum" }), new Log()])],
    ["log10", new Log({ offset: 0.5, base: 10 })],
    ["squash", new Squash()],
  ])("%s", async (name, estimator) => expectRows(await apply(estimator, counts), cases[name]));

  test.each(Object.keys(cases).filter((name) => name.startsWith("snv")))("Savitzky-Golay after %s", async (name) => {
    const [window, order, derivative] = name.split(" ").slice(1).map(Number);
    const steps = [new Normalize({ by: "snv" }), new SavitzkyGolay({ window, order, derivative })];
    expectRows(await apply(new Pipeline(steps), spectra), cases[name], 1e-10);
  });

  test("gradients", async () => {
    const picture = table(50, 70, (y, x) => ((x * x + 3 * x * y) % 97) + (x > y ? 200 : 0)).flat();
    const options = { imageSize: { width: 70, height: 50 } };
    const found = await apply(
      new Gradients({ cells: 2, bins: 6 }),
      [picture, picture.toReversed()],
      [picture],
      options,
    );
    expectRows(found, cases.gradients, 1e-5);
  });
});

describe.each([
  ["Normalize by length", new Normalize(), loadNormalize],
  ["Normalize by sum", new Normalize({ by: "sum" }), loadNormalize],
  ["Normalize by snv", new Normalize({ by: "snv" }), loadNormalize],
  ["Normalize by rank", new Normalize({ by: "rank" }), loadNormalize],
  ["Log", new Log(), loadLog],
  ["Squash", new Squash(), loadSquash],
  ["SavitzkyGolay", new SavitzkyGolay({ derivative: 1 }), loadSavitzkyGolay],
  ["Convolutions", new Convolutions({ count: 90 }), loadConvolutions],
  ["Gradients", new Gradients(), loadGradients],
])("%s", (_, estimator, loader) => {
  const load = (saved) => {
    const { state, facts } = openSaved(parseSaved(saved));
    return loader(state, facts);
  };

  test("gives the same bits for a row alone, in a batch, through a view and after loading", async () => {
    const model = await estimator.fit(X, undefined, run);
    const rows = [...X, X[0].map(() => 0), X[1].map(() => 1e119), X[2].map((value) => value * 5e-324), X[3]];
    const batch = model.transform(rows).to2DArray();
    expect(batch.flat().every(Number.isFinite)).toBe(true);
    expect(batch[0]).toHaveLength(model.outputCount);
    expect(rows.map((row) => model.transform([row]).getRow(0))).toEqual(batch);
    expect([...finish(RepresentationModel.represent(model, toView(rows))).toDense().values]).toEqual(batch.flat());
    const loaded = load(JSON.stringify(model));
    expect(loaded.transform(rows).to2DArray()).toEqual(batch);
    expect(JSON.stringify(loaded)).toBe(JSON.stringify(model));
  });

  test("learns the same from some columns of a wider table", async () => {
    const picked = toView(X.map((row) => [-7, ...row.toReversed()])).selectColumns(X[0].map((_, at) => 63 - at));
    expect(await apply(estimator, picked, picked, run)).toEqual(await apply(estimator, X, X, run));
  });

  test("refuses a saved model that lacks its options and state", async () => {
    const { checksum: _, ...saved } = (await estimator.fit(X, undefined, run)).toJSON();
    const emptied = { ...saved, options: {}, state: {} };
    expect(() => load({ ...emptied, checksum: checksum(emptied) })).toThrow(/damaged/);
  });
});

describe("Normalize", () => {
  test("turns a row with nothing to scale into zeros", async () => {
    for (const by of ["length", "sum", "snv"]) {
      expect(await apply(new Normalize({ by }), counts, [Array(15).fill(0)])).toEqual([Array(15).fill(0)]);
    }
    expect(await apply(new Normalize({ by: "snv" }), counts, [Array(15).fill(0.1)])).toEqual([Array(15).fill(0)]);
  });

  test("refuses a sum that is negative or cancels, in fit and in transform", async () => {
    const estimator = new Normalize({ by: "sum" });
    const model = await estimator.fit(table(2, 3, (row, column) => row + column));
    for (const row of [
      [1, -5, 2],
      [0.1, 0.2, -0.3],
    ]) {
      const refusal = {
        code: "INVALID_DATA",
        option: "by",
        message: expect.stringMatching(/^Row 1 of X sums to zero or less/),
      };
      expect(await failureOf(() => model.transform([[1, 2, 3], row]))).toMatchObject(refusal);
      expect(await failureOf(() => estimator.fit([[1, 2, 3], row]))).toMatchObject(refusal);
    }
  });

  test("ranks long rows of any shape, and a single column", async () => {
    const shapes = [
      () => random.fraction(),
      () => random.below(3) - 1,
      (at) => (at % 2 ? -0 : 0),
      (at) => 2 ** (390 - at),
      () => (random.below(2) ? 0 : Math.floor(1 / random.fraction() ** 3)),
      (at) => 1e9 + (at % 40) * 2 ** -23,
    ];
    const rows = table(shapes.length, 1501, (row, column) => shapes[row](column));
    expect(await apply(new Normalize({ by: "rank" }), rows)).toEqual(rows.map(reference.ranks));
    expect(await apply(new Normalize({ by: "rank" }), [[5], [7]])).toEqual([[1], [1]]);
  });
});

describe("Log", () => {
  test("is right to the last digits at every size", async () => {
    const rows = table(2, 900, (row, column) => (1 + row * random.fraction()) * 10 ** (119 - column / 2.1));
    const found = (await apply(new Log({ offset: 0, base: Math.E }), rows)).flat();
    expect(Math.max(...rows.flat().map((x, at) => Math.abs(found[at] / Math.log(x) - 1) || 0))).toBeLessThan(1e-15);
  });

  test("names a value at or below minus the offset, in fit and in transform", async () => {
    const rows = counts.with(2, counts[2].with(4, -1));
    const refusal = { code: "INVALID_DATA", option: "offset", message: expect.stringMatching(/-1 at row 2, column 4/) };
    expect(await failureOf(() => new Log().fit(rows))).toMatchObject(refusal);
    expect(await failureOf(() => apply(new Log(), counts, rows))).toMatchObject(refusal);
  });
});

describe("Squash", () => {
  test("ignores a constant column, and does not magnify one that is nearly so", async () => {
    const rows = X.map((row, at) => [3, at * 1e-33, ...row]);
    const [[constant, dead]] = await apply(new Squash(), rows, [[-500, 1e-9, ...X[0]]]);
    expect(constant).toBe(0);
    expect((await new Squash().fit(rows)).requiredColumns.slice(0, 2)).toEqual([1, 2]);
    expect(dead / 1e-9).toBeCloseTo(1, 12);
  });

  test("finds the medians of tall and of wide tables", async () => {
    for (const [height, width] of [
      [2001, 37],
      [4, 9001],
    ]) {
      const rows = table(height, width, (row, column) => [row, random.below(4), random.fraction()][column % 3]);
      const medians = rows[0].map((_, column) => reference.medianAndSpread(rows.map((row) => row[column]))[0]);
      expect(await apply(new Squash(), rows, [medians])).toEqual([Array(width).fill(0)]);
    }
  });
});

describe("SavitzkyGolay", () => {
  test("gives a constant row a derivative of exactly 0, and keeps a polynomial of the highest order", async () => {
    expect(await apply(new SavitzkyGolay({ derivative: 1 }), X, [Array(63).fill(0.1)])).toEqual([Array(63).fill(0)]);
    const curve = table(1, 63, (_, at) => (at / 31 - 1) ** 12);
    for (const window of [13, 63])
      expectRows(await apply(new SavitzkyGolay({ window, order: 12 }), X, curve), curve, 1e-11);
  });

  test("refuses settings that have no meaning", async () => {
    expect(() => new SavitzkyGolay({ window: 10 })).toThrow(/an odd number/);
    expect(() => new SavitzkyGolay({ window: 3, order: 3 })).toThrow(/order below the window/);
    expect(() => new SavitzkyGolay({ derivative: 3 })).toThrow(/order of at least 3/);
    await expect(new SavitzkyGolay({ window: 17 }).fit(counts)).rejects.toMatchObject({ option: "window" });
  });
});

describe("Convolutions", () => {
  test("tells a peak from a dip wherever it lies, which the columns alone cannot", async () => {
    const draw = () => {
      const places = Array.from({ length: 40 }, () => 10 + random.below(100));
      const bump = (row, at) => (row % 2 ? 1 : -1) * Math.max(0, 4 - Math.abs(at - places[row]));
      return {
        X: table(40, 120, (row, at) => bump(row, at) + random.fraction() + ((9 * places[row]) % 7)),
        y: places.map((_, row) => row % 2),
      };
    };
    const [known, unseen] = [draw(), draw()];
    const accuracy = async (...steps) =>
      score(await new Pipeline([...steps, new Standardize(), new NearestMean()]).fit(known.X, known.y), unseen);
    expect(await accuracy(new Convolutions())).toBeGreaterThan(0.95);
    expect(await accuracy()).toBeLessThan(0.8);
  });

  test("is blind to the rows' unit and level, ties included, and follows its seed", async () => {
    const expected = await apply(new Convolutions(), X);
    for (const change of [(x) => x * 1e100, (x) => x * 1e-100, (x) => x + 1e9]) {
      expect(
        await apply(
          new Convolutions(),
          X.map((row) => row.map(change)),
        ),
      ).toEqual(expected);
    }
    expect(await apply(new Convolutions({ seed: 1 }), X)).not.toEqual(expected);
  });

  test("gives as many features as asked, from nine columns up", async () => {
    const short = (columns) => X.map((row) => row.slice(0, columns));
    for (const count of [1, 7, 2403])
      expect((await apply(new Convolutions({ count }), short(9)))[0]).toHaveLength(count);
    await expect(new Convolutions().fit(short(8))).rejects.toThrow(/only 8 columns/);
  });

  test("refuses at once to make more features than memory holds", async () => {
    const model = await new Convolutions({ count: 100_000 }).fit(X);
    expect(await failureOf(() => model.transform(Array(6000).fill(X[0])))).toMatchObject({ code: "LIMIT_EXCEEDED" });
  });
});

describe("Gradients", () => {
  test("is blind to brightness and contrast, and gives zeros for a flat picture", async () => {
    const changed = [X[0], X[0].map((x) => x * 1e-100), X[0].map((x) => 3 * x + 1e9), X[0].map(() => 9)];
    const [plain, lowVariance, bright, flat] = await apply(new Gradients(), X, changed, run);
    expectRows([lowVariance, bright], [plain, plain], 1e-3);
    expect(flat).toEqual(Array(960).fill(0));
  });

  test("takes pictures of one line or one column", async () => {
    for (const [width, height] of [
      [63, 1],
      [1, 63],
    ]) {
      const [[right, down, left, up]] = await apply(new Gradients({ cells: 1, bins: 4 }), X, X, {
        imageSize: { width, height },
      });
      expect([right, down, left, up].map((share) => share > 0.5)).toEqual([
        width > 1,
        height > 1,
        width > 1,
        height > 1,
      ]);
    }
  });

  test("asks for the pictures' size, and refuses one that does not fit the rows", async () => {
    await expect(new Gradients().fit(X)).rejects.toMatchObject({ code: "INVALID_OPTION", option: "imageSize" });
    await expect(new Gradients().fit(X, undefined, { imageSize: { width: 8, height: 8 } })).rejects.toThrow(
      /imageSize/,
    );
  });
});
