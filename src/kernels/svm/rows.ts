import { range, sum } from "../../data/dense.js";
import { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { panels, type View } from "../../data/view.js";
import { roundUp, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { panelLoader, type Scaling } from "../panel.js";
import { CELLS_PER_CALL, dualVectors, finishDual, type Problem, type Solver, startDual } from "./dual.js";
import { type PlacedRows, solveByNewton } from "./newton.js";

/** The weight on Σ β = 0, as a share of the rows' mean squared length. */
const PENALTY_SHARE = 0.05;
/** Dropped rows are looked at again once this many passes' worth of visits went to the others. */
const PASSES_BETWEEN_REVIEWS = 10;
/** A row is dropped when pressed against its bound by this share of the last pass's violation. */
const SLACK = 0.2;
/** Newton's method costs about as much as this many passes of coordinate descent… */
const NEWTON_PASSES = 20;
/** …and, for its Hessians, this many visits to a row for each cell of one. */
const NEWTON_VISITS_PER_CELL = 16;
/** Coordinate descent takes at least this many passes on classes that overlap. */
const OVERLAP_PASSES = 150;
const MOST_NEWTON_STEPS = 150;

interface Workspace extends PlacedRows {
  /** The vectors of assembly/svm/dual.ts, each of `stride` values. */
  readonly dual: number;
  readonly stride: number;
  /** Scratch for a list of rows. */
  readonly order: number;
  readonly seed: number;
}

/**
 * Lends a linear solver that works on the scaled rows themselves, for tables too long for a Gram matrix.
 *
 * Coordinate descent needs a few passes where the classes are far apart, and hundreds where they overlap. So once it
 * has spent what Newton's method would, that takes over, and where it is cheap it goes first on the folds that follow.
 * Coordinate descent goes on from wherever Newton's method gives up.
 */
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
    const scratch = arena.reserve(8 * columns);
    const order = arena.reserve(4 * rows);
    const table = arena.reserve(8 * rows * columns);
    const vectors = dualVectors(arena, dual, stride, rows);
    const [beta, , , diagonal] = vectors;
    const rowsPerCall = Math.ceil(CELLS_PER_CALL / columns);
    const lineAt = (row: number): number => table + 8 * row * columns;
    for (const panel of panels(view, rowsPerCall, columns)) {
      load(panel, lineAt(panel.row));
      for (let row = panel.row; row < panel.row + panel.rows; row++) {
        diagonal[row] = kernels.dot(lineAt(row), lineAt(row), columns);
      }
      yield;
    }
    const meanSquare = sum(diagonal) / rows;
    const space = { arena, table, rows, columns, meanSquare, plane, scratch, dual, stride, order, seed };
    let wasHard = false;
    const newtonPasses = NEWTON_PASSES + (NEWTON_VISITS_PER_CELL * columns * columns) / rows;

    return yield* work(function* (problem) {
      startDual(vectors, problem.costs);
      arena.f64(plane, columns + 3).fill(0);
      wasHard &&= problem.isFold === true;
      const trialPasses = wasHard && newtonPasses < OVERLAP_PASSES ? 0 : newtonPasses;
      let converged = yield* descend(space, problem, Math.min(trialPasses, problem.maxPasses));
      const left = problem.maxPasses - trialPasses;
      if (!converged && left > 0) {
        wasHard = true;
        const newton = yield* solveByNewton(space, problem, beta, Math.min(MOST_NEWTON_STEPS, left / 2));
        converged = newton.converged || (yield* descend(space, problem, left - newton.steps));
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

/** Coordinate descent from the present β and plane, for at most `passes` visits to each row. True once solved. */
function* descend(space: Workspace, { costs, tolerance }: Problem, passes: number): Steps<boolean> {
  const { arena, dual, stride, table, rows, columns, plane, order } = space;
  const kernels = fittingKernels(arena);
  const rowsPerCall = Math.ceil(CELLS_PER_CALL / columns);
  const penalty = PENALTY_SHARE * space.meanSquare || 1;
  const [BIAS, TOTAL, VIOLATION] = [columns, columns + 1, columns + 2];
  const state = arena.f64(plane, columns + 3);
  const everyRow = range(rows).filter((row) => costs[row] !== 0);
  const random = new Random(space.seed, "descent");
  const all = everyRow.length;
  let [active, visits, reviewAt, slack, converged] = [0, 0, 0, Number.POSITIVE_INFINITY, false];
  let sinceYield = 0;
  while (!converged && visits < passes * all) {
    if (visits >= reviewAt) {
      arena.i32(order, all).set(everyRow);
      [active, reviewAt] = [all, visits + PASSES_BETWEEN_REVIEWS * all];
    }
    state[VIOLATION] = 0;
    let kept = 0;
    for (let from = 0; from < active; from += rowsPerCall) {
      const span = [from, Math.min(active, from + rowsPerCall), active, kept] as const;
      kept = kernels.descendRows(dual, stride, table, columns, plane, penalty, order, ...span, slack, random.bits());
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
  return converged;
}
