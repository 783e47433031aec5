import { type Dense, zeros } from "../core/dense.js";
import type { Steps } from "../core/steps.js";
import { type Arena, roundUp, withArenaSteps } from "./arena.js";
import { fittingKernels } from "./fitting.js";

const CELLS_PER_STEP = 1 << 20;

/**
 * For each ridge, aᵀ·(matrix + ridge·I)⁻¹·b for every row a and the first `count` rows b: rows × count. `matrix` is
 * positive semi-definite, n × n, with its larger values near 1, and `rows` is any number × n. The matrix is reduced
 * to tridiagonal form once, after which each ridge costs next to nothing.
 */
export function ridgeProducts(matrix: Dense, rows: Dense, count: number, ridges: readonly number[]): Steps<Dense[]> {
  return withArenaSteps(productsIn, matrix, rows, count, ridges);
}

function* productsIn(
  arena: Arena,
  matrix: Dense,
  rows: Dense,
  count: number,
  ridges: readonly number[],
): Steps<Dense[]> {
  const { kernels } = arena;
  const size = matrix.rows;
  const [height, stride] = [roundUp(rows.rows, 8), roundUp(count, 4)];
  const cells = arena.put(matrix.values);
  const [diagonal, offDiagonal, work, bands, strips, sums] = [1, 1, 2, height, height, stride].map((lines) =>
    arena.allocate(8 * lines * Math.max(size, height)),
  );
  const rowsPerStep = Math.ceil(CELLS_PER_STEP / (size * size));
  for (let from = size; from > 0; from -= rowsPerStep) {
    kernels.reduceRows(cells, size, from, Math.max(0, from - rowsPerStep), diagonal, offDiagonal, work);
    if (from > rowsPerStep) yield;
  }
  writeBands(rows, arena.f64(bands, height * size));
  for (let first = 0; first < height; first += 8) {
    // With `first` past the last row, the kernel multiplies the band as it is, and not rows of the identity.
    kernels.expandBand(cells, size, size, bands + 8 * first * size);
    if (first % 64 === 0) yield;
  }

  const found = arena.f64(sums, height * stride);
  return ridges.map((ridge) => {
    fittingKernels(arena).substituteBands(bands, height / 8, size, diagonal, offDiagonal, ridge, strips);
    found.fill(0);
    for (let line = 0; line < rows.rows; line += 4) {
      kernels.multiplyStrips(strips + 8 * line * size, strips, stride / 4, size, sums + 8 * line * stride, stride);
    }
    const result = zeros(rows.rows, count);
    for (let i = 0; i < rows.rows; i++)
      for (let j = 0; j < count; j++) result.values[i * count + j] = found[i * stride + j];
    return result;
  });
}

function writeBands({ rows, columns, values }: Dense, bands: Float64Array): void {
  for (let row = 0, at = 0; row < rows; row++) {
    for (let j = 0, to = (row & ~7) * columns + (row & 7); j < columns; j++, to += 8) bands[to] = values[at++];
  }
}
