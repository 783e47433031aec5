import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect } from "vitest";
import { measure } from "../../bench/regression-accuracy.js";
import { readSuite } from "../../bench/tables.js";
import { Random } from "../../src/data/random.js";
import { AutoRegressor, BandSelection, Pipeline, Ridge, rmse } from "../../src/index.js";
import { parseNpy } from "../../src/io/npy.js";
import { sharedData, testWithData } from "../support/shared-data.js";

const tables = (...names) => readSuite(sharedData, names, "regression");
const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));

testWithData(
  "AutoRegressor is well ahead of a search in scikit-learn, with honest intervals",
  async () => {
    const results = [];
    for (const table of tables()) {
      const { error, coverage } = await measure(new AutoRegressor(), table);
      results.push({ kind: table.kind, ratio: error / table.expert, coverage });
    }
    const [ratios, coverages] = ["ratio", "coverage"].map((name) => results.map((result) => result[name]));
    expect(geometricMean(ratios)).toBeLessThanOrEqual(0.77);
    expect(geometricMean(ratios.filter((_, at) => results[at].kind === "spectra"))).toBeLessThanOrEqual(0.82);
    expect(Math.max(...ratios)).toBeLessThanOrEqual(1.1);
    expect(Math.abs(mean(coverages) - 0.9)).toBeLessThanOrEqual(0.03);
    expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.82);
  },
  400_000,
);

testWithData("it is ahead of the published errors on corn and beer", async () => {
  for (const { name, published } of tables("corn", "beer")) {
    expect((await measure(new AutoRegressor(), { splits: [published] })).error).toBeLessThan(
      { corn: 0.02, beer: 0.13 }[name],
    );
  }
});

testWithData(
  "with shuffled targets it does little worse than the mean",
  async () => {
    for (const { splits } of tables("corn", "beer", "gasoline", "riboflavin", "nutrimouse")) {
      const shuffled = splits.map(({ train, test }, at) => ({
        train: { X: train.X, y: new Random(at, "shuffle").shuffle([...train.y]) },
        test,
      }));
      const ofMean = Math.sqrt(
        mean(
          splits.map(
            ({ train, test }) =>
              rmse(
                test.y,
                test.y.map(() => mean(train.y)),
              ) ** 2,
          ),
        ),
      );
      expect((await measure(new AutoRegressor(), { splits: shuffled })).error / ofMean).toBeLessThanOrEqual(1.1);
    }
  },
  200_000,
);

testWithData(
  "evolved bands cut plain ridge's error on raw spectra",
  async () => {
    const ratios = [];
    for (const table of tables("corn", "beer", "biscuit", "gasoline", "tecator", "tablets_nir")) {
      const banded = await measure(new Pipeline([new BandSelection(), new Ridge()]), table);
      ratios.push(banded.error / (await measure(new Ridge(), table)).error);
    }
    expect(geometricMean(ratios)).toBeLessThanOrEqual(0.72);
  },
  400_000,
);

testWithData("corn from another instrument is flagged and rejected, and from its own is not", async () => {
  const arrays = unzipSync(readFileSync(`${sharedData}/regression/corn_instruments.npz`));
  const [own, other, oil] = ["X", "other", "y"].map((name) => {
    const { shape, get } = parseNpy(arrays[`${name}.npy`]);
    return Array.from({ length: shape[0] }, (_, row) =>
      Array.from({ length: shape[1] ?? 1 }, (_, column) => get(row, column)),
    );
  });
  const [trained, tested] = [true, false].map((side) => (rows) => rows.filter((_, row) => row % 3 > 0 === side));
  const model = await new AutoRegressor().fit(trained(own), trained(oil).flat());
  const rejected = (rows) => mean(model.predict(tested(rows), { reject: 0.1 }).map((value) => Number(value === null)));
  expect(rejected(other)).toBe(1);
  expect(rejected(own)).toBeLessThan(0.25);
  expect(model.warningsFor(tested(other))).not.toEqual([]);
  expect(model.warningsFor(tested(own))).toEqual([]);
});
