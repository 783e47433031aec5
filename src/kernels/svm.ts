import { type Dense, range, rowOf, sum, zeros } from "../core/dense.js";
import { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import { panels, type View } from "../core/view.js";
import { roundUp, withArena, withArenaSteps } from "./arena.js";
import { fittingKernels } from "./fitting.js";
import { panelLoader, type Scaling } from "./panel.js";
import { dualVectors, finishDual, type Problem, type Solution, startDual } from "./svm-dual.js";

/** A kernel call touches about this many values. */
const CELLS_PER_CALL = 1 << 18;
/** The weight on Σ β = 0, as a share of the rows' mean squared length. */
const PENALTY_SHARE = 0.05;
/** Dropped rows are looked at again once this many passes' worth of visits went to the others. */
const PASSES_BETWEEN_REVIEWS = 10;
/** A row is dropped when pressed against its bound by this share of the last pass's violation. */
const SLACK = 0.2;

/** Solves one problem after another on the same rows. */
export type Solver = (problem: Problem) => Steps<Solution>;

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

/** Lends a linear solver that works on the scaled rows themselves, for tables too long for a Gram matrix. */
export function withRowSolver<T>(
  view: View,
  scaling: Scaling | undefined,
  seed: number,
  work: (solve: Solver) => Steps<T>,
): Steps<T> {
  return withArenaSteps(function* (arena) {
    const { rows, columns } = view;
    const kernels = fittingKernels(arena);
    const stride = roundUp(rows, 2);
    const load = panelLoader(arena, view, scaling);
    const dual = arena.allocate(40 * stride);
    const plane = arena.reserve(8 * (columns + 3));
    const order = arena.reserve(4 * rows);
    const table = arena.reserve(8 * rows * columns);
    const vectors = dualVectors(arena, dual, stride, rows);
    const [, , , diagonal] = vectors;
    const rowsPerCall = Math.ceil(CELLS_PER_CALL / columns);
    const lineAt = (row: number): number => table + 8 * row * columns;
    for (const panel of panels(view, rowsPerCall, columns)) {
      load(panel, lineAt(panel.row));
      for (let row = panel.row; row < panel.row + panel.rows; row++) {
        diagonal[row] = kernels.dot(lineAt(row), lineAt(row), columns);
      }
      yield;
    }
    const penalty = (PENALTY_SHARE * sum(diagonal)) / rows || 1;
    const [BIAS, TOTAL, VIOLATION] = [columns, columns + 1, columns + 2];

    return yield* work(function* ({ costs, tolerance, maxPasses }) {
      startDual(vectors, costs);
      const state = arena.f64(plane, columns + 3).fill(0);
      const everyRow = range(rows).filter((row) => costs[row] !== 0);
      const random = new Random(seed, "descent");
      const all = everyRow.length;
      let [active, visits, reviewAt, slack, converged] = [0, 0, 0, Number.POSITIVE_INFINITY, false];
      let sinceYield = 0;
      while (!converged && visits < maxPasses * all) {
        if (visits >= reviewAt) {
          arena.i32(order, all).set(everyRow);
          [active, reviewAt] = [all, visits + PASSES_BETWEEN_REVIEWS * all];
        }
        state[VIOLATION] = 0;
        let kept = 0;
        for (let from = 0; from < active; from += rowsPerCall) {
          const span = [from, Math.min(active, from + rowsPerCall), active, kept] as const;
          kept = kernels.descendRows(
            dual,
            stride,
            table,
            columns,
            plane,
            penalty,
            order,
            ...span,
            slack,
            random.bits(),
          );
          sinceYield += span[1] - from;
          if (sinceYield < rowsPerCall) continue;
          sinceYield = 0;
          yield;
        }
        const [violation, imbalance] = [state[VIOLATION], penalty * state[TOTAL]];
        converged = active === all && Math.max(violation, Math.abs(imbalance)) < tolerance;
        // The multiplier's step moves the bias until the coefficients balance. It waits for a pass over all rows: the
        // kept rows alone may be unable to balance, and the bias would run away.
        if (active === all) state[BIAS] += imbalance;
        visits += active;
        if ((active < all && violation < Math.max(tolerance, Math.abs(imbalance))) || kept === 0) reviewAt = visits;
        [active, slack] = [kept, SLACK * violation];
      }
      const sums = new Float64Array(rows);
      for (let row = 0; row < rows; row++) {
        sums[row] = kernels.dot(plane, lineAt(row), columns);
        if (row % rowsPerCall === 0) yield;
      }
      return finishDual(vectors, sums, converged);
    });
  });
}

/** exp(−gamma·‖a_i − b_j‖²), from the products a_i·b_j and the squared lengths on each side. */
export function radial(products: Dense, left: Float64Array, right: Float64Array, gamma: number): Dense {
  return withArena((arena) => {
    const { rows, columns } = products;
    const stride = roundUp(columns, 2);
    const [line, rightSquares] = [arena.allocate(8 * stride), arena.allocate(8 * stride)];
    const leftSquares = arena.put(left);
    arena.f64(rightSquares, columns).set(right);
    const [values, result] = [arena.f64(line, columns), zeros(rows, columns)];
    for (let row = 0; row < rows; row++) {
      values.set(rowOf(products, row));
      arena.kernels.radialRows(line, 1, stride, leftSquares + 8 * row, rightSquares, gamma);
      rowOf(result, row).set(values);
    }
    return result;
  });
}
