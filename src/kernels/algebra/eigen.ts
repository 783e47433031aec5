import { type Dense, range } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import type { Steps } from "../../data/steps.js";
import { type Arena, withArenaSteps } from "../arena.js";

const SWEEPS_PER_LOG = 32;
/** QL takes fewer than two sweeps for each eigenvalue. This bound only rules out a hang. */
const MOST_SWEEPS_EACH = 60;
const CELLS_PER_STEP = 1 << 21;
/** A matrix up to this side takes about a millisecond, so it is done in one step. */
const BRIEF_SIZE = 100;

export interface Eigensystem {
  /** From the largest down. */
  readonly values: Float64Array;
  /** One unit vector a row, signed so that its largest component is positive. */
  readonly vectors: Dense;
}

/** The eigenvalues and eigenvectors of a symmetric matrix, of which the lower triangle is read. */
export function eigen(matrix: Dense): Steps<Eigensystem> {
  return withArenaSteps(eigenIn, matrix);
}

function* eigenIn(arena: Arena, matrix: Dense): Steps<Eigensystem> {
  const { kernels } = arena;
  const size = matrix.rows;
  if (size === 0) return { values: new Float64Array(0), vectors: matrix };
  const pauses = size > BRIEF_SIZE;
  const bandBytes = 64 * size;
  const bandCount = Math.ceil(size / 8);
  const cells = arena.put(matrix.values);
  const diagonal = arena.allocate(8 * size);
  const offDiagonal = arena.allocate(8 * size);
  const work = arena.allocate(16 * size);
  const log = arena.reserve(16 * size * SWEEPS_PER_LOG);
  const bands = arena.allocate(bandCount * bandBytes);
  // With a largest value of 1, no square overflows.
  const unit = kernels.largestSize(cells, size * size) || 1;
  kernels.shiftRow(cells, size * size, 0, unit);

  const rowsPerStep = Math.min(16, Math.ceil(CELLS_PER_STEP / (size * size)));
  for (let from = size; from > 0; from -= rowsPerStep) {
    kernels.reduceRows(cells, size, from, Math.max(0, from - rowsPerStep), diagonal, offDiagonal, work);
    if (pauses) yield;
  }
  for (let band = 0; band < bandCount; band++) {
    kernels.expandBand(cells, size, 8 * band, bands + band * bandBytes);
    if (pauses) yield;
  }
  const norm = Math.max(kernels.largestSize(diagonal, size), kernels.largestSize(offDiagonal, size));
  for (let sweeps = 0; ; sweeps += SWEEPS_PER_LOG) {
    const bytes = kernels.sweepTridiagonal(diagonal, offDiagonal, size, Number.EPSILON * norm, SWEEPS_PER_LOG, log);
    if (bytes === 0) break;
    if (sweeps > MOST_SWEEPS_EACH * size) {
      throw new EvofeatError("INVALID_DATA", "The eigensolver did not converge. Standardize the columns first.");
    }
    for (let band = 0; band < bandCount; band++) {
      kernels.rotateBand(log, bytes, bands + band * bandBytes);
      if (pauses && band % 32 === 0) yield;
    }
  }

  const found = arena.f64(diagonal, size);
  const order = range(size).sort((a, b) => found[b] - found[a] || a - b);
  const values = new Float64Array(size);
  for (let rank = 0; rank < size; rank++) {
    values[rank] = found[order[rank]] * unit;
    kernels.gatherColumn(bands, size, order[rank], cells + 8 * size * rank);
    if (rank % 64 === 0) yield;
  }
  return { values, vectors: { rows: size, columns: size, values: arena.f64(cells, size * size).slice() } };
}
