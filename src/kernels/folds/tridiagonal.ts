import { asRow, type Dense } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { takePadded } from "../algebra/padded.js";
import { type Arena, roundUp, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";

const CELLS_PER_STEP = 1 << 20;

/**
 * For each penalty λ, aᵀ·(matrix + λ·I)⁻¹·b, where a is each row of `vectors` and b each of the first `count` of
 * them. The matrix is positive semi-definite, and its eigenvalues are not far from 1. It is reduced to tridiagonal
 * form once, after which each penalty costs next to nothing.
 */
export function tridiagonalProducts(
  matrix: Dense,
  vectors: Dense,
  count: number,
  penalties: readonly number[],
): Steps<Dense[]> {
  return withArenaSteps(productsIn, matrix, vectors, count, penalties);
}

/** For each penalty λ, vectorᵀ·(matrix + λ·I)⁻¹·vector and the logarithm of the determinant, from the same form. */
export function tridiagonalMeasures(
  matrix: Dense,
  vector: Float64Array,
  penalties: readonly number[],
): Steps<{ square: number; logDeterminant: number }[]> {
  return withArenaSteps(measuresIn, matrix, vector, penalties);
}

function* measuresIn(
  arena: Arena,
  matrix: Dense,
  vector: Float64Array,
  penalties: readonly number[],
): ReturnType<typeof tridiagonalMeasures> {
  const { diagonal, offDiagonal, bands } = yield* reduce(arena, matrix, asRow(vector));
  const [list, measures] = [arena.put(Float64Array.from(penalties)), arena.reserve(16 * penalties.length)];
  fittingKernels(arena).measureBand(bands, matrix.rows, diagonal, offDiagonal, list, penalties.length, measures);
  const found = arena.f64(measures, 2 * penalties.length);
  return penalties.map((_, at) => ({ square: found[2 * at], logDeterminant: found[2 * at + 1] }));
}

/** Gives the addresses of the tridiagonal form, and of the vectors in its axes. */
function* reduce(
  arena: Arena,
  matrix: Dense,
  vectors: Dense,
): Steps<Record<"diagonal" | "offDiagonal" | "bands", number>> {
  const { kernels } = arena;
  const [size, height] = [matrix.rows, roundUp(vectors.rows, 8)];
  const cells = arena.put(matrix.values);
  const [diagonal, offDiagonal, work, bands] = [1, 1, 2, height].map((lines) => arena.allocate(8 * lines * size));
  fittingKernels(arena).packBands(arena.put(vectors.values), vectors.rows, size, bands);
  const rowsPerStep = Math.ceil(CELLS_PER_STEP / (size * size));
  for (let from = size; from > 0; from -= rowsPerStep) {
    kernels.reduceRows(cells, size, from, Math.max(0, from - rowsPerStep), diagonal, offDiagonal, work);
    if (from > rowsPerStep) yield;
  }
  for (let first = 0; first < height; first += 8) {
    // With `first` past the last row, the kernel multiplies the band as it is, and not rows of the identity.
    kernels.expandBand(cells, size, size, bands + 8 * first * size);
    if (first % 64 === 0) yield;
  }
  return { diagonal, offDiagonal, bands };
}

function* productsIn(
  arena: Arena,
  matrix: Dense,
  vectors: Dense,
  count: number,
  penalties: readonly number[],
): Steps<Dense[]> {
  const { kernels } = arena;
  const size = matrix.rows;
  const [height, stride] = [roundUp(vectors.rows, 8), roundUp(count, 4)];
  const { diagonal, offDiagonal, bands } = yield* reduce(arena, matrix, vectors);
  const strips = arena.allocate(8 * height * size);
  const sums = arena.reserve(8 * height * stride);
  const found = arena.f64(sums, height * stride);
  return penalties.map((penalty) => {
    fittingKernels(arena).substituteBands(bands, height / 8, 64 * size, size, diagonal, offDiagonal, penalty, strips);
    found.fill(0);
    for (let line = 0; line < vectors.rows && size > 0; line += 4) {
      kernels.multiplyStrips(strips + 8 * line * size, strips, stride / 4, size, sums + 8 * line * stride, stride);
    }
    return takePadded(arena, sums, { rows: vectors.rows, columns: count }, stride);
  });
}
