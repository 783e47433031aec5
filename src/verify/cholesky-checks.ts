import { CholeskyDecomposition, Matrix, solve } from "ml-matrix";
import { fromMatrix } from "../data/dense.js";
import { finish } from "../data/steps.js";
import { cholesky, solveRows, solveVector } from "../kernels/algebra/cholesky.js";
import { F64_TOLERANCE, type KernelCheck, randomMatrix, relativeError } from "./check.js";

export const choleskyChecks: readonly KernelCheck[] = [
  {
    name: "Cholesky solver",
    tolerance: F64_TOLERANCE,
    error: ({ matrix, random }) => {
      const [square, ridge] = [matrix.mmul(matrix.transpose()), 0.1 + random.fraction()];
      const rows = randomMatrix(1 + random.below(9), square.rows, random);
      const factor = finish(cholesky(fromMatrix(square), ridge));
      const plain = new CholeskyDecomposition(Matrix.eye(square.rows).mul(ridge).add(square));
      return Math.max(
        relativeError(
          finish(solveRows(factor, fromMatrix(rows))),
          solve(plain.lowerTriangularMatrix, rows.transpose()).transpose(),
        ),
        relativeError(
          finish(solveVector(factor, Float64Array.from(rows.getRow(0)))),
          plain.solve(Matrix.columnVector(rows.getRow(0))),
        ),
      );
    },
  },
];
