import { addGapSquares, findWidths, gatherCells, mirrorLower, substituteBack } from "../algebra";
import { roundToStep } from "../algebra/vector";
import { measureBand, packBands, widenBounds } from "../folds";
import { blank, expectValues, place } from "./memory";

describe("work on columns", () => {
  test("addGapSquares adds up the rows' squared steps", () => {
    const totals = place<f64>([1, 0, 7]);
    addGapSquares(place<f64>([0, 0, 2, 3, 1, 1, 0, 1]), 2, 4, 2, totals);
    expectValues<f64>(totals, [6, 9, 7]);
  });

  test("findWidths takes in its least width, and not its most", () => {
    const found = blank(16);
    expect<i32>(findWidths(place<f64>([0, 0, 1, 0]), place<f64>([0, 1, 3, 5]), 4, 1, 5, found)).toBe(2);
    expectValues<i32>(found, [1, 2]);
  });

  test("gatherCells picks by the index", () => {
    const target = blank(16);
    gatherCells(place<f64>([5, 6, 7]), place<i32>([0, 2]), 2, target);
    expectValues<f64>(target, [5, 7]);
  });

  test("widenBounds lends a narrow column the typical width, and stops at a root's origin", () => {
    const low = place<f64>([0, 0, 1]);
    const high = place<f64>([1, 1, 9]);
    widenBounds(low, high, place<f64>([1, 0]), 2, false, 0, 3, 2);
    widenBounds(low + 16, high + 16, place<f64>([0]), 1, true, 0, 0, 1);
    expectValues<f64>(low, [-6, -2, 0]);
    expectValues<f64>(high, [7, 3, 25]);
  });

  test("roundToStep rounds to the nearest multiple", () => {
    const values = place<f64>([0.3, -1.1]);
    roundToStep(values, 2, 0.25);
    expectValues<f64>(values, [0.25, -1]);
  });
});

describe("work on square matrices", () => {
  test("mirrorLower leaves the padding alone", () => {
    const matrix = place<f64>([1, 0, 9, 2, 3, 9]);
    mirrorLower(matrix, 2, 3);
    expectValues<f64>(matrix, [1, 2, 9, 2, 3, 9]);
  });

  test("substituteBack solves by the factor's transpose", () => {
    const row = place<f64>([8, 6]);
    substituteBack(place<f64>([2, 99, 1, 3]), 2, row, 2);
    expectValues<f64>(row, [3, 2]);
  });

  test("packBands and measureBand measure (1, 1) under [[2, 1], [1, 2]]", () => {
    const band = blank(128);
    const measures = blank(16);
    packBands(place<f64>([1, 1, 4, 5]), 2, 2, band);
    expectValues<f64>(band + 64, [1, 5, 0]);
    measureBand(band, 2, place<f64>([1, 1]), place<f64>([1]), place<f64>([1]), 1, measures);
    expectValues<f64>(measures, [2.0 / 3, Math.log(3)]);
  });
});
