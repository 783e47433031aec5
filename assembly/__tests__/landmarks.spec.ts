import { betweenSquares, groupNeighbours, pairDistances, poolGroups } from "../folds";
import { blank, expectNear, expectValues, place } from "./memory";

/** The inner products of points on a line. */
function productsOf(points: f64[]): usize {
  const products: f64[] = [];
  for (let i = 0; i < points.length; i++) for (let j = 0; j < points.length; j++) products.push(points[i] * points[j]);
  return place<f64>(products);
}

describe("groupNeighbours", () => {
  test("starts from the farthest row, and gives the last row to its nearest group", () => {
    const groupOf = place<i32>([-1, -1, -1, -1, -1]);
    const work = blank(144);
    const next = groupNeighbours(
      productsOf([0, 1, 3, 20, 22]),
      5,
      place<i32>([0, 1, 2, 3, 4]),
      5,
      2,
      0,
      1,
      7,
      groupOf,
      work,
    );
    expect<i32>(next).toBe(9);
    expectValues<i32>(groupOf, [8, 8, 8, 7, 7]);
    expectValues<i32>(work, [-1]);
  });

  test("uses a copy up, and lists the rows of which no group can be made", () => {
    const groupOf = place<i32>([-1, -1, -1]);
    const work = blank(96);
    expect<i32>(groupNeighbours(productsOf([1, 1, 5]), 3, place<i32>([0, 1, 2]), 3, 3, 0.1, 2, 0, groupOf, work)).toBe(
      0,
    );
    expectValues<i32>(work, [2, 0, -1]);
    expectValues<i32>(groupOf, [-1, -1, -1]);
  });
});

describe("pairDistances", () => {
  test("leaves out equal rows", () => {
    const distances = blank(24);
    expect<i32>(pairDistances(productsOf([1, 9, 1, 4]), 4, place<i32>([0, 2, 3]), 3, distances)).toBe(2);
    expectValues<f64>(distances, [9, 9]);
  });
});

describe("poolGroups", () => {
  test("gives the products of the means 2 and 5", () => {
    const toRows = blank(64);
    const among = blank(32);
    poolGroups(productsOf([1, 3, 5, 7]), 4, place<i32>([0, 0, 1, -1]), place<f64>([0.5, 1]), 2, toRows, among);
    expectValues<f64>(toRows, [2, 5, 6, 15, 10, 25, 14, 35]);
    expectValues<f64>(among, [4, 10, 10, 25]);
  });
});

describe("betweenSquares", () => {
  test("adds each class's size times its squared mean", () => {
    expectNear(betweenSquares(productsOf([1, 3, 5, 7]), 4, place<i32>([0, 1, 3]), place<i32>([2, 1]), 2), 57);
  });
});
