import { describe, expect, test } from "vitest";
import { baselineOf, neverPredictedNote } from "../../src/evaluation/baseline.js";
import { permutationTest } from "../../src/evaluation/permutation-test.js";
import { weightedScore } from "../../src/evaluation/weighted-score.js";
import { accuracy, compare, crossValidate, NearestMean, stratifiedFolds } from "../../src/index.js";
import { scoreOf } from "../../src/scoring/metric.js";
import { rocAuc } from "../../src/scoring/ranking-metrics.js";
import { blobs, score } from "../support/blobs.js";
import { nearestRow } from "../support/nearest-row.js";
import { patients } from "../support/patients.js";

const answering = (answer) => ({ fit: async () => ({ predict: (X) => X.to2DArray().map(answer) }) });
const widthOf = ({ pooled }) => pooled.high - pooled.low;

describe("3 rows against 60", () => {
  const y = Array.from({ length: 63 }, (_, row) => (row < 3 ? "rare" : "common"));
  const X = y.map((_, row) => [row]);
  const finding = (count) => answering(([row]) => (row < count ? "rare" : "common"));
  const options = (folds) => ({ metric: "balancedAccuracy", splits: stratifiedFolds(y, { folds }) });

  test.each([5, 10, 63])("in %i folds, balanced accuracy counts both classes", async (folds) => {
    for (const count of [0, 1, 3]) {
      const { mean, scores, pooled } = await crossValidate(finding(count), X, y, options(folds));
      expect(mean).toBeCloseTo(0.5 + count / 6, 12);
      expect(pooled.score).toBeCloseTo(mean, 12);
      expect(scores.every((each) => each >= 0.5 && each <= 1)).toBe(true);
    }
  });

  test("finding two rare rows is not significant, however many folds there are", async () => {
    const { methods } = await compare({ none: finding(0), two: finding(2) }, X, y, options(20));
    expect(methods[0].pValue).toBeGreaterThan(0.1);
    expect(methods[1].pooled.low).toBeLessThan(0.55);
  });

  test("the baseline and the note expose a constant answer", async () => {
    const result = await crossValidate(finding(0), X, y);
    expect(baselineOf("accuracy", result)).toEqual({ label: "common", score: result.pooled.score });
    expect(["balancedAccuracy", "rocAuc"].map((metric) => baselineOf(metric, result).score)).toEqual([0.5, 0.5]);
    expect(neverPredictedNote("svm", result)).toContain('svm never predicts the class "rare"');
    expect(neverPredictedNote("svm", await crossValidate(finding(1), X, y))).toBeNull();
  });
});

describe("the pooled score", () => {
  test.each([
    ["noise", { gap: 0 }],
    ["a weak signal", { gap: 0.6 }],
    ["a strong signal", { gap: 1.8 }],
    ["replicates", { gap: 0.5, count: 20, replicates: 3 }],
  ])("has an interval that covers the true accuracy on %s", async (_, design) => {
    const fresh = patients({ ...design, count: 1000, replicates: 1, seed: 0 });
    let [covered, width] = [0, 0];
    for (let seed = 1; seed <= 100; seed++) {
      const { X, y, groups } = patients({ ...design, seed });
      const { low, high } = (await crossValidate(new NearestMean(), X, y, { groups })).pooled;
      const truth = score(await new NearestMean().fit(X, y), fresh);
      covered += Number(low <= truth && truth <= high);
      width += (high - low) / 100;
    }
    expect(covered).toBeGreaterThanOrEqual(88);
    expect(width).toBeLessThan(0.45);
  });

  test.each([
    ["noise", { count: 100 }],
    ["a weak signal", { gap: 0.6 }],
    ["a rare class", { gap: 0.6, count: 60, every: 5 }],
    ["replicates", { gap: 0.5, count: 20, replicates: 3 }],
  ])("has an interval that covers the true ROC AUC on %s", async (_, design) => {
    const fresh = patients({ ...design, count: 1000, replicates: 1, seed: 0 });
    let covered = 0;
    for (let seed = 1; seed <= 200; seed++) {
      const { X, y, groups } = patients({ ...design, seed });
      const { low, high } = (await crossValidate(new NearestMean(), X, y, { groups, metric: "rocAuc" })).pooled;
      const truth = rocAuc(fresh.y, (await new NearestMean().fit(X, y)).predictProba(fresh.X));
      covered += Number(low <= truth && truth <= high);
    }
    expect(covered / 200).toBeGreaterThanOrEqual(0.92);
  });

  test("is Wilson's interval for one split of independent rows, also at 100%", async () => {
    const y = Array.from({ length: 12 }, (_, row) => row % 2);
    const splits = [{ train: [0, 1], test: [...y.keys()].slice(2) }];
    const { pooled } = await crossValidate(
      answering(([label]) => label),
      y.map((label) => [label]),
      y,
      { splits },
    );
    expect(pooled).toEqual({
      score: 1,
      low: expect.closeTo(10 / (10 + 2.262157162740992 ** 2), 10),
      high: expect.closeTo(1, 12),
    });
  });

  test("gains nothing from copies of a row or from repeated splits", async () => {
    const { X, y, groups } = patients({ replicates: 5, noise: 0 });
    const rule = answering((row) => Number(row[0] > 0));
    const firsts = (list) => list.filter((_, row) => row % 5 === 0);
    const once = widthOf(await crossValidate(rule, firsts(X), firsts(y)));
    expect(widthOf(await crossValidate(rule, X, y, { groups })) / once).toBeCloseTo(1, 1);
    expect(widthOf(await crossValidate(rule, X, y)) / once).toBeCloseTo(1, 1);
    const splits = stratifiedFolds(firsts(y), { repeats: 4 });
    expect(widthOf(await crossValidate(rule, firsts(X), firsts(y), { splits }))).toBeCloseTo(once, 12);
  });

  test("takes the caller's own metric", async () => {
    const { X, y } = blobs({ columns: 4 });
    const metric = (truth, predictions) => 100 * accuracy(truth, predictions);
    const own = (await crossValidate(new NearestMean(), X, y, { metric })).pooled;
    const named = (await crossValidate(new NearestMean(), X, y)).pooled;
    expect(own.score).toBe(100 * named.score);
    for (const end of ["low", "high"]) expect(Math.abs(own[end] - 100 * named[end])).toBeLessThan(6);
  });

  test.each(["accuracy", "balancedAccuracy", "rocAuc", "averagePrecision"])(
    "weights %s as copies of rows would",
    async (metric) => {
      for (const [classes, estimator] of [
        [2, nearestRow()],
        [3, new NearestMean()],
      ]) {
        const { X, y } = blobs({ columns: 3, classes });
        const result = await crossValidate(estimator, X, y);
        const weights = Int32Array.from(y, (_, row) => (row * 7) % 5);
        const byCopies = (truth, predictions, more) => scoreOf(metric, { truth, predictions, ...more }, more.classes);
        const [fast, plain] = [metric, byCopies].map((each) => weightedScore(each, result, result.classes)(weights));
        expect(fast).toBeCloseTo(plain, 12);
      }
    },
  );
});

