import { addScaled, descendRows, dot, optimisePairs } from "../svm";
import { radialRows } from "../svm/radial";
import { blank, expectNear, expectValues, place } from "./memory";

/** The points 1 and −1 on a line, of opposite classes, with 5 positive and far beyond its margin, then padding. */
function threePoints(cost: f64): usize {
  return place<f64>([0, 0, 0, 0, 0, -cost, 0, 0, cost, 0, cost, 0, 1, 1, 25, 0, 1, -1, 1, 0]);
}

function gram(): usize {
  return place<f64>([1, -1, 5, 0, -1, 1, -5, 0, 5, -5, 25, 0]);
}

describe("optimisePairs", () => {
  test("reaches w = 1 in one step, and leaves the far point out", () => {
    const dual = threePoints(10);
    expectNear(optimisePairs(dual, 4, gram(), 1, 1e-9), 0);
    expectValues<f64>(dual, [0.5, -0.5, 0, 0]);
    expectValues<f64>(dual + 128, [0, 0, -4]);
  });

  test("stops at the cost", () => {
    const dual = threePoints(0.25);
    optimisePairs(dual, 4, gram(), 9, 1e-9);
    expectValues<f64>(dual, [0.25, -0.25, 0, 0]);
  });

  test("with no steps only measures the violation", () => {
    expectNear(optimisePairs(threePoints(10), 4, gram(), 0, 1e-9), 2);
  });
});

describe("descendRows", () => {
  test("moves a row by its residual over its squared length plus the penalty", () => {
    const dual = threePoints(10);
    const plane = blank(32);
    const kept = descendRows(dual, 4, place<f64>([1, -1, 5]), 1, plane, 3, place<i32>([1]), 0, 1, 1, 0, 0, 7);
    expect<i32>(kept).toBe(1);
    expectValues<f64>(dual, [0, -0.25, 0]);
    expectValues<f64>(plane, [0.25, -0.75, -0.25, 1]);
  });

  test("drops a row that is pressed against its bound by more than the slack", () => {
    const order = place<i32>([2, 0]);
    const plane = place<f64>([1, 0, 0, 0]);
    expect<i32>(descendRows(threePoints(10), 4, place<f64>([1, -1, 5]), 1, plane, 1, order, 0, 2, 2, 0, 3, 7)).toBe(1);
    expectValues<i32>(order, [0]);
    expectValues<f64>(plane, [1, 0, 0, 0]);
  });
});

describe("radialRows", () => {
  test("gives 2^−d² at gamma = ln 2, and 0 far away", () => {
    const products = place<f64>([0, 0, 0, 0, 0, 1, 3, 100]);
    radialRows(products, 2, 4, place<f64>([0, 1]), place<f64>([0, 1, 9, 10000]), Math.LN2);
    expectValues<f64>(products, [1, 0.5, 1.0 / 512, 0, 0.5, 1, 1.0 / 16, 0]);
  });

  test("gives e^−1 and e^−⅓", () => {
    const products = blank(16);
    radialRows(products, 1, 2, blank(8), place<f64>([3, 1]), 1.0 / 3);
    expectValues<f64>(products, [1 / Math.E, 1 / Math.cbrt(Math.E)]);
  });
});

describe("addScaled", () => {
  test("includes the value after the last whole vector, and none beyond", () => {
    const sums = place<f64>([1, 1, 1, 1]);
    addScaled(sums, place<f64>([1, 2, 3, 4]), -2, 3);
    expectValues<f64>(sums, [-1, -3, -5, 1]);
  });
});

describe("dot", () => {
  test("includes the values after the last whole vector", () => {
    const values = place<f64>([1, 2, 3, 4, 5]);
    expectNear(dot(values, values, 5), 55);
  });
});
