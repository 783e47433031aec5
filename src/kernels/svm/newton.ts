import { rowOf, zeros } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { cholesky, solveVector } from "../algebra/cholesky.js";
import { gram, transposed } from "../algebra/product.js";
import type { Arena } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { CELLS_PER_CALL, type Problem } from "./dual.js";

const FIRST_WIDTH = 2;
const NARROWING = 3;
/** A round ends once a step moves no decision by more than this share of the width. */
const SETTLED = 0.5;
/** The Hessian is estimated from at most this many rows for each unknown. */
const ROWS_PER_UNKNOWN = 6;
/** The bias enters as a constant column this large, over √C, which makes the ridge on it negligible. */
const BIAS_COLUMN = 1000;
const MOST_LINE_STEPS = 30;
/** In units of Newton's own step. */
const LONGEST_STEP = 2;

/** The scaled rows in Wasm memory, row-major, with room for Newton's method to work in. */
export interface PlacedRows {
  readonly arena: Arena;
  readonly table: number;
  readonly rows: number;
  readonly columns: number;
  /** The rows' mean squared length. */
  readonly meanSquare: number;
  /** Receives Σ β_i·x_i, then the bias, then Σ β_i. */
  readonly plane: number;
  /** Scratch for `columns` values. */
  readonly scratch: number;
}

/**
 * Solves the linear SVM by an augmented Lagrangian method, in at most `mostSteps` passes over the rows.
 * A round rounds off the hinge's corner over a band of some width about the margin, which makes
 *
 *   β_i = clip(anchor_i + C_i·(y_i − f_i) / width),
 *
 * and minimises that primal by Newton's method. Only rows in the band, where β_i is not clipped, enter the Hessian. The
 * next round is anchored at the β found, and is narrower. `beta` and the plane are left consistent, converged or not.
 */
export function* solveByNewton(
  placed: PlacedRows,
  { costs, tolerance }: Problem,
  beta: Float64Array,
  mostSteps: number,
): Steps<{ steps: number; converged: boolean }> {
  const { arena, table, rows, columns, plane, scratch } = placed;
  const kernels = fittingKernels(arena);
  const rowsPerCall = Math.ceil(CELLS_PER_CALL / columns);
  const sums = arena.f64(plane, columns + 2).fill(0);
  const weights = new Float64Array(columns);
  const hinge: Hinge = { costs, anchor: new Float64Array(rows), gaps: costs.map(Math.sign), width: FIRST_WIDTH };
  const changes = new Float64Array(rows);
  beta.fill(0);

  for (let step = 0, moved = Number.POSITIVE_INFINITY; ; step++) {
    const isSettled = moved < SETTLED * hinge.width;
    const isOptimal = isSettled && violationOf(hinge) < tolerance;
    if (isSettled && !isOptimal) narrow(hinge, tolerance);

    const band: number[] = [];
    for (let row = 0; row < rows; row++) {
      const next = coefficient(hinge, row, 0);
      if (next !== 0 && next !== costs[row]) band.push(row);
      if (next !== beta[row]) kernels.addScaled(plane, table + 8 * row * columns, next - beta[row], columns);
      sums[columns + 1] += next - beta[row];
      beta[row] = next;
      if (row % rowsPerCall === 0) yield;
    }
    // Both parts are zero at the round's minimum.
    const downhill = Float64Array.from({ length: columns + 1 }, (_, at) =>
      at < columns ? sums[at] - weights[at] : sums[columns + 1],
    );
    const error = Math.sqrt(Math.max(1, placed.meanSquare) * dot(downhill, downhill, columns + 1));
    const converged = isOptimal && error < tolerance / 10;
    if (converged || step >= mostSteps) return { steps: step, converged };

    const direction = yield* newtonStep(placed, hinge, band, downhill);
    arena.f64(scratch, columns).set(direction.subarray(0, columns));
    for (let row = 0; row < rows; row++) {
      if (costs[row] !== 0)
        changes[row] = kernels.dot(scratch, table + 8 * row * columns, columns) + direction[columns];
      if (row % rowsPerCall === 0) yield;
    }
    const length = stepLength(
      hinge,
      beta,
      changes,
      dot(weights, direction, columns),
      dot(direction, direction, columns),
    );
    for (let at = 0; at < columns; at++) weights[at] += length * direction[at];
    sums[columns] += length * direction[columns];
    moved = 0;
    for (let row = 0; row < rows; row++) {
      hinge.gaps[row] -= length * changes[row];
      moved = Math.max(moved, Math.abs(length * changes[row]));
    }
  }
}

