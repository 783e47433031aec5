import { addBrierScores } from "../prototypes/brier";
import { prototypeDistances } from "../prototypes/distances";
import { blank, expectValues, place } from "./memory";

describe("prototypeDistances", () => {
  test("gives Euclidean distances of 3 and 7", () => {
    const distances = blank(16);
    prototypeDistances(place<f64>([1, 1, 1]), 1, place<f64>([2, 3, 3, 3, 4, 7]), 2, 3, false, blank(16), distances);
    expectValues<f64>(distances, [3, 7]);
  });

  test("gives cosine distances of 0, 0.4, 2, and 1 from a zero vector", () => {
    const distances = blank(32);
    prototypeDistances(place<f64>([3, 4]), 1, place<f64>([6, 8, 1, 0, -3, -4, 0, 0]), 4, 2, true, blank(32), distances);
    expectValues<f64>(distances, [0, 0.4, 2, 1]);
  });
});

describe("addBrierScores", () => {
  test("scores odds of 1 : 1 : 2, and then 1 : 1 : 4", () => {
    const totals = blank(16);
    addBrierScores(place<f64>([0, 0, 1]), 1, 3, place<i32>([2]), Math.LN2, 2, blank(32), totals);
    expectValues<f64>(totals, [6.0 / 16, 6.0 / 36]);
  });
});
