import { Matrix } from "ml-matrix";
import { type Dense, fromMatrix, rowOf } from "../src/data/dense.js";
import { finish } from "../src/data/steps.js";
import { View } from "../src/data/view.js";
import { SVM } from "../src/index.js";
import { gram } from "../src/kernels/algebra/product.js";
import type { Problem } from "../src/kernels/svm/dual.js";
import { radial, withPairSolver } from "../src/kernels/svm/pairs.js";
import { withRowSolver } from "../src/kernels/svm/rows.js";
import { kernelMatrix } from "../src/reference/svm.js";
import { blobs } from "../test/support/blobs.js";
import { median, race, type Suite } from "./race.js";

/** The pair solver's algorithm in JS. It gives each row's decision, less the bias. */
function optimisePairs(kernel: Dense, { costs, tolerance }: Problem): Float64Array {
  const { rows } = kernel;
  const [low, high] = [costs.map((cost) => Math.min(0, cost)), costs.map((cost) => Math.max(0, cost))];
  const [beta, residual] = [new Float64Array(rows), costs.map(Math.sign)];
  const diagonal = beta.map((_, row) => kernel.values[row * rows + row]);
  for (;;) {
    let [i, j, top, best, violation] = [0, 0, Number.NEGATIVE_INFINITY, 0, 0];
    for (let row = 0; row < rows; row++) {
      if (beta[row] >= high[row] || residual[row] <= top) continue;
      top = residual[row];
      i = row;
    }
    const first = rowOf(kernel, i);
    for (let row = 0; row < rows; row++) {
      const gap = top - residual[row];
      if (gap <= 0 || beta[row] <= low[row]) continue;
      if (gap > violation) violation = gap;
      const gain = (gap * gap) / Math.max(1e-12, diagonal[i] + diagonal[row] - 2 * first[row]);
      if (gain <= best) continue;
      best = gain;
      j = row;
    }
    if (violation < tolerance) return residual.map((value, row) => Math.sign(costs[row]) - value);
    const second = rowOf(kernel, j);
    const move = Math.min(best / (top - residual[j]), high[i] - beta[i], beta[j] - low[j]);
    beta[i] += move;
    beta[j] -= move;
    for (let row = 0; row < rows; row++) residual[row] -= move * (first[row] - second[row]);
  }
}

/** The SVM's kernels on 2,000 rows of two overlapping classes. */
export const svmSuite: Suite = async () => {
  const { X, y } = blobs({ rows: 2000, columns: 60, classes: 2, gap: 0.15 });
  const matrix = new Matrix(X);
  const table = fromMatrix(matrix);
  const squares = Float64Array.from(Matrix.pow(matrix, 2).sum("row"));
  const problem = { costs: Float64Array.from(y, (label) => (label ? 0.1 : -0.1)), tolerance: 1e-3, maxPasses: 1e5 };
  const radialOfTable = (): Dense => radial(finish(gram(table)), squares, squares, 1 / 60);
  await race({
    name: "RBF kernel matrix, 2000×60",
    contenders: [
      { name: "evofeat", run: () => ({ answer: radialOfTable().values.subarray(0, 100 * 2000) }) },
      {
        name: "ml-matrix",
        run: () => ({ answer: fromMatrix(kernelMatrix(new Matrix(X.slice(0, 100)), matrix, 1 / 60)).values }),
        scale: 20,
      },
    ],
    tolerance: 1e-9,
    rounds: 3,
  });

  const products = finish(gram(table));
  const unbiased = ({ decisions, bias }: { decisions: Float64Array; bias: number }): { answer: Float64Array } => ({
    answer: decisions.map((decision) => decision - bias),
  });
  await race({
    name: "Linear SVM, one solve, 2000×60 (the pair solvers are given the Gram matrix)",
    contenders: [
      {
        name: "evofeat, by rows",
        run: () => unbiased(finish(withRowSolver(View.of(table), undefined, 0, (solve) => solve(problem)))),
      },
      {
        name: "evofeat, by pairs",
        run: () => unbiased(finish(withPairSolver(products, null, (solve) => solve(problem)))),
      },
      { name: "JS, by pairs", run: () => ({ answer: optimisePairs(products, problem) }) },
    ],
    tolerance: 0.01,
    rounds: 3,
  });
};

/** How a default linear fit's time grows with ten times the rows, on classes that overlap and classes that do not. */
export const svmRowsSuite: Suite = async () => {
  console.log("\nLinear SVM fit with probabilities, on ten times the rows");
  for (const { rows, ...shape } of [
    { rows: 2000, columns: 100, classes: 2, gap: 0.15 },
    { rows: 1000, columns: 200, classes: 2, gap: 0.1 },
    { rows: 1000, columns: 50, classes: 5, gap: 0.3 },
    { rows: 2000, columns: 100, classes: 2, gap: 1 },
  ]) {
    const { X, y } = blobs({ rows: 10 * rows, ...shape });
    const lines = X.map((row) => Float64Array.from(row));
    const times: number[][] = [[], []];
    for (let round = 0; round < 4; round++) {
      for (const [at, count] of [rows, 10 * rows].entries()) {
        const start = performance.now();
        const { warnings } = await new SVM().fit(lines.slice(0, count), y.slice(0, count));
        if (warnings.length > 0) throw new Error(warnings.join(" "));
        if (round > 0) times[at].push(performance.now() - start);
      }
    }
    const [few, many] = times.map(median);
    console.log(
      `  ${rows}×${shape.columns}, ${shape.classes} classes, gap ${shape.gap}: `.padEnd(36) +
        `${few.toFixed(0)} ms, then ${many.toFixed(0)} ms: ${(many / few).toFixed(1)}×`,
    );
  }
};
