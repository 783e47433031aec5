import { type Dense, range, rowOf, zeros } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import type { Steps } from "../core/steps.js";
import { type Arena, withArenaSteps } from "./arena.js";

const SWEEPS_PER_LOG = 32;
/** QL takes fewer than two sweeps for each eigenvalue. This bound only rules out a hang. */
const MOST_SWEEPS_EACH = 60;
const CELLS_PER_STEP = 1 << 21;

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
  const bandBytes = 64 * size;
  const bandCount = Math.ceil(size / 8);
  const cells = arena.put(matrix.values);
  const diagonal = arena.allocate(8 * size);
  const offDiagonal = arena.allocate(8 * size);
  const work = arena.allocate(16 * size);
  const log = arena.reserve(16 * size * SWEEPS_PER_LOG);
  const bands = arena.allocate(bandCount * bandBytes);
  const unit = normalise(arena.f64(cells, size * size));

  const rowsPerStep = Math.min(16, Math.ceil(CELLS_PER_STEP / (size * size)));
  for (let from = size; from > 0; from -= rowsPerStep) {
    kernels.reduceRows(cells, size, from, Math.max(0, from - rowsPerStep), diagonal, offDiagonal, work);
    yield;
  }
  for (let band = 0; band < bandCount; band++) {
    kernels.expandBand(cells, size, 8 * band, bands + band * bandBytes);
    yield;
  }
  const norm = Math.max(largest(arena.f64(diagonal, size)), largest(arena.f64(offDiagonal, size)));
  for (let sweeps = 0; ; sweeps += SWEEPS_PER_LOG) {
    const bytes = kernels.sweepTridiagonal(diagonal, offDiagonal, size, Number.EPSILON * norm, SWEEPS_PER_LOG, log);
    if (bytes === 0) break;
    if (sweeps > MOST_SWEEPS_EACH * size) {
      throw new EvofeatError("INVALID_DATA", "The eigensolver did not converge. Standardize the columns first.");
    }
    for (let band = 0; band < bandCount; band++) {
      kernels.rotateBand(log, bytes, bands + band * bandBytes);
      if (band % 32 === 0) yield;
    }
  }

  const found = arena.f64(diagonal, size);
  const order = range(size).sort((a, b) => found[b] - found[a] || a - b);
  const banded = arena.f64(bands, (bandCount * bandBytes) / 8);
  const vectors = zeros(size, size);
  for (const [rank, source] of order.entries()) {
    readVector(banded, source, rowOf(vectors, rank));
    if (rank % 64 === 0) yield;
  }
  return { values: Float64Array.from(order, (source) => found[source] * unit), vectors };
}

/** Gathers one eigenvector from the bands, and signs it. */
function readVector(banded: Float64Array, source: number, vector: Float64Array): void {
  const size = vector.length;
  for (let i = 0; i < size; i++) vector[i] = banded[(i >> 3) * 8 * size + 8 * source + (i & 7)];
  if (!vector.includes(largest(vector))) for (let i = 0; i < size; i++) vector[i] = -vector[i];
}

function largest(values: Float64Array): number {
  let most = 0;
  for (let at = 0; at < values.length; at++) if (Math.abs(values[at]) > most) most = Math.abs(values[at]);
  return most;
}

/** Divides by the largest size, so that no square overflows, and returns it. */
function normalise(values: Float64Array): number {
  const unit = largest(values) || 1;
  for (let at = 0; at < values.length; at++) values[at] /= unit;
  return unit;
}
