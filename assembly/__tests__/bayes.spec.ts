import { addCategoricalScores, addGaussianScores } from "../bayes/naive-bayes";
import { gatherItems, tallyRules } from "../bayes/rules";
import { blank, expectValues, place } from "./memory";

describe("addCategoricalScores", () => {
  test("adds each column's entry for the state that the row is in", () => {
    const scores = place<f64>([100, 200, 0, 0]);
    const table = place<f64>([1, 2, 3, 4, 10, 20, 30, 40]);
    addCategoricalScores(place<f64>([0, 5, 1, 4]), 2, 2, place<f64>([1, 5]), 2, table, 2, blank(8), scores);
    expectValues<f64>(scores, [131, 242, 13, 24]);
  });
});

describe("addGaussianScores", () => {
  test("takes away half the squared standard scores", () => {
    const scores = blank(16);
    addGaussianScores(place<f64>([3, 1]), 1, 2, place<f64>([1, 3, 1, 5, 0, 4, 2, 1]), 2, scores);
    expectValues<f64>(scores, [-4, -4.5]);
  });

  test("stays finite where a square overflows", () => {
    const scores = blank(16);
    addGaussianScores(place<f64>([1e120]), 1, 1, place<f64>([0, 0, 1e120, 0]), 2, scores);
    expectValues<f64>(scores, [-0.5e290, 0], 0);
  });
});

describe("gatherItems", () => {
  test("takes a state's plane, or for state 0 the rows in no plane", () => {
    const items = blank(32);
    gatherItems(place<f64>([2, 0]), 2, place<f64>([1, 2, 1, 2]), 3, place<i64>([1, 0, 6, 0, 1, 0, 4, 0]), 2, items);
    expectValues<i64>(items, [6, 0, -6, -1]);
  });
});

/** Rows 0 and 1 are one class, 2 and 3 another. The items match rows 0 1 2 and rows 1 2 3, and together rows 1 2. */
function tally(depth: i32, minSupport: i32, minConfidence: f64): usize {
  const out = blank(32);
  const sets = place<i64>([-1, -1, 0, 0]);
  const ends = place<i32>([2, 4]);
  const items = place<i64>([7, 0, 14, 0]);
  tallyRules(items, 2, 2, sets, depth, ends, place<f64>([1, 1]), 2, minSupport, minConfidence, blank(8), out);
  return out;
}

describe("tallyRules", () => {
  test("sums confidences of ⅔ and ⅓, and of ½ for the pair", () => {
    expectValues<f64>(tally(1, 1, 0), [1, 2, 1, 2]);
    expectValues<f64>(tally(2, 1, 0), [1.5, 3, 1.5, 3]);
  });

  test("drops rules below the least support or confidence", () => {
    expectValues<f64>(tally(2, 2, 0), [2.0 / 3, 1, 2.0 / 3, 1]);
    expectValues<f64>(tally(2, 1, 0.5), [7.0 / 6, 2, 7.0 / 6, 2]);
  });
});
