import { Matrix } from "ml-matrix";
import { fromMatrix, range, toMatrix } from "../data/dense.js";
import { classByClass } from "../data/labels.js";
import { compressLine, joinLines } from "../data/sparse.js";
import { finish } from "../data/steps.js";
import { View } from "../data/view.js";
import { classMoments, columnRanges } from "../kernels/algebra/columns.js";
import { sparseTranspose } from "../kernels/algebra/entry-moments.js";
import { gram, multiply, project, transposed } from "../kernels/algebra/product.js";
import { describeColumns } from "../kernels/folds/columns.js";
import { withGramProduct } from "../kernels/folds/entries.js";
import type { Scaling } from "../kernels/panel.js";
import { classMeans, scaleColumns } from "../reference/columns.js";
import {
  checksOf,
  F64_TOLERANCE,
  type KernelCheck,
  randomClasses,
  randomMatrix,
  relativeError,
  type Sample,
} from "./check.js";

/** The sample with most cells cleared and one column left full, as sparse rows and a scaling of them, and as the reference has them. */
function sparseCase({ matrix, random }: Sample): { view: View; scaling: Scaling; X: Matrix; scaled: Matrix } {
  // Empty columns keep even a narrow sample sparse.
  const X = new Matrix(matrix.rows, 4 * matrix.columns);
  matrix.apply((i, j) => (j === 0 || random.below(3) === 0) && X.set(i, 4 * j, matrix.get(i, j) + (j === 0 ? 2 : 0)));
  const view = View.of(
    joinLines(
      X.to2DArray().map((row) => compressLine(Float64Array.from(row))),
      X.columns,
    ),
  );
  const draw = (least: number): Float64Array => new Float64Array(X.columns).map(() => least + random.fraction());
  const bounds = { low: draw(-1.2), high: draw(0.5), lowVariance: new Int32Array(0) };
  const scaling = { rootFrom: random.below(2) === 0 ? null : -2, centre: draw(0), factor: draw(0.5), bounds };
  return { view, scaling, X, scaled: scaleColumns(X, scaling) };
}

export const sparseChecks: readonly KernelCheck[] = checksOf(
  {
    "sparse ranges and transposition": (sample) => {
      const { view, X } = sparseCase(sample);
      const { low, high } = finish(columnRanges(view));
      return Math.max(
        relativeError(low, X.min("column"), 1),
        relativeError(high, X.max("column"), 1),
        relativeError(View.of(sparseTranspose(view)).toDense(), X.transpose()),
      );
    },
    "sparse products and projection": (sample) => {
      const { view, scaling, scaled } = sparseCase(sample);
      const [right, left] = [randomMatrix(view.columns, 3, sample.random), randomMatrix(2, view.rows, sample.random)];
      return Math.max(
        relativeError(finish(multiply({ view, scaling }, fromMatrix(right))), scaled.mmul(right), 1),
        relativeError(project(view, fromMatrix(right), scaling), scaled.mmul(right), 1),
        relativeError(finish(multiply(fromMatrix(left), { view, scaling })), left.mmul(scaled), 1),
      );
    },
    "sparse Gram matrices": (sample) => {
      const { view, scaling, scaled } = sparseCase(sample);
      const products = scaled.mmul(scaled.transpose());
      const factor = randomMatrix(view.rows, 3, sample.random).center("column");
      const applied = finish(withGramProduct(view, scaling, (times) => times(fromMatrix(factor))));
      return Math.max(
        relativeError(finish(gram({ view, scaling })), products),
        relativeError(finish(gram(transposed({ view, scaling }))), scaled.transpose().mmul(scaled)),
        relativeError(toMatrix(applied).center("column"), products.mmul(factor).center("column"), 1),
      );
    },
    "sparse column statistics": (sample) => {
      const { view, scaling, scaled } = sparseCase(sample);
      const classOf = randomClasses(view.rows, 2, sample.random);
      const set = classByClass(range(view.rows), classOf, 2);
      const { means, squares } = finish(classMoments(view, classOf, set.counts, scaling));
      const { mean, variance, ratios } = finish(describeColumns(view, scaling, [set]));
      const [expected, [first, second]] = [classMeans(scaled, classOf), set.counts];
      const between = mean.map(
        (_, j) => ((expected.get(0, j) - expected.get(1, j)) ** 2 * first * second) / view.rows ** 2,
      );
      return Math.max(
        relativeError(means, expected, 1),
        relativeError(squares, Matrix.mul(scaled, scaled).sum("column"), 1),
        relativeError(mean, scaled.mean("column"), 1),
        relativeError(variance, scaled.variance("column", { unbiased: false }), 1),
        relativeError(
          ratios[0].map((ratio, j) => ratio * variance[j]),
          between,
          1,
        ),
      );
    },
  },
  F64_TOLERANCE,
);
