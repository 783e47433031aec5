import { addMoments, boundColumns, scaleColumns, widenRanges } from "../algebra/columns";
import { appendOrthonormal } from "../algebra/gram-schmidt";
import { multiplyStrips, packStrips } from "../algebra/product";
import { gatherColumn, rotateBand, sweepTridiagonal } from "../algebra/ql";
import { expandBand, reduceRows } from "../algebra/tridiagonal";
import { addScaled, dot, largestSize } from "../algebra/vector";
import { blank, expectNear, expectValues, place } from "./memory";

describe("vectors", () => {
  test("dot takes in the values after the last full group of four", () => {
    expectNear(dot(place<f64>([1, 2, 3, 4, 5, 6, 7]), place<f64>([1, 1, 1, 1, 10, 100, 1000]), 7), 7660);
  });

  test("addScaled reaches an odd last value and nothing beyond", () => {
    const y = place<f64>([1, 1, 1, 1]);
    addScaled(y, place<f64>([1, 2, 3, 4]), -2, 3);
    expectValues<f64>(y, [-1, -3, -5, 1]);
  });
});

describe("columns", () => {
  test("scaleColumns centres and then multiplies", () => {
    const panel = place<f64>([1, 2, 3, 5, 6, 7]);
    scaleColumns(panel, 2, 3, false, 0, place<f64>([3, 4, 5]), place<f64>([1, 2, 3]));
    expectValues<f64>(panel, [-2, -4, -6, 2, 4, 6]);
  });

  test("scaleColumns keeps the sign of a value below the root's origin", () => {
    const panel = place<f64>([5, -8, -15]);
    scaleColumns(panel, 1, 3, true, 1, place<f64>([0, 0, 0]), place<f64>([1, 1, 1]));
    expectValues<f64>(panel, [2, -3, -4]);
  });

  test("boundColumns clamps, or gives the fallback where a column has one", () => {
    const panel = place<f64>([-9, 9, 9, 1, 1, 1, 9, -9, -9]);
    boundColumns(panel, 3, 3, place<f64>([0, 0, 0]), place<f64>([2, 3, 4]), place<f64>([NaN, 1.5, NaN]));
    expectValues<f64>(panel, [0, 1.5, 4, 1, 1, 1, 2, 1.5, 0]);
  });

  test("widenRanges only ever widens", () => {
    const low = place<f64>([0, 9, 9]);
    const high = place<f64>([9, 0, 0]);
    widenRanges(place<f64>([1, 5, 4, 2, 3, 6]), 2, 3, low, high);
    expectValues<f64>(low, [0, 3, 4]);
    expectValues<f64>(high, [9, 5, 6]);
  });

  test("addMoments sums each class apart, and all squares together", () => {
    const sums = blank(48);
    const squares = blank(24);
    addMoments(place<f64>([1, 2, 3, 4, 5, 6, 1, 1, 1]), 3, 3, place<i32>([1, 0, 1]), sums, 3, squares);
    expectValues<f64>(sums, [4, 5, 6, 2, 3, 4]);
    expectValues<f64>(squares, [18, 30, 46]);
  });
});

describe("products", () => {
  test("packStrips lays four lines side by side, and fills the last strip with zeros", () => {
    const strips = blank(128);
    packStrips(place<f64>([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]), 5, 2, 2, 1, strips, 2);
    expectValues<f64>(strips, [1, 3, 5, 7, 2, 4, 6, 8, 9, 0, 0, 0, 10, 0, 0, 0]);
  });

  test("packStrips reads columns as lines when the strides are swapped", () => {
    const strips = blank(64);
    packStrips(place<f64>([1, 2, 3, 4, 5, 6]), 3, 2, 1, 3, strips, 2);
    expectValues<f64>(strips, [1, 2, 3, 0, 4, 5, 6, 0]);
  });

  test("packStrips fills in a part of each strip's depth, and leaves the rest", () => {
    const strips = blank(128);
    packStrips(place<f64>([1, 2, 3, 4, 5]), 5, 1, 1, 5, strips + 32, 2);
    expectValues<f64>(strips, [0, 0, 0, 0, 1, 2, 3, 4, 0, 0, 0, 0, 5, 0, 0, 0]);
  });

  test("multiplyStrips adds the Gram matrix of (1,2), (3,4), (5,6), (7,8) to what was there", () => {
    const strips = place<f64>([1, 3, 5, 7, 2, 4, 6, 8]);
    const c = blank(128);
    store<f64>(c, 100);
    multiplyStrips(strips, strips, 1, 2, c, 4);
    expectValues<f64>(c, [105, 11, 17, 23, 11, 25, 39, 53, 17, 39, 61, 83, 23, 53, 83, 113]);
  });
});

describe("appendOrthonormal", () => {
  test("makes (3,4,0), (1,0,0) into (0.6,0.8,0), (0.8,−0.6,0), and refuses (1,1,0)", () => {
    const vectors = place<f64>([3, 4, 0, 1, 0, 0, 1, 1, 0]);
    expect<bool>(appendOrthonormal(vectors, 0, 3)).toBeTruthy();
    expect<bool>(appendOrthonormal(vectors, 1, 3)).toBeTruthy();
    expect<bool>(appendOrthonormal(vectors, 2, 3)).toBeFalsy();
    expectValues<f64>(vectors, [0.6, 0.8, 0, 0.8, -0.6, 0]);
  });
});

describe("the eigensolver", () => {
  test("largestSize counts negative values, and the last of an odd number", () => {
    expectNear(largestSize(place<f64>([1, 2, -3, 9]), 3), 3);
  });

  test("gatherColumn turns a column round if its largest value is negative", () => {
    const bands = place<f64>([4, -3, 0, 0, 0, 0, 0, 0, 3, -4, 0, 0, 0, 0, 0, 0]);
    const vectors = blank(32);
    gatherColumn(bands, 2, 0, vectors);
    gatherColumn(bands, 2, 1, vectors + 16);
    expectValues<f64>(vectors, [4, -3, -3, 4]);
  });

  test("reduceRows reflects (3,4) onto (0,−5), and expandBand gives that reflector", () => {
    const a = place<f64>([1, 0, 0, 0, 1, 0, 3, 4, 7]);
    const diagonal = blank(24);
    const offDiagonal = blank(24);
    reduceRows(a, 3, 3, 0, diagonal, offDiagonal, blank(48));
    expectValues<f64>(diagonal, [1, 1, 7]);
    expectValues<f64>(offDiagonal, [0, -5]);
    const band = blank(192);
    expandBand(a, 3, 0, band);
    expectValues<f64>(band + 64, [-0.6, -0.8, 0]);
    expectValues<f64>(band + 128, [0, 0, 1]);
  });

  test("sweeps turn [[2,1],[1,2]] into 1 and 3, and rotateBand turns the axes by 45 degrees", () => {
    const diagonal = place<f64>([2, 2]);
    const offDiagonal = place<f64>([1, 0]);
    const log = blank(256);
    const bytes = sweepTridiagonal(diagonal, offDiagonal, 2, 1e-15, 8, log);
    expectValues<f64>(diagonal, [1, 3]);
    expect<i32>(sweepTridiagonal(diagonal, offDiagonal, 2, 1e-15, 8, log + 128)).toBe(0);
    const band = place<f64>([1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
    rotateBand(log, bytes, band);
    expectNear(load<f64>(band) * load<f64>(band, 8), -0.5);
    expectNear(load<f64>(band, 64) * load<f64>(band, 72), 0.5);
  });
});
