import type { Steps } from "../../data/steps.js";
import type { Arena } from "../arena.js";

/** A solver yields after touching about this many values. */
export const CELLS_PER_CALL: number = 1 << 18;

/** One two-class problem on a solver's rows. */
export interface Problem {
  /** Each row's cost, C times its weight: positive for one class, negative for the other, 0 to leave the row out. */
  readonly costs: Float64Array;
  /** How far a row's margin may be from what optimality demands. */
  readonly tolerance: number;
  /** The work allowed, in steps for each row. */
  readonly maxPasses: number;
  /** True where the last problem had the same two classes, so that what suited it will suit this one. */
  readonly isFold?: boolean;
}

/** f(x) = Σ β_i·K(x_i, x) + bias. */
export interface Solution {
  /** β_i = y_i·α_i */
  readonly coefficients: Float64Array;
  readonly bias: number;
  /** f of every row, those left out too. */
  readonly decisions: Float64Array;
  readonly converged: boolean;
}

/** The solvers' five vectors, as assembly/svm/dual.ts lays them out. */
export function dualVectors(arena: Arena, dual: number, stride: number, rows: number): Float64Array[] {
  return [0, 1, 2, 3, 4].map((which) => arena.f64(dual + 8 * stride * which, rows));
}

/** Starts a problem at β = 0. The diagonal stays. */
export function startDual([beta, low, high, , residual]: Float64Array[], costs: Float64Array): void {
  beta.fill(0);
  for (let row = 0; row < costs.length; row++) {
    low[row] = Math.min(0, costs[row]);
    high[row] = Math.max(0, costs[row]);
    residual[row] = Math.sign(costs[row]);
  }
}

/**
 * The solution at the current β, given each row's Σ_j β_j·K_ij. The bias puts the rows that lie strictly within their
 * bounds on the margin; with no such row it is the middle of the range that the others allow.
 */
export function finishDual([beta, low, high]: Float64Array[], sums: Float64Array, converged: boolean): Solution {
  let [total, free, least, most] = [0, 0, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let row = 0; row < sums.length; row++) {
    const residual = (high[row] > 0 ? 1 : -1) - sums[row];
    const [canRise, canFall] = [beta[row] < high[row], beta[row] > low[row]];
    if (canRise) least = Math.max(least, residual);
    if (canFall) most = Math.min(most, residual);
    if (canRise && canFall) {
      total += residual;
      free++;
    }
  }
  const limits = [least, most].filter(Number.isFinite);
  const bias = free > 0 ? total / free : (limits[0] + limits[limits.length - 1]) / 2;
  return { coefficients: beta.slice(), bias, decisions: sums.map((sum) => sum + bias), converged };
}

/** Solves one problem after another on the same rows. */
export type Solver = (problem: Problem) => Steps<Solution>;
