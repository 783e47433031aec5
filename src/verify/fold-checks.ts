import { Matrix } from "ml-matrix";
import { fromMatrix, range } from "../core/dense.js";
import { countClasses, rowsByClass } from "../core/labels.js";
import { finish } from "../core/steps.js";
import { View } from "../core/view.js";
import { describeColumns, weightedGrams } from "../kernels/fold-columns.js";
import type { Scaling } from "../kernels/panel.js";
import { ridgeProducts } from "../kernels/ridge-products.js";
import { betweenVariances, ridgeProduct, weightedGram } from "../reference/folds.js";
import type { KernelCheck } from "./check.js";
import { F32_TOLERANCE, F64_TOLERANCE, randomClasses, randomMatrix, relativeError } from "./check.js";

function unscaled(columns: number): Scaling {
  return { rootFrom: null, centre: new Float64Array(columns), factor: new Float64Array(columns).fill(1) };
}

export const foldChecks: readonly KernelCheck[] = [
  {
    name: "column statistics of a fold",
    tolerance: F64_TOLERANCE,
    error: ({ dense, matrix, random }) => {
      const some = random.shuffle(range(dense.rows)).slice(0, 2 + random.below(dense.rows - 1));
      const classCount = 1 + random.below(some.length);
      const classOf = randomClasses(some.length, classCount, random);
      const rows = Int32Array.from(rowsByClass(classOf, classCount).flat(), (at) => some[at]);
      const { mean, variance, ratios } = finish(
        describeColumns(View.of(dense), unscaled(dense.columns), [{ rows, counts: countClasses(classOf, classCount) }]),
      );
      const fold = matrix.subMatrixRow([...some]);
      const between = ratios[0].map((ratio, column) => ratio * variance[column]);
      return Math.max(
        relativeError(mean, fold.mean("column"), 1),
        relativeError(variance, fold.variance("column", { unbiased: false }), 1),
        relativeError(between, betweenVariances(fold, classOf), 1),
      );
    },
  },
  {
    name: "weighted Gram matrices, f32",
    tolerance: F32_TOLERANCE,
    error: ({ dense, matrix, random }) => {
      const factors = [1, 3].map((kept) =>
        new Float64Array(dense.columns).map(() => (random.below(kept) === 0 ? random.fraction() : 0)),
      );
      const grams = finish(weightedGrams(View.of(dense), unscaled(dense.columns), factors));
      return Math.max(...grams.map((gram, at) => relativeError(gram, weightedGram(matrix, factors[at]))));
    },
  },
  {
    name: "products under several ridges",
    tolerance: F64_TOLERANCE,
    error: ({ matrix, random }) => {
      const square = Matrix.div(matrix.mmul(matrix.transpose()), matrix.columns);
      const rows = randomMatrix(1 + random.below(20), square.rows, random);
      const [count, ridges] = [1 + random.below(rows.rows), [0.01, 1 + random.fraction()]];
      const first = rows.subMatrixRow([...range(count)]);
      const found = finish(ridgeProducts(fromMatrix(square), fromMatrix(rows), count, ridges));
      return Math.max(...ridges.map((ridge, at) => relativeError(found[at], ridgeProduct(rows, square, ridge, first))));
    },
  },
];
