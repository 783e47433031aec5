import { addRows, eliminateColumn, overlapOfColumns } from "../selection/forward";
import { valueAtRank, winsorizeColumn } from "../selection/winsorize";
import { blank, expectValues, place } from "./memory";

describe("forward selection", () => {
  it("adds weighted rows, four at a time and then singly", () => {
    const a = <u32>place<f64>([1, 2]);
    const b = <u32>place<f64>([10, 20]);
    const out = place<f64>([0.5, 0.5]);
    addRows(place<u32>([a, b, a, a, b]), place<f64>([1, 2, 3, 4, -1]), 5, 2, out);
    expectValues<f64>(out, [18.5, 36.5]);
  });

  it("sums the overlap that each column would leave", () => {
    const a = <u32>place<f64>([0, 0]);
    const b = <u32>place<f64>([8, 0]);
    const out = place<f64>([9, 9]);
    overlapOfColumns(place<u32>([a, b, b, a]), place<f64>([0, 32]), 2, place<f64>([2, 1]), 2, blank(2048), out);
    expectValues<f64>(out, [1.0 / 16 + 1.0 / 81, 1 + 1.0 / 16]);
  });

  it("takes a factor out of the variances and the means", () => {
    const variance = place<f64>([5, 9]);
    const means = place<f64>([1, 1, 0, 0]);
    eliminateColumn(place<f64>([2, 3]), place<f64>([1, -2]), 2, 2, 0.25, variance, means);
    expectValues<f64>(variance, [1, 0.25]);
    expectValues<f64>(means, [-1, -2, 4, 6]);
  });
});

describe("winsorising", () => {
  it("finds the value at every rank, among equal values too", () => {
    const sorted: f64[] = [-1, 2, 2, 2, 5, 7, 7];
    for (let rank = 0; rank < 7; rank++) {
      expect<f64>(valueAtRank(place<f64>([7, 2, -1, 2, 7, 5, 2]), 7, rank)).toBe(sorted[rank]);
    }
  });

  it("holds far values five MADs from the median", () => {
    const out = blank(80);
    expect<bool>(winsorizeColumn(place<f64>([1, 0, 900, 0, 2, 0, -900, 0, 3, 0]), 16, 5, 0, 5, out)).toBeTruthy();
    expectValues<f64>(out, [1, 7, 2, -3, 3]);
  });

  it("moves each tail to the next value in", () => {
    const out = blank(96);
    expect<bool>(winsorizeColumn(place<f64>([1, 900, 2, -900, 3, 5]), 8, 6, 1, Infinity, out)).toBeTruthy();
    expectValues<f64>(out, [1, 5, 2, 1, 3, 5]);
  });

  it("leaves an even spread, a constant and a lone rare value", () => {
    expect<bool>(winsorizeColumn(place<f64>([1, 2, 3, 4, 5]), 8, 5, 0, 5, blank(80))).toBeFalsy();
    expect<bool>(winsorizeColumn(place<f64>([4, 4, 4, 4, 4]), 8, 5, 0, 5, blank(80))).toBeFalsy();
    expect<bool>(winsorizeColumn(place<f64>([0, 0, 0, 0, 900]), 8, 5, 0, 5, blank(80))).toBeFalsy();
  });
});
