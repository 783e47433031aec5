import { addWeightedGram, describeColumns, substituteBands } from "../folds";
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

describe("addWeightedGram", () => {
  test("adds to the sums, and skips a column whose factor is 0", () => {
    const strip = place<f64>([1, 2, 3, 4, 1e300, 1e300, 1e300, 1e300, 1, 0, -1, 0]);
    const sums = blank(8 * 64);
    store<f64>(sums, 100);
    addWeightedGram(strip, 1, 3, place<f64>([1, 0, 2]), blank(1024), sums, 8);
    expectValues<f64>(sums, [105]);
    expectValues<f64>(sums + 64 * 2, [-1, 6, 13]);
    expectValues<f64>(sums + 64 * 3, [4, 8, 12, 16]);
  });
});

describe("substituteBands", () => {
  test("divides by the factor of [[4, 2], [2, 10]], which is [[2, 0], [1, 3]]", () => {
    const band = place<f64>([2, 4, 0, 0, 0, 0, 0, 6, 4, 2, 3, 0, 0, 0, 0, 9]);
    const strips = blank(128);
    substituteBands(band, 1, 2, place<f64>([3, 9]), place<f64>([2, 0]), 1, strips);
    expectValues<f64>(strips, [1, 2, 0, 0, 1, 0, 1, 0, 0, 0, 0, 3, 0, 0, 0, 2]);
  });
});
