import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { readTable } from "../../bench/tables.js";
import * as evofeat from "../../src/index.js";
import { dominates } from "../../src/reference/slicing.js";
import { verifySlicingModel } from "../../src/verify/slicing-model.js";
import { createWorkers } from "../../src/workers/index.js";
import { blobs, score } from "../support/blobs.js";
import { sharedData, testWithData } from "../support/shared-data.js";

const { SliceAggregate, NaiveBayes, loadModel } = evofeat;
const { X, y, unseen } = blobs();
const fit = (options?, data = X, run?) => new SliceAggregate({ generations: 10, ...options }).fit(data, y, run);
const failures = async (model, data = X) =>
  (await verifySlicingModel(model, data, y)).filter(({ ok }) => !ok).map(({ name }) => name);

test.each([
  new NaiveBayes(),
  new NaiveBayes({ likelihood: "gaussian" }),
  new evofeat.AssociativeClassifier(),
  new evofeat.SVM(),
  new evofeat.NearestMean(),
  new evofeat.DEFE({ generations: 3 }),
  new evofeat.BEFE({ generations: 3, replicates: 3 }),
])("$method classifies in slices, agrees with the references, and saves", async (classifier) => {
  const model = await fit({ classifier, slices: 3, slicing: "pareto", aggregation: "pareto", archiveSize: 4 });
  expect(score(model, unseen)).toBeGreaterThan(0.9);
  expect(await failures(model)).toEqual([]);
  const again = loadModel(JSON.stringify(model));
  expect(again.predictProba(unseen.X)).toEqual(model.predictProba(unseen.X));
  expect([again.front, again.history]).toEqual([model.front, model.history]);
});

test("verifying passes on the training rows, and fails on others", async () => {
  const model = await fit();
  expect(await failures(model)).toEqual([]);
  expect(await failures(model, unseen.X.slice(0, 60))).toEqual(["φ of each slice", "probabilities of each slice"]);
});

test("no row under PEA ranks below one that it dominates, and predict stays AP's", async () => {
  const weak = blobs({ gap: 0.3 });
  const model = await fit({ aggregation: "pareto", slices: 3 }, weak.X);
  const rows = new Matrix([...weak.unseen.X, weak.unseen.X[0]]);
  const scores = model.predictProba(rows).getColumn(1);
  const opinions = model.members.map((member, at) => member.predictProba(rows.subMatrixColumn(model.slices[at])));
  const points = scores.map((_, row) => opinions.map((opinion) => opinion.get(row, 1)));
  const gaps = points.flatMap((a, i) => points.flatMap((b, j) => (dominates(a, b) ? [scores[i] - scores[j]] : [])));
  expect(gaps.length).toBeGreaterThan(1000);
  expect(gaps.filter((gap) => gap <= 0)).toEqual([]);
  expect(scores.at(-1)).toBe(scores[0]);
  expect(model.predict(rows)).toEqual((await fit({ slices: 3 }, weak.X)).predict(rows));
});

test("constant columns are in no slice, and change nothing but the column numbers", async () => {
  const pad = (rows) => rows.map((row) => [3, ...row, 0]);
  const [plain, padded] = [await fit(), await fit({}, pad(X))];
  expect(padded.slices).toEqual(plain.slices.map((columns) => columns.map((column) => column + 1)));
  expect(padded.quality).toEqual(plain.quality);
  expect(padded.predictProba(pad(unseen.X))).toEqual(plain.predictProba(unseen.X));
});

test("slices shrink to the columns by default, and too many by name are refused", async () => {
  const narrow = X.map((row) => row.slice(0, 4));
  expect((await fit({}, narrow)).slices.flat().toSorted()).toEqual([0, 1, 2, 3]);
  await expect(fit({ slices: 5 }, narrow)).rejects.toThrow(/slices of SliceAggregate is 5.*at most 4/);
  expect((await fit({ slices: 39 })).slices.map(({ length }) => length).toSorted()).toEqual([...Array(38).fill(1), 2]);
  expect((await fit({ slices: 1 })).predictProba(X)).toEqual((await new NaiveBayes().fit(X, y)).predictProba(X));
});

test("members get their own columns' names, and the default one the slicing's bins", async () => {
  const model = await fit({ bins: 4 }, X, { featureNames: X[0].map((_, column) => `c${column}`) });
  expect(model.members[2].featureNames).toEqual(model.slices[2].map((column) => `c${column}`));
  expect(model.members[2].options).toMatchObject({ discretize: "frequency", bins: 4 });
});

const own = (predictProba) => ({ fit: async () => ({ classes: [2, 1, 0], predictProba }) });

test("a user's classifier is read in its own order of classes, and cannot be saved", async () => {
  const model = await fit({
    slices: 2,
    classifier: own((rows) => Matrix.zeros(rows.rows, 3).addRowVector([0.7, 0.2, 0.1])),
  });
  expect(model.predictProba([X[0]]).to2DArray()).toEqual([[0.1, 0.2, 0.7]]);
  expect(() => JSON.stringify(model)).toThrow(/cannot be saved/);
});

test("a classifier that does not classify, or gives NaN, is named", async () => {
  await expect(fit({ classifier: new evofeat.PCA() })).rejects.toThrow(/option classifier/);
  const model = await fit({ classifier: own((rows) => Matrix.zeros(rows.rows, 3).add(Number.NaN)) });
  expect(() => model.predict(X)).toThrow(/slice 0.*finite probabilities/);
});

test("workers give one thread's model bit for bit, over several blocks of the matrix", async () => {
  const wide = blobs({ columns: 1500 }).X;
  const workers = createWorkers(2);
  const blocks = new Set();
  const onProgress = ({ stage, total }) => stage === "information blocks" && blocks.add(total);
  try {
    const model = await fit({ generations: 2 }, wide, { workers, onProgress });
    expect(JSON.stringify(model)).toBe(JSON.stringify(await fit({ generations: 2 }, wide)));
    expect([...blocks]).toEqual([2]);
  } finally {
    await workers.close();
  }
});

for (const [name, least] of Object.entries({ mfeat: 0.988, coil20: 0.905, isolet: 0.858, corel1k: 0.822 })) {
  testWithData(
    `on ${name} the default's mean average precision is at least ${least}, and above naive Bayes alone`,
    async () => {
      const splits = readTable(sharedData, name).splits.slice(0, 3);
      const precisionOf = async (estimator) => {
        let total = 0;
        for (const { train, test: held } of splits) {
          total += evofeat.averagePrecision(held.y, (await estimator.fit(train.X, train.y)).predictProba(held.X));
        }
        return total / splits.length;
      };
      const sliced = await precisionOf(new SliceAggregate());
      expect(sliced).toBeGreaterThanOrEqual(least);
      expect(sliced).toBeGreaterThan(await precisionOf(new NaiveBayes()));
    },
    60_000,
  );
}
