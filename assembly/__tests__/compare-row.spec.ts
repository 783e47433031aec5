import { compareRow } from "../algebra";
import { blank, expectValues, place } from "./memory";

describe("compareRow", () => {
  test("finds the extreme positions, counts each kind of cell, and takes a missing cell for its centre", () => {
    const out = blank(72);
    // The positions are −3, 1.5, 0 and 0.5, and the cells less the level are −6, 3, 1 and 4.
    const row = place<f64>([-4, 5, NaN, 6]);
    compareRow(row, 4, place<f64>([2, 2, 3, 5]), place<f64>([0.5, 0.5, 1, 0.5]), 2, 1, 2, out);
    expectValues<f64>(out, [-3, 1.5, 2, 1, 1, 1, 2, 62, 13]);
  });
});
