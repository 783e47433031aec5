import { mixStack, traceStack } from "../selection/gram-stack";
import { blank, expectValues, place } from "./memory";

describe("mixStack", () => {
  test("writes the weighted sum's lower triangle, and leaves what lies above it", () => {
    const target = place<f64>([9, 9, 9, 9, 9, 9]);
    mixStack(place<f64>([1, 2, 3, 10, 20, 30, 100, 200, 300]), 3, 2, place<f64>([2, 0, 0.5]), target, 3);
    expectValues<f64>(target, [52, 9, 9, 104, 156, 9]);
  });
});

describe("traceStack", () => {
  test("counts each cell below the diagonal twice, and reads none above it", () => {
    const pairs = blank(32);
    traceStack(place<f64>([1, 0, 1, 1, 2, 3]), 2, 2, place<f64>([5, 99, 7, 11]), 2, place<f64>([1, 2]), pairs);
    expectValues<f64>(pairs, [16, 5, 66, 21]);
  });
});
