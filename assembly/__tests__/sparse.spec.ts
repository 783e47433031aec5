import {
  addEntryMoments,
  addSparseGram,
  addSparseProduct,
  countEntries,
  scaleEntries,
  transposeEntries,
  widenByEntries,
} from "../algebra";
import { addGramProduct, describeEntries } from "../folds";
import { blank, expectValues, place } from "./memory";

// The matrix [[1, 0, 4], [0, 0, 9]].
function indptr(): usize {
  return place<i32>([0, 2, 3]);
}

function indices(): usize {
  return place<i32>([0, 2, 2]);
}

function values(): usize {
  return place<f64>([1, 4, 9]);
}

describe("sparse lines", () => {
  test("scaleEntries bounds, takes roots, scales and takes the baseline off", () => {
    const own = values();
    const scaling = place<f64>([1, 0, 1, 2, 1, 10, 0, 0, 0, 9, 9, 4, NaN, NaN, NaN]);
    scaleEntries(indices(), own, 3, true, 0, scaling, 3, true, place<f64>([-2, 0, -10]));
    expectValues<f64>(own, [2, 20, 20]);
  });

  test("countEntries and widenByEntries go by column", () => {
    const counts = blank(12);
    const low = place<f64>([5, 5, 5]);
    const high = place<f64>([5, 5, 5]);
    countEntries(indices(), 3, counts);
    widenByEntries(indices(), values(), 3, low, high);
    expectValues<i32>(counts, [1, 0, 2]);
    expectValues<f64>(low, [1, 5, 4]);
    expectValues<f64>(high, [5, 5, 9]);
  });

  test("addSparseProduct multiplies either way round", () => {
    const right = blank(16);
    const left = blank(24);
    addSparseProduct(indptr(), indices(), values(), 0, 2, false, place<f64>([1, 2, 3]), 1, right);
    addSparseProduct(indptr(), indices(), values(), 0, 2, true, place<f64>([1, 2]), 1, left);
    expectValues<f64>(right, [13, 27]);
    expectValues<f64>(left, [1, 0, 22]);
  });

  test("transposeEntries gives the columns as lines", () => {
    const next = place<i32>([0, 1, 1]);
    const newIndices = blank(12);
    const newValues = blank(24);
    transposeEntries(indptr(), indices(), values(), 2, next, newIndices, newValues);
    expectValues<i32>(next, [1, 1, 3]);
    expectValues<i32>(newIndices, [0, 0, 1]);
    expectValues<f64>(newValues, [1, 4, 9]);
  });

  test("addEntryMoments sums by class, and squares beside the baseline", () => {
    const sums = blank(48);
    const squares = blank(24);
    addEntryMoments(indptr(), indices(), values(), 2, place<i32>([1, 0]), place<f64>([1, 0, 0]), 3, sums, squares);
    expectValues<f64>(sums, [0, 0, 9, 1, 0, 4]);
    expectValues<f64>(squares, [3, 0, 97]);
  });

  test("addSparseGram fills the lower triangle under the lines' weights", () => {
    const sums = blank(72);
    addSparseGram(indptr(), indices(), values(), 0, 2, place<f64>([2, 1]), sums, 3);
    expectValues<f64>(sums, [2, 0, 0, 0, 0, 0, 8, 0, 113]);
  });

  test("addGramProduct multiplies by that matrix without forming it", () => {
    const result = blank(24);
    addGramProduct(indptr(), indices(), values(), 0, 2, place<f64>([1, 2, 3]), 1, blank(8), result);
    expectValues<f64>(result, [13, 0, 295]);
  });

  test("describeEntries counts the zeros, and passes over rows outside the set", () => {
    const out = blank(24);
    // The column 2, 4, 0, 0 in two classes, and a fifth row that is left out.
    const classOf = place<i32>([0, 0, 1, 1, -1]);
    const own = place<f64>([2, 4, 50]);
    describeEntries(
      place<i32>([0, 3]),
      place<i32>([0, 1, 4]),
      own,
      1,
      classOf,
      place<i32>([2, 2]),
      4,
      blank(16),
      out,
      out + 8,
      out + 16,
    );
    expectValues<f64>(out, [1.5, 2.75, 2.25 / 2.75]);
  });
});
