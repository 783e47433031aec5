import { factorRows, substituteRows } from "../algebra";
import { blank, expectValues, place } from "./memory";

describe("factorRows", () => {
  test("gives a triangle of ones for A_ij = 1 + min(i, j), over two strips", () => {
    const matrix = blank(512);
    for (let at = 0; at < 64; at++) store<f64>(matrix + 8 * at, <f64>(1 + min(at >> 3, at & 7)));
    factorRows(matrix, 8, 0, 0);
    factorRows(matrix, 8, 4, 0);
    expectValues<f64>(matrix + 64 * 2, [1, 1, 1]);
    expectValues<f64>(matrix + 64 * 7, [1, 1, 1, 1, 1, 1, 1, 1]);
  });

  test("raises the pivots of a singular matrix to the least", () => {
    const matrix = place<f64>([4, 0, 0, 0, 6, 9, 0, 0, 0, 0, 0, 0, 2, 3, 0, 10]);
    factorRows(matrix, 4, 0, 0.25);
    expectValues<f64>(matrix, [2, 0, 0, 0, 3, 0.5, 0, 0, 0, 0, 0.5, 0, 1, 0, 0, 3]);
  });
});

describe("substituteRows", () => {
  test("turns the factor's columns into the identity, and ignores what lies above the diagonal", () => {
    const factor = place<f64>([2, 99, 99, 99, 1, 4, 99, 99, 3, 5, 1, 99, 6, 7, 8, 2]);
    const rows = place<f64>([2, 1, 3, 6, 0, 4, 5, 7, 0, 0, 1, 8, 0, 0, 0, 2]);
    substituteRows(factor, 4, rows, 4);
    expectValues<f64>(rows, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  });
});
