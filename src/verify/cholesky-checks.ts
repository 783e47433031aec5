import { CholeskyDecomposition, Matrix, solve } from "ml-matrix";
import { fromMatrix } from "../core/dense.js";
import { finish } from "../core/steps.js";
import { cholesky, solveRows } from "../kernels/cholesky.js";
import { F64_TOLERANCE, type KernelCheck, randomMatrix, relativeError } from "./check.js";

export const choleskyChecks: readonly KernelCheck[] = [
  {
    name: "Cholesky solver",
    tolerance: F64_TOLERANCE,
    error: ({ matrix, random }) => {
      const [square, ridge] = [matrix.mmul(matrix.transpose()), 0.1 + random.fraction()];
      const rows = randomMatrix(1 + random.below(9), square.rows, random);
      const found = finish(solveRows(finish(cholesky(fromMatrix(square), ridge)), fromMatrix(rows)));
      const { lowerTriangularMatrix } = new CholeskyDecomposition(Matrix.eye(square.rows).mul(ridge).add(square));
      return relativeError(found, solve(lowerTriangularMatrix, rows.transpose()).transpose());
    },
  },
];
