import { Matrix } from "ml-matrix";
import { fromMatrix } from "../data/dense.js";
import { finish } from "../data/steps.js";
import { View } from "../data/view.js";
import type { Problem, Solution } from "../kernels/svm/dual.js";
import { radial, withPairSolver } from "../kernels/svm/pairs.js";
import { withRowSolver } from "../kernels/svm/rows.js";
import { decisions, kernelMatrix, optimalityBreach } from "../reference/svm.js";
import { F64_TOLERANCE, type KernelCheck, randomClasses, randomMatrix, relativeError, type Sample } from "./check.js";

/** The solvers are iterative: they are asked for a hundredth of this. */
const SOLVER_TOLERANCE = 1e-6;

/** Two classes with uneven costs, and some rows left out. */
function randomProblem({ dense: { rows }, random }: Sample): Problem {
  const sides = randomClasses(rows, Math.min(3, rows), random);
  const costs = Float64Array.from(sides, (side) => [1, -1, 0][side] * (0.1 + random.fraction()));
  return { costs, tolerance: SOLVER_TOLERANCE / 100, maxPasses: 1_000_000 };
}

function solutionError(kernel: Matrix, { costs }: Problem, { coefficients, bias, decisions: found }: Solution): number {
  return Math.max(
    optimalityBreach(kernel, costs, coefficients, bias),
    relativeError(found, decisions(kernel, coefficients, bias), 1),
  );
}

export const svmChecks: readonly KernelCheck[] = [
  {
    name: "RBF kernel",
    tolerance: F64_TOLERANCE,
    error: ({ matrix, random }) => {
      const other = randomMatrix(1 + random.below(9), matrix.columns, random);
      const gamma = (0.1 + random.fraction()) / matrix.columns / (1 + matrix.variance());
      const [left, right] = [matrix, other].map((side) => Float64Array.from(Matrix.pow(side, 2).sum("row")));
      const found = radial(fromMatrix(kernelMatrix(matrix, other, null)), left, right, gamma);
      return relativeError(found, kernelMatrix(matrix, other, gamma));
    },
  },
  {
    name: "SVM pair solver",
    tolerance: SOLVER_TOLERANCE,
    error: (sample) => {
      const { matrix, random } = sample;
      const [problem, gamma] = [randomProblem(sample), random.below(2) === 0 ? null : 1 / matrix.columns];
      const products = fromMatrix(kernelMatrix(matrix, matrix, null));
      const solution = finish(withPairSolver(products, gamma, (solve) => solve(problem)));
      return solutionError(kernelMatrix(matrix, matrix, gamma), problem, solution);
    },
  },
  {
    name: "SVM row solver",
    tolerance: SOLVER_TOLERANCE,
    error: (sample) => {
      const problem = randomProblem(sample);
      // A fit gives this solver standardised rows. Ones of length about 1 keep its tolerance on Σ β comparable.
      const centred = sample.matrix.clone().center("column");
      const matrix = centred.div(centred.norm() / Math.sqrt(centred.rows) || 1);
      const solution = finish(withRowSolver(View.of(fromMatrix(matrix)), undefined, 0, (solve) => solve(problem)));
      return solutionError(kernelMatrix(matrix, matrix, null), problem, solution);
    },
  },
];
