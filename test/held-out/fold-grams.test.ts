import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { WEIGHTINGS } from "../../src/columns/weighting.js";
import { fromMatrix } from "../../src/data/dense.js";
import { encodeLabels } from "../../src/data/labels.js";
import { finish } from "../../src/data/steps.js";
import { View } from "../../src/data/view.js";
import { foldGrams } from "../../src/held-out/fold-grams.js";
import { innerFolds } from "../../src/held-out/folds.js";
import { blobs } from "../support/blobs.js";

const { X, y } = blobs({ rows: 30, columns: 80, classes: 3, gap: 0.5 });

/** The worst relative error in the squared distance of two rows of one class. */
function worstDistance(rows) {
  const table = { view: View.of(fromMatrix(new Matrix(rows))), target: encodeLabels(y), groupOf: null };
  const [{ values }] = finish(foldGrams(innerFolds(table, { seed: 0 }), WEIGHTINGS.none)).grams;
  const ratios = rows.slice(3).map((row, j) => {
    const found = values[31 * j] + values[31 * (j + 3)] - 2 * values[30 * j + j + 3];
    return found / row.reduce((total, value, column) => total + (value - rows[j][column]) ** 2, 0);
  });
  return Math.max(...ratios.map((ratio) => Math.abs(ratio - 1)));
}

test.each([
  ["ordinary rows", X],
  ["a large offset", X.map((row) => row.map((value) => value + 1e9))],
  ["classes far apart", X.map((row, at) => row.map((value) => value + 1e4 * y[at]))],
  [
    "one wild row",
    X.with(
      7,
      X[7].map((value) => 1e5 * value),
    ),
  ],
  ["one wild cell", X.with(7, X[7].with(3, 1e6))],
])("rounding keeps the distances within a class, with %s", (_, rows) => {
  expect(worstDistance(rows)).toBeLessThan(1e-3);
});
