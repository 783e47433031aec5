import { expect, test } from "vitest";
import { Random } from "../../src/data/random.js";
import {
  crossValidate,
  DEFE,
  MRMR,
  Pipeline,
  ShrinkageLDA,
  Standardize,
  SVM,
  stratifiedFolds,
} from "../../src/index.js";
import { blobs } from "../support/blobs.js";

const SEEDS = [1, 2, 3, 4, 5, 6];
const selecting = new MRMR({ count: 40 });
const meanOver = async (score) => (await Promise.all(SEEDS.map(score))).reduce((a, b) => a + b) / SEEDS.length;

// Each figure rests on 240 or more independent labels, so chance is 0.5 with a standard error of about 0.04.
const expectChance = (mean) => expect(Math.abs(mean - 0.5)).toBeLessThan(0.12);

function shuffled(seed) {
  const { X, y } = blobs({ rows: 50, columns: 1500, classes: 2, gap: 0.1, seed });
  return { X, y: new Random(seed, "shuffle").shuffle(y) };
}

test.each([
  ["SVM", new SVM()],
  ["ShrinkageLDA", new ShrinkageLDA()],
])("selection and %s in a pipeline score chance on shuffled labels; selecting first does not", async (_, last) => {
  const pipeline = new Pipeline([new Standardize(), selecting, last]);
  const inside = await meanOver(async (seed) => {
    const { X, y } = shuffled(seed);
    return (await crossValidate(pipeline, X, y)).mean;
  });
  const before = await meanOver(async (seed) => {
    const { X, y } = shuffled(seed);
    return (await crossValidate(last, (await selecting.fit(X, y)).transform(X), y)).mean;
  });
  expectChance(inside);
  expect(before).toBeGreaterThan(0.8);
});

/** Forty patients, sampled three times each, whose labels have nothing to do with their columns. */
function patients(seed) {
  const people = blobs({ rows: 40, columns: 300, classes: 2, gap: 0, seed });
  const noise = blobs({ rows: 120, columns: 300, gap: 0, seed: seed + 100 }).X;
  const groups = noise.map((_, row) => row % 40);
  const X = noise.map((row, at) => row.map((value, column) => people.X[groups[at]][column] + 0.3 * value));
  return { X, y: groups.map((person) => people.y[person]), groups };
}

test.each([
  ["MRMR and SVM", new Pipeline([selecting, new SVM()])],
  ["DEFE", new Pipeline([new Standardize(), new DEFE({ generations: 5 })])],
])("%s score chance on repeated samples of patients when grouped, and not otherwise", async (_, pipeline) => {
  const scoreWith = (options) => async (seed) => {
    const { X, y, groups } = patients(seed);
    return (await crossValidate(pipeline, X, y, options(y, groups))).mean;
  };
  expectChance(await meanOver(scoreWith((_y, groups) => ({ groups }))));
  expect(await meanOver(scoreWith((y) => ({ splits: stratifiedFolds(y) })))).toBeGreaterThan(0.8);
});
