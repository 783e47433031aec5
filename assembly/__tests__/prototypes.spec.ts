import { prototypeDistances } from "../prototypes/distances";
import { sumHeadLoss } from "../prototypes/head";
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

function totalsFor(floor: f64): usize {
  const totals = blank(56);
  const scores = place<f64>([0, 0, 1, 0]);
  const noise = place<f64>([1, 0, 0, 0]);
  const logPriors = place<f64>([0, 0, 0, -1e300]);
  const floors = place<f64>([0, 0, floor]);
  sumHeadLoss(scores, 1, 3, place<i32>([2]), noise, logPriors, floors, 2 * Math.LN2, Math.LN2, blank(32), totals);
  return totals;
}

describe("sumHeadLoss", () => {
  test("takes the loss, slopes, curvatures and Brier score of odds of 2 : 1 : 4", () => {
    const expected = [Math.log(7.0 / 4), -3.0 / 7, 2.0 / 7, 12.0 / 49, -8.0 / 49, 10.0 / 49, 14.0 / 49];
    expectValues<f64>(totalsFor(0), expected, 1e-10);
  });

  test("halves a row's pull where the floor equals its probability", () => {
    const expected = [Math.log(7.0 / 8), -3.0 / 14, 1.0 / 7, 6.0 / 49, -4.0 / 49, 5.0 / 49, 14.0 / 49];
    expectValues<f64>(totalsFor(4.0 / 7), expected, 1e-10);
  });
});
