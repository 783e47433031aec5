import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { fromMatrix, range, sum } from "../data/dense.js";
import { countClasses, type Fold, rowsByClass } from "../data/labels.js";
import { finish } from "../data/steps.js";
import { View } from "../data/view.js";
import { describeColumns, weighColumns, weightedGrams, widenBounds } from "../kernels/folds/columns.js";
import { betweenSquares, foldContrasts } from "../kernels/folds/contrasts.js";
import { groupNeighbours, roundTo16Bits } from "../kernels/folds/landmarks.js";
import { tridiagonalMeasures, tridiagonalProducts } from "../kernels/folds/tridiagonal.js";
import type { Scaling } from "../kernels/panel.js";
import { betweenVariances, columnFactor, shrunkProducts, weightedGram, widenedRange } from "../reference/folds.js";
import { neighbourGroups } from "../reference/landmarks.js";
import { checksOf, F64_TOLERANCE, type KernelCheck, randomClasses, relativeError, type Sample } from "./check.js";

/** Values and factors are each rounded to 15 bits, of which the sum over a panel's 248 columns takes four. */
const FIXED_POINT_TOLERANCE = 2 ** -10;

function unscaled(columns: number): Scaling {
  return { rootFrom: null, centre: new Float64Array(columns), factor: new Float64Array(columns).fill(1) };
}

/** Some rows in random classes, and some held-out ones. `classOf` is in the order of `rows`. */
function randomFold({ dense, random }: Sample): Fold & { classOf: Int32Array } {
  const order = random.shuffle(range(dense.rows));
  const count = 1 + random.below(dense.rows - 1);
  const classCount = 1 + random.below(count);
  const classOf = randomClasses(count, classCount, random);
  const rows = Int32Array.from(rowsByClass(classOf, classCount).flat(), (at) => order[at]);
  return { rows, counts: countClasses(classOf, classCount), test: order.slice(count), classOf: classOf.sort() };
}

function classesOf({ rows, counts, classOf }: ReturnType<typeof randomFold>): number[][] {
  return rowsByClass(classOf, counts.length).map((places) => places.map((at) => rows[at]));
}

