import { asRow, type Dense } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { type Arena, roundUp, withArena, withArenaSteps } from "../arena.js";
import { putPadded, takePadded } from "./padded.js";

/** Up to this side a whole solve takes about a millisecond, so it is done in one step. */
const BRIEF_SIDE = 128;

/**
 * The lower triangular L with L·Lᵀ = matrix + ridge·I, for a positive semi-definite matrix of which the lower triangle
 * is read, and a positive ridge. It is padded to a side that is a multiple of 4, and is for this file's solvers alone.
 */
export function cholesky(matrix: Dense, ridge: number): Steps<Dense> {
  return withArenaSteps(factorIn, matrix, ridge);
}

function* factorIn(arena: Arena, matrix: Dense, ridge: number): Steps<Dense> {
  const side = roundUp(matrix.rows, 4);
  const address = putPadded(arena, matrix, side, side);
  const values = arena.f64(address, side * side);
  for (let row = 0; row < matrix.rows; row++) values[row * side + row] += ridge;
  for (let first = 0; first < side; first += 4) {
    // No squared pivot is below the ridge, but for rounding.
    arena.kernels.factorRows(address, side, first, ridge);
    if (side > BRIEF_SIDE) yield;
  }
  return { rows: side, columns: side, values: values.slice() };
}

/** L⁻¹·x for each row x, so that two results have the product x·(L·Lᵀ)⁻¹·y. `factor` comes from `cholesky`. */
export function solveRows(factor: Dense, rows: Dense): Steps<Dense> {
  return withArenaSteps(solveIn, factor, rows);
}

function* solveIn(arena: Arena, factor: Dense, rows: Dense): Steps<Dense> {
  const side = factor.rows;
  const placed = arena.put(factor.values);
  const cells = putPadded(arena, rows, side, roundUp(rows.rows, 4));
  const values = arena.f64(cells, roundUp(rows.rows, 4) * side);
  for (let first = 0; first < rows.rows; first += 4) {
    const skip = leadingZeros(values, first * side, side) & ~3;
    const width = Math.max(0, roundUp(rows.columns, 2) - skip);
    arena.kernels.substituteRows(placed + 8 * skip * (side + 1), side, cells + 8 * (first * side + skip), width);
    if (side > BRIEF_SIDE || first % 1024 === 0) yield;
  }
  return takePadded(arena, cells, rows, side);
}

/** Zeros that four rows all begin with stay zeros, which spares two thirds of the work on the identity. */
function leadingZeros(values: Float64Array, from: number, side: number): number {
  let at = from;
  while (at < from + side && !(values[at] || values[at + side] || values[at + 2 * side] || values[at + 3 * side])) at++;
  return at - from;
}

/** (L·Lᵀ)⁻¹·x. `factor` comes from `cholesky`. */
export function* solveVector(factor: Dense, vector: Float64Array): Steps<Float64Array> {
  return solveRowsBack(factor, yield* solveRows(factor, asRow(vector))).values;
}

/** L⁻ᵀ·x for each row x, which completes the solve that `solveRows` began. */
export function solveRowsBack(factor: Dense, { rows, columns, values }: Dense): Dense {
  return withArena((arena) => {
    const [placed, cells] = [arena.put(factor.values), arena.put(values)];
    for (let row = 0; row < rows; row++)
      arena.kernels.substituteBack(placed, factor.rows, cells + 8 * row * columns, columns);
    return { rows, columns, values: arena.f64(cells, values.length).slice() };
  });
}
