import { Matrix, MatrixTransposeView } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { EvofeatError, loadModel } from "../src/index.js";
import { loaders } from "../src/load-model.js";
import { createEstimator, hasTrait, methods } from "../src/registry.js";
import * as runtime from "../src/runtime.js";
import { createWorkers } from "../src/workers/index.js";
import { estimators } from "./estimators.js";
import { answersOf, failureOf } from "./support/answers.js";
import { blobs, score } from "./support/blobs.js";
import { classifies, exceptionsFor, isExcepted, regresses, rounding } from "./support/exceptions.js";

const data = blobs({ rows: 36, columns: 75, classes: 4 });
// Whole numbers from 0 to 255, which every kind of array holds exactly.
const toBytes = (rows) => rows.map((row) => row.map((value) => Math.round(128 + 12 * value)));
const X = toBytes(data.X);
const { y } = data;
const unseen = { X: toBytes(data.unseen.X), y: data.unseen.y };
const rows = unseen.X.slice(0, 9);
const saved = (model) => JSON.stringify(model);

test("every method in the registry has a line in the table", () => {
  expect([...new Set(estimators.map(({ make }) => make().method))].sort()).toEqual(Object.keys(methods).sort());
});

test("every method in the registry has a loader", () => {
  expect(Object.keys(loaders).sort()).toEqual(Object.keys(methods).sort());
});