const errors: Record<string, KernelCheck["error"]> = {
  "column statistics of a fold": (sample) => {
    const { dense, matrix } = sample;
    const fold = randomFold(sample);
    const { mean, variance, ratios } = finish(describeColumns(View.of(dense), unscaled(dense.columns), [fold]));
    const known = matrix.subMatrixRow([...fold.rows]);
    const between = ratios[0].map((ratio, column) => ratio * variance[column]);
    return Math.max(
      relativeError(mean, known.mean("column"), 1),
      relativeError(variance, known.variance("column", { unbiased: false }), 1),
      relativeError(between, betweenVariances(known, fold.classOf), 1),
    );
  },
  "column factors": ({ matrix, random }) => {
    const deviations = Float64Array.from(matrix.getRow(0), Math.abs);
    const ratios = deviations.map(() => (random.below(4) === 0 ? random.below(2) : random.fraction()));
    const rule = {
      power: [0, 1, 4][random.below(3)],
      inflation: 1 + random.fraction(),
      floor: random.fraction(),
      outstanding: 0.1 + random.fraction(),
      negligible: (random.below(2) * random.fraction()) / deviations.length,
    };
    const factors = deviations.map((deviation, column) => columnFactor(deviation, ratios[column], rule));
    const variances = factors.map((factor, column) => (factor * deviations[column]) ** 2);
    const kept = factors.map((factor, column) => (variances[column] < rule.negligible * sum(variances) ? 0 : factor));
    return relativeError(weighColumns(deviations, ratios, rule), kept);
  },
  "bounds of columns": ({ matrix, random }) => {
    const [low, high] = [matrix.min("column"), matrix.max("column")].map((ends) => Float64Array.from(ends));
    const scaling = { rootFrom: random.below(2) === 0 ? null : matrix.min(), factor: low.map(() => random.below(3)) };
    const found = widenBounds({ low, high }, scaling, 2, 1.5);
    const expected = Array.from(scaling.factor, (factor, at) =>
      widenedRange(low[at], high[at], scaling.rootFrom, factor && 2 / factor, 1.5),
    );
    return relativeError([...found.low, ...found.high], new Matrix(expected).transpose());
  },
  "sum of squares between classes": (sample) => {
    const [{ matrix }, fold] = [sample, randomFold(sample)];
    const ofClass = (rows: number[]): number =>
      sum(
        matrix
          .subMatrixRow(rows)
          .sum("column")
          .map((total) => total * total),
      ) / rows.length;
    return relativeError(
      [betweenSquares(fromMatrix(matrix.mmul(matrix.transpose())), fold)],
      [sum(classesOf(fold).map(ofClass))],
      1,
    );
  },
  "groups of neighbours": (sample) => {
    const [{ matrix }, fold] = [sample, randomFold(sample)];
    const found = groupNeighbours(fromMatrix(matrix.mmul(matrix.transpose())), fold, 3, Int32Array.of(0, 1));
    const means = new Matrix(
      neighbourGroups(matrix, classesOf(fold), 3).map((rows) => matrix.subMatrixRow(rows).mean("column")),
    );
    return Math.max(
      relativeError(found.toRows, matrix.mmul(means.transpose()), 1),
      relativeError(found.among, means.mmul(means.transpose()), 1),
      relativeError([sum(found.distances)], [matrix.getRowVector(0).sub(matrix.getRowVector(1)).norm() ** 2], 1),
    );
  },
  "rounding to 16 bits": ({ dense: { values }, matrix }) => {
    const step = 2 ** Math.ceil(Math.log2(Matrix.abs(matrix).max() / 32767 || 1));
    return relativeError(
      roundTo16Bits(values, 1) ?? [],
      values.map((value) => step * Math.round(value / step)),
    );
  },
  "likelihood under several ridges": ({ matrix, random }) => {
    const [square, vector] = [matrix.mmul(matrix.transpose()).div(matrix.columns), matrix.getColumnVector(0)];
    const ridges = [0.003, 1 + random.fraction()];
    const found = finish(tridiagonalMeasures(fromMatrix(square), Float64Array.from(vector.to1DArray()), ridges));
    const expected = ridges.flatMap((ridge) => {
      const plain = new CholeskyDecomposition(Matrix.eye(square.rows).mul(ridge).add(square));
      return [vector.dot(plain.solve(vector)), 2 * sum(plain.lowerTriangularMatrix.diag().map(Math.log))];
    });
    return relativeError(
      found.flatMap((measure) => [measure.square, measure.logDeterminant]),
      expected,
      1,
    );
  },
  "a fold's products under several ridges": (sample) => {
    const { matrix, random } = sample;
    const fold = randomFold(sample);
    const [known, unseen] = [fold.rows, fold.test].map((rows) => matrix.subMatrixRow([...rows]));
    const [unit, ridges] = [matrix.columns, [0.003, 1 + random.fraction()]];
    const { among, toContrasts, toMeans } = foldContrasts(fromMatrix(matrix.mmul(matrix.transpose())), fold, 1 / unit);
    const found = finish(tridiagonalProducts(among, toContrasts, fold.counts.length, ridges));
    return Math.max(
      ...ridges.map((ridge, at) => {
        const products = toMeans.values.map((plain, cell) => plain - found[at].values[cell]);
        return relativeError(products, shrunkProducts(known, fold.classOf, unseen, unit, ridge), 1);
      }),
    );
  },
};

export const foldChecks: readonly KernelCheck[] = [
  ...checksOf(errors, F64_TOLERANCE),
  {
    name: "weighted Gram matrices, 16-bit",
    tolerance: FIXED_POINT_TOLERANCE,
    error: ({ dense, matrix, random }) => {
      const factors = [1, 3].map((kept) =>
        new Float64Array(dense.columns).map(() => (random.below(kept) === 0 ? random.fraction() : 0)),
      );
      const grams = finish(weightedGrams(View.of(dense), unscaled(dense.columns), factors));
      return Math.max(...grams.map((gram, at) => relativeError(gram, weightedGram(matrix, factors[at]))));
    },
  },
];
