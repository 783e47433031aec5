import { expect, test } from "vitest";
import { tabulate } from "../src/data/dense.js";
import { Random } from "../src/data/random.js";
import { finish } from "../src/data/steps.js";
import { View } from "../src/data/view.js";
import { gram, multiply, project, transposed } from "../src/kernels/algebra/product.js";

const random = new Random(1);
const draw = (rows, columns) => tabulate(rows, columns, () => random.fraction() - 0.5);
const flip = ({ rows, columns, values }) => tabulate(columns, rows, (i, j) => values[j * columns + i]);

function inOrder(a, b) {
  return tabulate(a.rows, b.columns, (i, j) => {
    let total = 0;
    for (let k = 0; k < a.columns; k++) total += a.values[i * a.columns + k] * b.values[k * b.columns + j];
    return total;
  });
}

function expectSameBits(found, expected) {
  expect([found.rows, found.columns]).toEqual([expected.rows, expected.columns]);
  expect(found.values.findIndex((value, at) => value !== expected.values[at])).toBe(-1);
}

// Saved models keep their answers only while this holds. The shapes cross every edge of a strip, a panel and a tile.
test.each([
  [1, 1, 1],
  [5, 2051, 7],
  [70, 515, 66],
  [1029, 6, 3],
  [3, 259, 1031],
  [8, 7, 12],
])("each cell of a %i × %i × %i product adds its terms in order", (rows, depth, columns) => {
  const [a, b] = [draw(rows, depth), draw(depth, columns)];
  const [product, square] = [inOrder(a, b), inOrder(a, flip(a))];
  for (const form of [(matrix) => matrix, (matrix) => ({ view: View.of(matrix) })]) {
    expectSameBits(finish(multiply(form(a), form(b))), product);
    expectSameBits(finish(multiply(transposed(form(flip(a))), transposed(form(flip(b))))), product);
    expectSameBits(finish(gram(form(a))), square);
    expectSameBits(finish(gram(transposed(form(flip(a))))), square);
  }
  expectSameBits(project(View.of(a), b), product);
});