describe("permutationTest", () => {
  test("finds a real signal, and gives the same answer for the same seed", async () => {
    const { X, y } = patients({ gap: 1.5 });
    const run = (seed) => permutationTest(new NearestMean(), X, y, { permutations: 19, seed });
    const result = await run(1);
    expect(result).toMatchObject({ score: (await crossValidate(new NearestMean(), X, y)).mean, pValue: 0.05 });
    expect(result.permuted).toHaveLength(19);
    expect(await run(1)).toEqual(result);
    expect((await run(2)).permuted).not.toEqual(result.permuted);
  });

  test.each([1, 3])(
    "on noise with %i rows a patient, p is under 0.05 at most a tenth of the time",
    async (replicates) => {
      let found = 0;
      for (let seed = 1; seed <= 100; seed++) {
        const { X, y, groups } = patients({ count: 16, columns: 10, replicates, seed });
        const options = { groups, permutations: 24, splits: stratifiedFolds(y, { folds: 2, groups }) };
        found += Number((await permutationTest(new NearestMean(), X, y, options)).pValue < 0.05);
      }
      expect(found).toBeLessThanOrEqual(10);
    },
  );

  /** What each fit was given, where a row's only cell is its number. */
  async function trainingSets(y, options) {
    const seen = [];
    const fit = async (X, labels) => {
      seen.push({ rows: X.getColumn(0), labels });
      return { predict: ({ rows }) => Array(rows).fill(0) };
    };
    await permutationTest(
      { fit },
      y.map((_, row) => [row]),
      y,
      { permutations: 10, ...options },
    );
    return seen;
  }

  test("a patient keeps one label and one side, and the folds stay stratified", async () => {
    const groups = Array.from({ length: 10 }, (_, patient) => Array(1 + (patient % 3)).fill(patient)).flat();
    const seen = await trainingSets(
      groups.map((patient) => patient % 2),
      { groups },
    );
    for (const { rows, labels } of seen) {
      const labelOf = new Map(rows.map((row, at) => [groups[row], labels[at]]));
      expect(labels).toEqual(rows.map((row) => labelOf.get(groups[row])));
      expect(rows).toHaveLength(groups.filter((patient) => labelOf.has(patient)).length);
      expect([...labelOf.values()].sort().join("")).toBe("00001111");
    }
    expect(seen.some(({ rows, labels }) => labels[0] !== groups[rows[0]] % 2)).toBe(true);
  });

  test("paired samples exchange labels within their pair, and a cohort stays apart", async () => {
    const y = Array.from({ length: 12 }, (_, row) => row % 2);
    const paired = await trainingSets(y, { groups: y.map((_, row) => row >> 1) });
    for (const { labels } of paired) expect(labels.every((label, at) => label !== labels[at ^ 1])).toBe(true);
    expect(paired.some(({ labels }) => labels[0] === 1)).toBe(true);
    const train = [0, 1, 2, 3, 4, 5];
    for (const { rows } of await trainingSets(y, { splits: [{ train, test: [6, 7, 8, 9] }] }))
      expect(rows).toEqual(train);
  });
});
