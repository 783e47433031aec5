import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readTable } from "../../bench/tables.js";
import { AutoClassifier, accuracy, BEFE, balancedAccuracy, DEFE, ShrinkageLDA, SVM } from "../../src/index.js";
import { firstOfEach, normals, shiftedClasses } from "../support/draws.js";
import { sharedData, testWithData } from "../support/shared-data.js";

const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const splitsOf = (name) => readTable(sharedData, name).splits.slice(0, 5);

function breastCancer() {
  const lines = readFileSync("test/heads/breast-cancer.csv", "utf8")
    .trim()
    .split("\n")
    .filter((line) => !line.startsWith("#"));
  const rows = lines.map((line) => line.split(",").map(Number));
  const [train, test] = [0, 1]
    .map((side) => rows.filter((_, row) => row % 2 === side))
    .map((half) => ({
      X: half.map((row) => row.slice(0, -1)),
      y: half.map((row) => row.at(-1)),
    }));
  return { train, test };
}

describe.each([AutoClassifier, BEFE, DEFE, ShrinkageLDA, SVM].map((Method) => [Method.name, Method]))(
  "%s",
  (_, Method) => {
    const fit = ({ X, y }) => new Method().fit(X, y);
    const scoreOf = async (train, test) => accuracy(test.y, (await fit(train)).predict(test.X));

    test("loses at most 3 points to three labels that were mistyped into a third class", async () => {
      const { train, test } = breastCancer();
      const slips = [...train.y.keys()].filter((row) => train.y[row] === 1).slice(0, 3);
      const y = train.y.map((label, row) => (slips.includes(row) ? 2 : label));
      const clean = await scoreOf(train, test);
      expect(clean).toBeGreaterThan(0.93);
      expect(await scoreOf({ ...train, y }, test)).toBeGreaterThanOrEqual(clean - 0.03);
    });

    testWithData("loses at most 2 points on three classes to a fourth of one or two rows", async () => {
      const scores = [[], [], []];
      for (const { train, test } of splitsOf("tox171")) {
        for (const extra of [0, 1, 2, 3]) {
          const sizesWith = (rows) => [0, 1, 2, 3].map((label) => (label === extra ? rows : Number.POSITIVE_INFINITY));
          for (const rows of [0, 1, 2])
            scores[rows].push(await scoreOf(firstOfEach(train, sizesWith(rows)), firstOfEach(test, sizesWith(0))));
        }
      }
      for (const rows of [1, 2]) expect(mean(scores[rows])).toBeGreaterThanOrEqual(mean(scores[0]) - 0.02);
    });

    test("scores at least 78% on 300 classes whose sizes fall from 200 to 1", async () => {
      const normal = normals(1);
      const means = Array.from({ length: 300 }, () => new Float64Array(64).map(() => 0.7 * normal()));
      const y = means.flatMap((_, label) => Array(Math.ceil(200 / (label + 1))).fill(label));
      const draw = () => ({ X: y.map((label) => means[label].map((value) => value + normal())), y });
      expect(await scoreOf(draw(), draw())).toBeGreaterThanOrEqual(0.78);
    });

    test.each([
      [380, 20],
      [900, 100],
      [2970, 30],
    ])("gives a weak signal at %i:%i its share, and beats a constant", async (...sizes) => {
      const share = sizes[1] / (sizes[0] + sizes[1]);
      const [shares, losses] = [[], []];
      for (const seed of [0, 1, 2]) {
        const { train, test } = shiftedClasses(seed, sizes, 20, 4, 0.75);
        const probabilities = (await fit(train)).predictProba(test.X);
        shares.push(mean(probabilities.getColumn(1)));
        losses.push(mean(test.y.map((label, row) => -Math.log(probabilities.get(row, label)))));
      }
      expect(Math.abs(mean(shares) / share - 1)).toBeLessThan(1 / 3);
      expect(mean(losses)).toBeLessThan(-share * Math.log(share) - (1 - share) * Math.log(1 - share));
    });
  },
);

describe.each([AutoClassifier, BEFE].map((Method) => [Method.name, Method]))("%s at equal priors", (_, Method) => {
  async function meanBalanced(splits) {
    const scores = [];
    for (const { train, test } of splits) {
      const model = await new Method().fit(train.X, train.y);
      scores.push(balancedAccuracy(test.y, model.predict(test.X, { priors: "equal" })));
    }
    return mean(scores);
  }

  test("has a balanced accuracy of 72% on wide noise at 95:5", async () => {
    expect(
      await meanBalanced([0, 1, 2, 3, 4].map((seed) => shiftedClasses(seed, [95, 5], 2000, 100, 0.6))),
    ).toBeGreaterThanOrEqual(0.72);
  });

  for (const [name, sizes] of [
    ["prostate", [25, 4]],
    ["basehock", [200, 20]],
  ]) {
    testWithData(`has a balanced accuracy of 78% on ${name} at ${sizes.join(":")}`, async () => {
      const splits = splitsOf(name).map(({ train, test }) => ({ train: firstOfEach(train, sizes), test }));
      expect(await meanBalanced(splits)).toBeGreaterThanOrEqual(0.78);
    });
  }
});
