// Kernels take matrices whose rows are padded to a multiple of some width. Moving the rows within memory makes no array for each.
import type { Dense } from "../../data/dense.js";
import type { Arena } from "../arena.js";

/** Copies a matrix into memory, with zeros up to `stride` values a row and up to `height` rows. */
export function putPadded(
  arena: Arena,
  { rows, columns, values }: Dense,
  stride: number,
  height: number = rows,
): number {
  const address = arena.reserve(8 * height * stride);
  const cells = arena.f64(address, height * stride).fill(0, rows * stride);
  cells.set(values);
  for (let row = rows - 1; row >= 0 && stride > columns; row--) {
    cells
      .copyWithin(row * stride, row * columns, (row + 1) * columns)
      .fill(0, row * stride + columns, (row + 1) * stride);
  }
  return address;
}

/** A copy of a matrix in memory whose rows lie `stride` apart. It spoils that. */
export function takePadded(
  arena: Arena,
  address: number,
  { rows, columns }: Omit<Dense, "values">,
  stride: number,
): Dense {
  const cells = arena.f64(address, rows * stride);
  for (let row = 1; row < rows && stride > columns; row++)
    cells.copyWithin(row * columns, row * stride, row * stride + columns);
  return { rows, columns, values: cells.slice(0, rows * columns) };
}

/** The same for a symmetric matrix, of which the lower triangle is filled. */
export function takeSymmetric(arena: Arena, lower: number, side: number, stride: number): Dense {
  arena.kernels.mirrorLower(lower, side, stride);
  return takePadded(arena, lower, { rows: side, columns: side }, stride);
}
