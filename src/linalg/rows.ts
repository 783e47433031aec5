import { argmax, type Dense, rowOf, sum, tabulate, zeros } from "../data/dense.js";
import { countClasses } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import { View } from "../data/view.js";
import { classMoments } from "../kernels/algebra/columns.js";
import { multiply, transposed } from "../kernels/algebra/product.js";

/** Each row's inner product with each of the `directions`, which are as wide: rows × directions. */
export function coordinates(rows: Dense, directions: Dense): Steps<Dense> {
  return multiply(rows, transposed(directions));
}

/** Classes × columns; zero for a class with no rows. */
export function* meansByClass(rows: Dense, classOf: Int32Array, classCount: number): Steps<Dense> {
  return (yield* classMoments(View.of(rows), classOf, countClasses(classOf, classCount))).means;
}

/** The mean row, under the given weights or equal ones. */
export function meanRow({ rows, columns, values }: Dense, weights?: ArrayLike<number>): Float64Array {
  const mean = new Float64Array(columns);
  let total = 0;
  for (let i = 0; i < rows; i++) {
    const weight = weights?.[i] ?? 1;
    total += weight;
    for (let j = 0; j < columns; j++) mean[j] += weight * values[i * columns + j];
  }
  return mean.map((value) => value / total);
}

/** Row i less `centre(i)`, times `factor(i)`. */
export function shiftRows(
  matrix: Dense,
  centre: (row: number) => Float64Array | null,
  factor: (row: number) => number = () => 1,
): Dense {
  const { rows, columns, values } = matrix;
  const result = zeros(rows, columns);
  const origin = new Float64Array(columns);
  for (let i = 0, at = 0; i < rows; i++) {
    const [from, times] = [centre(i) ?? origin, factor(i)];
    for (let j = 0; j < columns; j++, at++) result.values[at] = (values[at] - from[j]) * times;
  }
  return result;
}

export function scaleEachRow(matrix: Dense, factor: (row: number) => number): Dense {
  return shiftRows(matrix, () => null, factor);
}

export function scaleEachColumn(matrix: Dense, factors: Float64Array): Dense {
  const result = zeros(matrix.rows, matrix.columns);
  for (let i = 0, at = 0; i < matrix.rows; i++) {
    for (let j = 0; j < matrix.columns; j++, at++) result.values[at] = matrix.values[at] * factors[j];
  }
  return result;
}

/** Each row less the mean of its class. */
export function residuals(rows: Dense, classOf: Int32Array, means: Dense, factor?: (row: number) => number): Dense {
  return shiftRows(rows, (row) => rowOf(means, classOf[row]), factor);
}

/** Columns `from` up to `to`, copied. */
export function columnRange(matrix: Dense, from: number, to: number): Dense {
  const result = zeros(matrix.rows, to - from);
  for (let row = 0; row < matrix.rows; row++) rowOf(result, row).set(rowOf(matrix, row).subarray(from, to));
  return result;
}

/** Each row's sum of squares. */
export function squaredLengths({ rows, columns, values }: Dense): Float64Array {
  const lengths = new Float64Array(rows);
  for (let i = 0; i < rows; i++) {
    let total = 0;
    for (let at = i * columns, end = at + columns; at < end; at++) total += values[at] * values[at];
    lengths[i] = total;
  }
  return lengths;
}

/** The mean of matrices of one shape. */
export function average(parts: readonly Dense[]): Dense {
  const mean = zeros(parts[0].rows, parts[0].columns);
  for (const { values } of parts) for (let at = 0; at < values.length; at++) mean.values[at] += values[at];
  return { ...mean, values: mean.values.map((total) => total / parts.length) };
}

/** Where each row's largest value is. */
export function argmaxOfRows(matrix: Dense): Int32Array {
  return new Int32Array(matrix.rows).map((_, row) => argmax(rowOf(matrix, row)));
}

/** Each row less its own mean. */
export function summingToZero(weights: Dense): Dense {
  const means = new Float64Array(weights.rows).map((_, row) => sum(rowOf(weights, row)) / weights.columns);
  return tabulate(weights.rows, weights.columns, (i, j) => weights.values[i * weights.columns + j] - means[i]);
}

/** Inner products among some points, as they are when measured from the points' mean. */
export function doublyCentred(products: Dense, centre = meanRow(products)): Dense {
  const overall = sum(centre) / centre.length;
  const { rows, columns, values } = products;
  const result = zeros(rows, columns);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++, at++) result.values[at] = values[at] - centre[i] - centre[j] + overall;
  }
  return result;
}

/** Some rows and the same columns of a square matrix. */
export function among({ columns, values }: Dense, rows: Int32Array): Dense {
  const result = zeros(rows.length, rows.length);
  for (let i = 0, at = 0; i < rows.length; i++) {
    for (let j = 0, first = rows[i] * columns; j < rows.length; j++) result.values[at++] = values[first + rows[j]];
  }
  return result;
}
