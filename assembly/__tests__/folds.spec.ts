import {
  addWeightedGram,
  combineColumns,
  describeColumns,
  quantizeColumns,
  substituteBands,
  weighColumns,
} from "../folds";
import { blank, expectValues, place } from "./memory";

describe("describeColumns", () => {
  test("reads only the listed rows, and gives a constant column no ratio", () => {
    const panel = place<f64>([0, 5, 1, 0, 2, 5, 3, 0, 99, 99, 99, 99, 4, 5, 1, 1, 6, 5, 3, 1]);
    const means = blank(32);
    const variances = blank(32);
    const ratios = blank(32);
    describeColumns(panel, 4, place<i32>([1, 0, 3, 4]), place<i32>([2, 2]), 2, means, variances, ratios);
    expectValues<f64>(means, [3, 5, 2, 0.5]);
    expectValues<f64>(variances, [5, 0, 1, 0.25]);
    expectValues<f64>(ratios, [0.8, 0, 0, 1]);
  });
});

describe("weighColumns", () => {
  test("divides η by the deviation and what is left of the floor, and drops a negligible column", () => {
    const factors = blank(32);
    const deviations = place<f64>([1, 2, 0, 1]);
    weighColumns(deviations, place<f64>([0.25, 0.64, 0, 0.0001]), 4, 1, 1, 1, 0.3, 0.001, factors);
    expectValues<f64>(factors, [0.25, 0.4, 0, 0]);
  });
});

describe("quantizeColumns and addWeightedGram", () => {
  test("add to the sums, to four digits, and skip a column whose factor is 0", () => {
    const sizes = blank(32);
    const levels = blank(64);
    quantizeColumns(place<f64>([1, 1e100, 1, 2, 1e100, 0, 3, 0, -1, 4, 0, 0]), 4, 3, sizes, levels, 8);
    expectValues<f64>(sizes, [4, 1e100, 1]);
    expectValues<i16>(levels + 32, [32767, 0, -32767, 0], 0);
    const sums = blank(8 * 64);
    store<f64>(sums, 100);
    addWeightedGram(levels, 4, 3, sizes, place<f64>([1, 0, 2]), blank(128), sums, 8);
    expectValues<f64>(sums, [105], 0.002);
    expectValues<f64>(sums + 64 * 2, [-1, 6, 13], 0.002);
    expectValues<f64>(sums + 64 * 3, [4, 8, 12, 16], 0.002);
  });
});

describe("combineColumns", () => {
  test("gives a contrast, two class means and a held-out row, for each of three lines", () => {
    const products = place<f64>([1, 3, 10, 8, 0, 0, 2, 5, 4, 0, 0, 0]);
    const result = blank(96);
    const weights = place<f64>([1, 0, 0.5, Math.SQRT1_2]);
    combineColumns(products, 3, 4, place<i32>([0, 1, 2, 3]), place<i32>([2, 1]), 2, 1, 1, weights, 2, result);
    expectValues<f64>(result, [2 * Math.SQRT2, 0, -4 * Math.SQRT2, -8, -2, 2, 8, 2, -2, 4, 8, -2]);
  });
});

describe("substituteBands", () => {
  test("divides by the factor of [[4, 2], [2, 10]], which is [[2, 0], [1, 3]]", () => {
    const band = place<f64>([2, 4, 0, 0, 0, 0, 0, 6, 4, 2, 3, 0, 0, 0, 0, 9]);
    const strips = blank(128);
    substituteBands(band, 1, 128, 2, place<f64>([3, 9]), place<f64>([2, 0]), 1, strips);
    expectValues<f64>(strips, [1, 2, 0, 0, 1, 0, 1, 0, 0, 0, 0, 3, 0, 0, 0, 2]);
  });
});
