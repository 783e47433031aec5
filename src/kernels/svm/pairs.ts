import { asRow, type Dense, rowOf } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { putPadded, takePadded } from "../algebra/padded.js";
import { roundUp, withArena, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { CELLS_PER_CALL, dualVectors, finishDual, type Solver, startDual } from "./dual.js";

/** Lends a solver that works on the rows' products: linear with a null `gamma`, else exp(−gamma·‖a − b‖²). */
export function withPairSolver<T>(products: Dense, gamma: number | null, work: (solve: Solver) => Steps<T>): Steps<T> {
  return withArenaSteps(function* (arena) {
    const { rows } = products;
    const stride = roundUp(rows, 2);
    const dual = arena.allocate(40 * stride);
    const gram = arena.reserve(8 * rows * stride);
    const vectors = dualVectors(arena, dual, stride, rows);
    const [, , , diagonal, residual] = vectors;
    for (let row = 0; row < rows; row++) diagonal[row] = products.values[row * rows + row];
    const stepsPerCall = Math.ceil(CELLS_PER_CALL / rows);
    for (let row = 0; row < rows; row++) {
      const line = arena.f64(gram + 8 * row * stride, stride);
      line.fill(0, rows).set(rowOf(products, row));
      const squares = diagonal.byteOffset;
      if (gamma !== null) arena.kernels.radialRows(line.byteOffset, 1, stride, squares + 8 * row, squares, gamma);
      if (row % stepsPerCall === 0) yield;
    }
    if (gamma !== null) diagonal.fill(1);

    return yield* work(function* ({ costs, tolerance, maxPasses }) {
      startDual(vectors, costs);
      let converged = false;
      for (let left = maxPasses * rows; left > 0 && !converged; left -= stepsPerCall) {
        converged =
          fittingKernels(arena).optimisePairs(dual, stride, gram, Math.min(left, stepsPerCall), tolerance) < tolerance;
        yield;
      }
      const sums = residual.map((value, row) => Math.sign(costs[row]) - value);
      return finishDual(vectors, sums, converged);
    });
  });
}

/** exp(−gamma·‖a_i − b_j‖²), from the products a_i·b_j and the squared lengths on each side. */
export function radial(products: Dense, left: Float64Array, right: Float64Array, gamma: number): Dense {
  return withArena((arena) => {
    const { rows, columns } = products;
    const stride = roundUp(columns, 2);
    const [cells, leftSquares, rightSquares] = [
      putPadded(arena, products, stride),
      arena.put(left),
      putPadded(arena, asRow(right), stride),
    ];
    arena.kernels.radialRows(cells, rows, stride, leftSquares, rightSquares, gamma);
    return takePadded(arena, cells, products, stride);
  });
}