/** The rounded hinge loss of one round. */
interface Hinge {
  /** y_i·C_i */
  readonly costs: Float64Array;
  readonly anchor: Float64Array;
  /** y_i − f_i */
  readonly gaps: Float64Array;
  width: number;
}

/** β_i, if the row's decision rose by `change`. */
function coefficient({ costs, anchor, gaps, width }: Hinge, row: number, change: number): number {
  const cost = costs[row];
  const free = anchor[row] + (Math.abs(cost) * (gaps[row] - change)) / width;
  return cost > 0 ? Math.max(0, Math.min(free, cost)) : Math.min(0, Math.max(free, cost));
}

/** The farthest that a row lies from its margin while its β could still follow. */
function violationOf(hinge: Hinge): number {
  const { costs, gaps } = hinge;
  let violation = 0;
  for (let row = 0; row < costs.length; row++) {
    const bound = gaps[row] * costs[row] > 0 ? costs[row] : 0;
    if (coefficient(hinge, row, 0) !== bound) violation = Math.max(violation, Math.abs(gaps[row]));
  }
  return violation;
}

function narrow(hinge: Hinge, tolerance: number): void {
  for (let row = 0; row < hinge.anchor.length; row++) hinge.anchor[row] = coefficient(hinge, row, 0);
  hinge.width = Math.max(hinge.width / NARROWING, tolerance / 2);
}

/** Solves (I + Σ_band (C_i / width)·x_i·x_iᵀ)·step = downhill, where the last unknown is the bias. */
function* newtonStep(
  { arena, table, columns }: PlacedRows,
  { costs, width }: Hinge,
  band: readonly number[],
  downhill: Float64Array,
): Steps<Float64Array> {
  const count = Math.min(band.length, ROWS_PER_UNKNOWN * (columns + 32));
  const constant = BIAS_COLUMN / Math.sqrt(Math.abs(costs.find((cost) => cost !== 0) ?? 1));
  const sample = zeros(Math.max(1, count), columns + 1);
  for (let at = 0; at < count; at++) {
    const row = band[Math.floor((at * band.length) / count)];
    const [from, to] = [arena.f64(table + 8 * row * columns, columns), rowOf(sample, at)];
    const factor = Math.sqrt((Math.abs(costs[row]) * band.length) / count / width);
    for (let column = 0; column < columns; column++) to[column] = factor * from[column];
    to[columns] = factor * constant;
  }
  downhill[columns] *= constant;
  const step = yield* solveVector(yield* cholesky(yield* gram(transposed(sample)), 1), downhill);
  step[columns] *= constant;
  return step;
}

/**
 * How far along a step the primal is least. Its slope, w·s + t·s·s − Σ β_i(t)·Δf_i, is piecewise linear and rising, so
 * Newton's method finds its zero, kept within a bracket by bisection.
 */
function stepLength(hinge: Hinge, beta: Float64Array, changes: Float64Array, along: number, square: number): number {
  const { costs, width } = hinge;
  // Most rows stay on their bound all along the step, and add a constant to the slope.
  const moving: number[] = [];
  let fixedSlope = along;
  for (let row = 0; row < costs.length; row++) {
    if (coefficient(hinge, row, LONGEST_STEP * changes[row]) !== beta[row]) moving.push(row);
    else fixedSlope -= beta[row] * changes[row];
  }
  let [low, high, length] = [0, LONGEST_STEP, 1];
  for (let tried = 0; tried < MOST_LINE_STEPS && low < 0.99 * high; tried++) {
    let slope = fixedSlope + length * square;
    let curvature = square;
    for (const row of moving) {
      const change = changes[row];
      const moved = coefficient(hinge, row, length * change);
      slope -= moved * change;
      if (moved !== 0 && moved !== costs[row]) curvature += (Math.abs(costs[row]) * change * change) / width;
    }
    if (slope === 0) return length;
    if (slope > 0) high = length;
    else low = length;
    const next = length - slope / curvature;
    if (Math.abs(next - length) < 0.01 * length) return next;
    length = next > low && next < high ? next : (3 * low + high) / 4;
  }
  return low;
}

function dot(a: Float64Array, b: Float64Array, length: number): number {
  let total = 0;
  for (let at = 0; at < length; at++) total += a[at] * b[at];
  return total;
}
