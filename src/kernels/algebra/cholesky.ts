import { asRow, type Dense, rowOf, zeros } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { type Arena, roundUp, withArenaSteps } from "../arena.js";

/**
 * The lower triangular L with L·Lᵀ = matrix + ridge·I, for a positive semi-definite matrix of which the lower triangle
 * is read, and a positive ridge. It is padded to a side that is a multiple of 4, and is for this file's solvers alone.
 */
export function cholesky(matrix: Dense, ridge: number): Steps<Dense> {
  return withArenaSteps(factorIn, matrix, ridge);
}

function* factorIn(arena: Arena, matrix: Dense, ridge: number): Steps<Dense> {
  const side = roundUp(matrix.rows, 4);
  const address = arena.allocate(8 * side * side);
  const values = arena.f64(address, side * side);
  for (let row = 0; row < matrix.rows; row++) {
    values.set(rowOf(matrix, row), row * side);
    values[row * side + row] += ridge;
  }
  for (let first = 0; first < side; first += 4) {
    // No squared pivot is below the ridge, but for rounding.
    arena.kernels.factorRows(address, side, first, ridge);
    yield;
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
  const strip = arena.allocate(32 * side);
  const values = arena.f64(strip, 4 * side);
  const result = zeros(rows.rows, rows.columns);
  for (let first = 0; first < rows.rows; first += 4) {
    const count = Math.min(4, rows.rows - first);
    for (let at = 0; at < count; at++) values.set(rowOf(rows, first + at), at * side);
    // Zeros that all four rows begin with stay zeros, which spares two thirds of the work on the identity.
    let skip = 0;
    while (skip < side && !(values[skip] || values[side + skip] || values[2 * side + skip] || values[3 * side + skip]))
      skip++;
    skip &= ~3;
    const width = Math.max(0, roundUp(rows.columns, 2) - skip);
    arena.kernels.substituteRows(placed + 8 * skip * (side + 1), side, strip + 8 * skip, width);
    for (let at = 0; at < count; at++) {
      rowOf(result, first + at).set(values.subarray(at * side, at * side + rows.columns));
    }
    // Stale values would shrink or grow with each solve, and subnormal ones are slow.
    values.fill(0);
    yield;
  }
  return result;
}

/** L⁻ᵀ·x for a row x, in place, which completes the solve that `solveRows` began. */
export function substituteBack(factor: Dense, values: Float64Array): Float64Array {
  const cells = factor.values;
  for (let i = values.length - 1; i >= 0; i--) {
    const first = i * factor.columns;
    const solved = values[i] / cells[first + i];
    values[i] = solved;
    for (let j = 0; j < i; j++) values[j] -= solved * cells[first + j];
  }
  return values;
}

/** (L·Lᵀ)⁻¹·x. `factor` comes from `cholesky`. */
export function* solveVector(factor: Dense, vector: Float64Array): Steps<Float64Array> {
  return substituteBack(factor, (yield* solveRows(factor, asRow(vector))).values);
}
