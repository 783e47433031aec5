import { asRow, type Dense, zeros } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { copyOut } from "../algebra/product.js";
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

/** The symmetric tridiagonal T = Qᵀ·matrix·Q, and Qᵀ·vector. offDiagonal[i] joins i and i + 1. */
export function tridiagonalForm(
  matrix: Dense,
  vector: Float64Array,
): Steps<Record<"diagonal" | "offDiagonal" | "turned", Float64Array>> {
  return withArenaSteps(formIn, matrix, vector);
}

function* formIn(arena: Arena, matrix: Dense, vector: Float64Array): ReturnType<typeof tridiagonalForm> {
  const size = matrix.rows;
  const { diagonal, offDiagonal, bands } = yield* reduce(arena, matrix, asRow(vector));
  const band = arena.f64(bands, 8 * size);
  return {
    diagonal: arena.f64(diagonal, size).slice(),
    offDiagonal: arena.f64(offDiagonal, size).slice(),
    turned: vector.map((_, at) => band[8 * at]),
  };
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
  packBands(vectors, arena.f64(bands, height * size));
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
    const result = zeros(vectors.rows, count);
    copyOut(arena, sums, stride, { ...result, row: 0, column: 0 }, result);
    return result;
  });
}

/** Lays the rows out in bands of eight, as `expandBand` takes them. */
function packBands({ rows, columns, values }: Dense, bands: Float64Array): void {
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) bands[(i & ~7) * columns + 8 * j + (i & 7)] = values[at++];
  }
}
