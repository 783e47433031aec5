import { type Dense, rowOf, zeros } from "../core/dense.js";
import type { Steps } from "../core/steps.js";
import { type Arena, withArenaSteps } from "./arena.js";

const CELLS_PER_STEP = 1 << 20;

/** A = Q·T·Qᵀ with T tridiagonal, and some rows in the coordinates of T. */
export interface Tridiagonal {
  readonly diagonal: Float64Array;
  /** Entry i joins coordinates i and i + 1. */
  readonly offDiagonal: Float64Array;
  /** The given rows times Q. */
  readonly rows: Dense;
}

/**
 * The first, and cheapest, part of an eigendecomposition. It is enough to solve with A + λ·I for many λ. `matrix` is
 * symmetric, n × n, scaled so that its larger values are near 1, and `rows` is any number × n.
 */
export function tridiagonalise(matrix: Dense, rows: Dense): Steps<Tridiagonal> {
  return withArenaSteps(tridiagonaliseIn, matrix, rows);
}

function* tridiagonaliseIn(arena: Arena, matrix: Dense, rows: Dense): Steps<Tridiagonal> {
  const size = matrix.rows;
  const cells = arena.put(matrix.values);
  const [diagonal, offDiagonal] = [arena.allocate(8 * size), arena.allocate(8 * size)];
  const work = arena.allocate(16 * size);
  const band = arena.allocate(64 * size);
  const rowsPerStep = Math.ceil(CELLS_PER_STEP / (size * size));
  for (let from = size; from > 0; from -= rowsPerStep) {
    arena.kernels.reduceRows(cells, size, from, Math.max(0, from - rowsPerStep), diagonal, offDiagonal, work);
    yield;
  }

  const rotated = zeros(rows.rows, size);
  const lanes = arena.f64(band, 8 * size);
  for (let first = 0; first < rows.rows; first += 8) {
    const count = Math.min(8, rows.rows - first);
    for (let lane = 0; lane < count; lane++) writeLane(rowOf(rows, first + lane), lanes, lane);
    // With `first` past the last row, the kernel multiplies the band as it is, and not rows of the identity.
    arena.kernels.expandBand(cells, size, size, band);
    for (let lane = 0; lane < count; lane++) readLane(lanes, lane, rowOf(rotated, first + lane));
    yield;
  }
  return {
    diagonal: arena.f64(diagonal, size).slice(),
    offDiagonal: arena.f64(offDiagonal, size).slice(),
    rows: rotated,
  };
}

function writeLane(row: Float64Array, lanes: Float64Array, lane: number): void {
  for (let i = 0; i < row.length; i++) lanes[8 * i + lane] = row[i];
}

function readLane(lanes: Float64Array, lane: number, row: Float64Array): void {
  for (let i = 0; i < row.length; i++) row[i] = lanes[8 * i + lane];
}
