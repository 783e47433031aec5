import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { fromMatrix, range, toMatrix } from "../data/dense.js";
import { countClasses } from "../data/labels.js";
import { finish } from "../data/steps.js";
import { View } from "../data/view.js";
import { classMoments, columnRanges, scaleRows } from "../kernels/algebra/columns.js";
import { eigen } from "../kernels/algebra/eigen.js";
import { gram, multiply, project, transposed } from "../kernels/algebra/product.js";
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

function randomScaling({ dense, random }: Sample): Scaling {
  const draw = (): Float64Array => fromMatrix(randomMatrix(1, dense.columns, random)).values;
  const rootFrom = random.below(2) === 0 ? null : random.fraction() - 0.5;
  if (random.below(2) === 0) return { rootFrom, centre: draw(), factor: draw() };
  const low = draw();
  const high = low.map((value) => value + random.fraction());
  const lowVariance = range(dense.columns).filter(() => random.below(3) === 0);
  return { rootFrom, centre: draw().map(Math.abs), factor: draw(), bounds: { low, high, lowVariance } };
}

const errors: Record<string, KernelCheck["error"]> = {
  "column scaling": (sample) => {
    const scaling = randomScaling(sample);
    return relativeError(scaleRows(View.of(sample.dense), scaling), scaleColumns(sample.matrix, scaling));
  },
  "column ranges": ({ dense, matrix }) => {
    const { low, high } = finish(columnRanges(View.of(dense)));
    return Math.max(relativeError(low, matrix.min("column")), relativeError(high, matrix.max("column")));
  },
  "class moments": ({ dense, matrix, random }) => {
    const classCount = 1 + random.below(dense.rows);
    const classOf = randomClasses(dense.rows, classCount, random);
    const { means, squares } = finish(classMoments(View.of(dense), classOf, countClasses(classOf, classCount)));
    return Math.max(
      relativeError(means, classMeans(matrix, classOf)),
      relativeError(squares, Matrix.pow(matrix, 2).sum("column")),
    );
  },
  "matrix product": ({ dense, matrix, random }) => {
    const other = randomMatrix(dense.columns, 1 + random.below(13), random);
    return relativeError(finish(multiply(dense, fromMatrix(other))), matrix.mmul(other));
  },
  "Gram matrix": ({ dense, matrix }) =>
    Math.max(
      relativeError(finish(gram(dense)), matrix.mmul(matrix.transpose())),
      relativeError(finish(gram(transposed(dense))), matrix.transpose().mmul(matrix)),
    ),
  projection: (sample) => {
    const scaling = randomScaling(sample);
    const basis = randomMatrix(sample.dense.columns, 1 + sample.random.below(13), sample.random);
    const found = project(View.of(sample.dense), fromMatrix(basis), scaling);
    return relativeError(found, scaleColumns(sample.matrix, scaling).mmul(basis));
  },
  // Equal eigenvalues leave the vectors open, so they are checked by what they must satisfy.
  "symmetric eigensolver": ({ matrix, random }) => {
    const square = matrix.mmul(matrix.transpose());
    const symmetric = square.sub(Matrix.eye(square.rows).mul(random.below(2)));
    const { values, vectors } = finish(eigen(fromMatrix(symmetric)));
    const rows = toMatrix(vectors);
    const expected = new EigenvalueDecomposition(symmetric, { assumeSymmetric: true }).realEigenvalues;
    return Math.max(
      relativeError(
        values,
        expected.toSorted((a, b) => b - a),
      ),
      relativeError(rows.mmul(rows.transpose()), Matrix.eye(rows.rows)),
      relativeError(
        rows
          .transpose()
          .mmul(Matrix.diag([...values]))
          .mmul(rows),
        symmetric,
      ),
    );
  },
};

export const algebraChecks: readonly KernelCheck[] = checksOf(errors, F64_TOLERANCE);