describe.each(estimators)("$name", ({ name, make, evolves, ranksRows }) => {
  const unlessExcepted = exceptionsFor(name);

  test("has the options and traits that the registry states", async () => {
    const estimator = make();
    const has = (trait) => hasTrait(estimator.method, trait);
    expect(Object.keys(methods[estimator.method].rules).sort()).toEqual(Object.keys(estimator.options).sort());
    if (has("composite")) return;
    const model = await estimator.fit(X, y);
    expect(answersOf(model, rows).labels !== undefined).toBe(has("classifies") || has("regresses"));
    expect("predictInterval" in model).toBe(has("regresses"));
    expect(estimator.readsNumbers).toBe(has("needs-numbers"));
    expect(answersOf(model, rows).features !== undefined).toBe(has("transforms"));
    expect("selected" in model).toBe(has("selects"));
    const succeeds = (fit) => fit.then(Boolean, () => false);
    expect(await succeeds(estimator.fit(X))).toBe(!has("needs-labels"));
    expect(estimator.readsLabels).toBe(has("needs-labels"));
    expect(await succeeds(estimator.fit([X[0].with(0, null), ...X.slice(1)], y))).toBe(has("fills-missing"));
    if (has("keeps-columns")) expect(model.transform(rows).columns).toBe(X[0].length);
  });

  test("learns, and gives finite probabilities that agree with its labels", async () => {
    const model = await make().fit(X, y);
    const { labels, probabilities = [], features = [], intervals = [] } = answersOf(model, unseen.X);
    expect([...probabilities, ...features].flat().every(Number.isFinite)).toBe(true);
    expect(Math.max(probabilities.length, features.length, intervals.length)).toBe(unseen.X.length);
    if (labels === undefined) return;
    expect(score(rounding(model, 3), unseen)).toBeGreaterThan(0.7);
    for (const [row, shares] of probabilities.entries()) {
      expect(Math.min(...shares)).toBeGreaterThanOrEqual(0);
      expect(Math.max(...shares)).toBeLessThanOrEqual(1);
      if (ranksRows) continue;
      expect(shares.reduce((a, b) => a + b)).toBeCloseTo(1, 10);
      expect(shares[model.classes.indexOf(labels[row])]).toBe(Math.max(...shares));
    }
  });

  test("leaves its inputs untouched, and keeps no hold on them", async () => {
    const lines = X.map((row) => Float64Array.from(row));
    const labels = [...y];
    const model = await make().fit(lines, labels);
    const before = answersOf(model, lines);
    expect(lines.map((line) => [...line])).toEqual(X);
    expect(labels).toEqual(y);
    for (const line of lines) line.fill(0);
    labels.fill(0);
    expect(answersOf(model, X)).toEqual(before);
  });

  test("gives the same model for every form of input", async () => {
    const flat = { rows: X.length, columns: X[0].length };
    const forms = [
      X.map((row) => Float32Array.from(row)),
      X.map((row) => Uint8Array.from(row)),
      new Matrix(X),
      new MatrixTransposeView(new Matrix(X).transpose()),
      { ...flat, values: Float64Array.from(X.flat()) },
      { ...flat, values: Int16Array.from(X.flat()) },
      { data: Float32Array.from(X.flat()), dims: [flat.rows, flat.columns] },
    ];
    const model = await make().fit(X, y);
    for (const form of forms) {
      expect(saved(await make().fit(form, Uint8Array.from(y)))).toBe(saved(model));
      expect(answersOf(model, form)).toEqual(answersOf(model, X));
    }
  });

  if (evolves) {
    test("repeats for a seed, and searches differently for another", async () => {
      const fit = (seed) => make({ seed }).fit(X, y);
      const [first, again, other] = [await fit(5), await fit(5), await fit(6)];
      expect(saved(again)).toBe(saved(first));
      expect(other.history).not.toEqual(first.history);
    });
  }

  test("is immutable, and records its fit with no option left at auto", async () => {
    const featureNames = X[0].map((_, column) => `gene ${column}`);
    const estimator = make();
    const model = await estimator.fit(X, y, { featureNames, metadata: { size: [5, 15] } });
    expect(model).toMatchObject({
      method: estimator.method,
      featureCount: 75,
      featureNames,
      metadata: { size: [5, 15] },
    });
    for (const part of [estimator, estimator.options, model, model.options, model.warnings, model.classes ?? model]) {
      expect(Object.isFrozen(part)).toBe(true);
    }
    expect(Object.values(model.options)).not.toContain("auto");
    expect(Object.values(model).some(ArrayBuffer.isView)).toBe(false);
    expect(saved(await new estimator.constructor(estimator.options).fit(X, y))).toBe(saved(await estimator.fit(X, y)));
  });

  test.each(
    [
      ["strings", (label) => ["3", "1", "__proto__", "Müller"][label]],
      ["numbers", (label) => [10, 2, 1, -0.5][label]],
      ["booleans", (label) => label > 1],
    ].filter(([kind]) => kind === "numbers" || !make().readsNumbers),
  )("keeps its answers through saving and loading, with %s as labels", async (_, relabel) => {
    const model = await make().fit(X, y.map(relabel), { metadata: { note: "kept" } });
    for (const form of [saved(model), JSON.parse(saved(model))]) {
      const loaded = loadModel(form);
      expect(answersOf(loaded, rows)).toEqual(answersOf(model, rows));
      expect(saved(loaded)).toBe(saved(model));
      expect(Object.keys(loaded)).toEqual(Object.keys(model));
    }
    for (const label of "classes" in model ? model.predict(rows) : []) expect(y.map(relabel)).toContain(label);
  });

  test("takes the options of its model, fitted or loaded", async () => {
    const estimator = make();
    const model = await estimator.fit(X, y);
    for (const { options } of [model, loadModel(saved(model))]) {
      expect((await new estimator.constructor(options).fit(X, y)).options).toEqual(model.options);
    }
  });

  test("leaves each method that it lacks undefined, once loaded from either entry", async () => {
    const model = await make().fit(X, y);
    const loaded = loadModel(saved(model));
    for (const member of [
      "predict",
      "predictProba",
      "classify",
      "predictInterval",
      "transform",
      "distances",
      "importance",
      "withClasses",
    ]) {
      expect(member in loaded).toBe(member in model);
      if (member in model) continue;
      expect(model[member]).toBeUndefined();
      expect(loaded[member]).toBeUndefined();
      expect(runtime.loadModel(saved(model))[member]).toBeUndefined();
    }
  });

  test("reads no column but its requiredColumns", async () => {
    const model = await make().fit(
      X.map((row) => row.with(3, 7)),
      y,
    );
    const { requiredColumns } = model;
    expect(requiredColumns).toEqual([...X[0].keys()].filter((column) => requiredColumns.includes(column)));
    expect(loadModel(saved(model)).requiredColumns).toEqual(requiredColumns);
    const others = rows.map((row) => row.map((value, column) => (requiredColumns.includes(column) ? value : 1e6)));
    expect(answersOf(model, others)).toEqual(answersOf(model, rows));
    if ("predict" in model) {
      expect(model.warningsFor(others)).toEqual(model.warningsFor(rows));
      if (!("members" in model || isExcepted(name, "own distances"))) expect(requiredColumns).not.toContain(3);
    }
  });

  test("ends as ABORTED when its pool is closed", async () => {
    const workers = createWorkers(1);
    const fit = failureOf(() => make().fit(X, y, { workers }));
    await workers.close();
    expect(await fit).toMatchObject({ code: "ABORTED" });
  });

  if (classifies(make())) {
    test("classifies one row as predict and predictProba do, from any form of row", async () => {
      const model = await make().fit(X, y);
      for (const row of rows.slice(0, 3)) {
        const answer = model.classify(row);
        const shares = answer.ranking.map(({ probability }) => probability);
        expect(answer.label).toBe(model.predict([row])[0]);
        expect(answer.ranking).toContainEqual({ label: answer.label, probability: answer.probability });
        expect(shares).toEqual(shares.toSorted((a, b) => b - a));
        expect(shares.reduce((a, b) => a + b)).toBeCloseTo(1, 10);
        const byClass = answer.ranking.toSorted((a, b) => a.label - b.label).map(({ probability }) => probability);
        if (!ranksRows) expect(byClass).toEqual(model.predictProba([row]).getRow(0));
        const data = Float32Array.from(row);
        for (const form of [data, { data, dims: [75] }, { data, dims: [1, 75] }])
          expect(model.classify(form)).toEqual(answer);
      }
      expect(() => model.classify(rows)).toThrow(/one row, but was given a table/);
    });

    test("answers under the priors that it is asked for, fitted or loaded", async () => {
      const hard = blobs({ rows: 90, columns: 10, classes: 3, gap: 0.3 });
      const kept = (_, row) => hard.y[row] > 0 || row < 30;
      const model = loadModel(saved(await make().fit(hard.X.filter(kept), hard.y.filter(kept))));
      const first = (priors) => model.predict(hard.unseen.X, { priors }).filter((label) => label === 0).length;
      expect(first("equal")).toBeGreaterThan(first("training"));
      expect(first({ 0: 0, 1: 1, 2: 1 })).toBe(0);
      expect(
        first(
          new Map([
            [0, 10],
            [1, 30],
            [2, 30],
          ]),
        ),
      ).toBe(first("training"));
      const [row] = hard.unseen.X;
      const { label, probability } = model.classify(row, { priors: "equal" });
      expect([label]).toEqual(model.predict([row], { priors: "equal" }));
      if (!ranksRows) expect(probability).toBe(model.predictProba([row], { priors: "equal" }).max());
      expect(() => model.predict([], { priors: { 0: 1, 1: 1 } })).toThrow(/no share for the class 2/);
      expect(() => model.predictProba([row], { priors: { 0: 1, 1: 1, 2: 1, 3: 1 } })).toThrow(/"3", which is no class/);
      expect(() => model.classify(row, { priors: [1, 1, 1] })).toThrow(/a share for each label/);
      expect(() => model.predictProba([row], { reject: 0.1 })).toThrow(/no option "reject"/);
    });

    test("gives no answers for no rows", async () => {
      const model = await make().fit(X, y);
      for (const none of [[], new Matrix(0, 75), { data: new Float32Array(0), dims: [0, 75] }]) {
        expect([model.predict(none), model.warningsFor(none)]).toEqual([[], []]);
        expect(model.predictProba(none)).toMatchObject({ rows: 0, columns: 4 });
      }
    });

    test("obeys or refuses each option of predict", async () => {
      const model = await make().fit(X, y);
      for (const options of [{ maxDistance: 0 }, { reject: 0.9 }]) {
        try {
          const rejected = model.predict(unseen.X, options).indexOf(null);
          expect(rejected).not.toBe(-1);
          expect(model.classify(unseen.X[rejected], options).label).toBe(null);
        } catch (error) {
          expect(error).toMatchObject({ code: "UNSUPPORTED", option: Object.keys(options)[0] });
          expect(() => model.classify(rows[0], options)).toThrow(error.message);
        }
      }
      expect(() => model.predict(rows, { maxdistance: 1 })).toThrow(/no option "maxdistance"/);
      expect(() => model.predict([], { reject: 2 })).toThrow(/from 0 to 1/);
    });

    unlessExcepted("largest probability")("predicts its most probable class, also where classes overlap", async () => {
      const hard = blobs({ rows: 70, columns: 30, classes: 5, gap: 0.3 });
      const kept = (_, row) => hard.y[row] > 1 || row < 25;
      const model = await make().fit(hard.X.filter(kept), hard.y.filter(kept));
      const { labels, probabilities } = answersOf(model, hard.unseen.X);
      expect(probabilities.map((shares, row) => shares[labels[row]])).toEqual(
        probabilities.map((shares) => Math.max(...shares)),
      );
    });

    unlessExcepted("own distances")(
      "saves one summary of its training rows, however many models it holds",
      async () => {
        expect(saved(await make().fit(X, y)).match(/"profile"/g)).toHaveLength(1);
      },
    );
  }

  if (regresses(make())) {
    test("gives intervals about its predictions that hold their share of new rows, and widen with it", async () => {
      const model = runtime.loadModel(saved(await make().fit(X, y)));
      const predictions = model.predict(unseen.X);
      const widths = [0.5, 0.9, 0.999].map((coverage) => {
        const intervals = model.predictInterval(unseen.X, { coverage });
        for (const [row, { low, high }] of intervals.entries())
          expect((low + high) / 2).toBeCloseTo(predictions[row], 10);
        const held = intervals.filter(({ low, high }, row) => low <= unseen.y[row] && unseen.y[row] <= high);
        expect(held.length / intervals.length).toBeGreaterThan(coverage - 0.15);
        return intervals[0].high - intervals[0].low;
      });
      expect(widths[0] < widths[1] && widths[1] < widths[2]).toBe(true);
      expect(() => model.predictInterval(rows, { coverage: 90 })).toThrow(/between 0 and 1, such as 0.9/);
      expect([model.predict([]), model.predictInterval([]), model.warningsFor([])]).toEqual([[], [], []]);
    });

    test("rejects junk and about the stated share of genuine rows, and refuses a classifier's options", async () => {
      const model = loadModel(saved(await make().fit(X, y)));
      const rejected =
        model.predict(unseen.X, { reject: 0.2 }).filter((value) => value === null).length / unseen.X.length;
      expect(Math.abs(rejected - 0.2)).toBeLessThan(0.15);
      expect(model.predict([rows[0].map(() => 0), rows[0].map((value) => 3 * value)], { reject: 0.05 })).toEqual([
        null,
        null,
      ]);
      expect(() => model.predict(rows, { priors: "equal" })).toThrow(/no option "priors"/);
      expect(saved(model).match(/"profile"/g)).toHaveLength(1);
    });
  }

  test("answers one row as it does in a batch", async () => {
    const model = await make().fit(X, y);
    if (ranksRows) {
      expect(rows.flatMap((row) => model.predict([row]))).toEqual(model.predict(rows));
      expect(model.predictProba(rows.slice(0, 1)).to1DArray()).toEqual(model.classes.map(() => 1));
      return;
    }
    const batch = answersOf(model, rows);
    for (const [at, row] of rows.entries()) {
      const picked = Object.entries(batch).map(([name, all]) => [name, all?.slice(at, at + 1)]);
      expect(answersOf(model, [row])).toEqual(Object.fromEntries(picked));
    }
  });

  test("aborts at any point, and the next fit is right", async () => {
    let reports = 0;
    const expected = saved(await make().fit(X, y, { onProgress: () => reports++ }));
    const before = await failureOf(() => make().fit(X, y, { signal: AbortSignal.abort("enough") }));
    expect(before).toBeInstanceOf(EvofeatError);
    expect(before).toMatchObject({ code: "ABORTED", name: "AbortError", cause: "enough" });
    for (const at of reports < 2 ? [] : [0, (reports - 1) >> 1]) {
      const controller = new AbortController();
      let seen = 0;
      const onProgress = () => seen++ === at && controller.abort();
      await expect(make().fit(X, y, { signal: controller.signal, onProgress })).rejects.toMatchObject({
        code: "ABORTED",
      });
    }
    expect(saved(await make().fit(X, y))).toBe(expected);
  });

  test("is not disturbed by another fit, or by predictions inside onProgress", async () => {
    const other = blobs({ rows: 50, columns: 21, seed: 2 });
    const alone = [await make().fit(X, y), await make().fit(other.X, other.y)];
    // Holding the thread makes both fits pause, and so take turns.
    let stalls = 0;
    const onProgress = ({ done, total }) => {
      expect(done).toBeLessThanOrEqual(total);
      answersOf(alone[0], rows.slice(0, 1));
      if (stalls++ % 3 === 0 && stalls < 18) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 21);
    };
    const together = await Promise.all([
      make().fit(X, y, { onProgress }),
      make().fit(other.X, other.y, { onProgress }),
    ]);
    expect(together.map(saved)).toEqual(alone.map(saved));
  });

  test("holds no more memory after 200 fits", async () => {
    const quick = evolves ? { generations: 2, populationSize: 8 } : undefined;
    const heldAfter = async (fits) => {
      for (let fit = 0; fit < fits; fit++) answersOf(await make(quick).fit(X.slice(0, 16), y.slice(0, 16)), rows);
      for (let pass = 0; pass < 2; pass++) await gc({ type: "major", execution: "async" });
      const { heapUsed, external } = process.memoryUsage();
      return heapUsed + external;
    };
    const start = await heldAfter(20);
    expect((await heldAfter(200)) - start).toBeLessThan(4e6);
  });

  test("refuses an unknown option, of its own or of fit", async () => {
    const estimator = make();
    if (estimator.method !== "pipeline") {
      expect(() => createEstimator(estimator.method, { ...estimator.options, sed: 1 })).toThrow(/no option "sed"/);
    }
    await expect(estimator.fit(X, { onProgress: () => {} })).rejects.toThrow(/options of fit come third/);
    await expect(estimator.fit(X, y, { onprogress: () => {} })).rejects.toMatchObject({ code: "INVALID_OPTION" });
  });
});
