import { type Dense, joinColumns, transpose, zeros } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { type Panel, panels, View } from "../../data/view.js";
import { type Arena, roundUp, withArena, withArenaSteps } from "../arena.js";
import { panelLoader, placeScaling, type Scaling } from "../panel.js";
import { withResidents } from "../resident.js";
import { projectEntries, sparseProducts } from "./entries.js";
import { entryGrams, entryScatter } from "./entry-moments.js";

/** Two strips of this depth fit the first-level cache. */
const DEPTH = 256;
/** With few lines, reading them costs as much as multiplying, and longer stretches are quicker to read. */
const FEW_LINES = 64;
const DEPTH_OF_FEW = 1024;
/** The result is built in tiles of this side, so memory does not grow with the factors. */
const TILE = 1024;
/** The strips of this many lines fit the second-level cache. */
const BLOCK = 256;
/** Values are read this many at a time, to be packed while they are still in the first-level cache. */
const SCRATCH_CELLS = 4096;
/** A model projects this many rows at a time. */
const BATCH = 64;
const SPARSE_BLOCK_CELLS = 1 << 22;

/** A view as a factor of a product, read in panels. */
export interface Operand {
  readonly view: View;
  readonly scaling?: Scaling;
  readonly transposed?: boolean;
}

/** An operand, or a matrix in the place of its view: cutting a small matrix into rows costs as much as its product. */
type Source = Operand | { readonly view: Dense; readonly scaling?: undefined; readonly transposed?: boolean };

export type Factor = Dense | Source;

export function transposed(factor: Factor): Source {
  const operand = operandOf(factor);
  return { ...operand, transposed: !operand.transposed };
}

function operandOf(factor: Factor): Source {
  return "view" in factor ? factor : { view: factor };
}

function shapeOf({ view, transposed }: Source): { rows: number; columns: number } {
  return transposed ? { rows: view.columns, columns: view.rows } : view;
}

/** Gives a function that copies a panel of the matrix to an address, row-major. Whole rows go in one piece. */
function denseLoader(arena: Arena, { columns: width, values }: Dense): (panel: Panel, address: number) => void {
  return ({ row, rows, column, columns }, address): void => {
    const target = arena.f64(address, rows * columns);
    const piece = columns === width ? target.length : columns;
    for (let at = 0, from = row * width + column; at < target.length; at += piece, from += width) {
      target.set(values.subarray(from, from + piece), at);
    }
  };
}

/** Gives a function that packs a panel of the operand into strips: its rows are the lines, its columns the depth. */
function packer(arena: Arena, operand: Source, placedScaling?: number): (panel: Panel, strips: number) => void {
  const { view, scaling } = operand;
  const load = view instanceof View ? panelLoader(arena, view, scaling, placedScaling) : denseLoader(arena, view);
  const scratch = arena.reserve(8 * SCRATCH_CELLS);
  const packRows = ({ row, rows, column, columns: depth }: Panel, strips: number): void => {
    const batch = 4 * Math.floor(SCRATCH_CELLS / depth / 4);
    for (let first = 0; first < rows; first += batch) {
      const lines = Math.min(batch, rows - first);
      load({ row: row + first, rows: lines, column, columns: depth }, scratch);
      arena.kernels.packStrips(scratch, lines, depth, depth, 1, strips + 8 * first * depth, depth);
    }
  };
  // A row of the view is then one step of depth for many lines.
  const packColumns = ({ row, rows, column, columns: depth }: Panel, strips: number): void => {
    const width = Math.min(rows, TILE);
    for (const part of panels({ rows: depth, columns: rows }, Math.floor(SCRATCH_CELLS / width), width)) {
      const { row: step, rows: steps, column: line, columns: lines } = part;
      load({ row: column + step, rows: steps, column: row + line, columns: lines }, scratch);
      arena.kernels.packStrips(scratch, lines, steps, 1, lines, strips + 8 * (line * depth + 4 * step), depth);
    }
  };
  return operand.transposed ? packColumns : packRows;
}

/** Copies sums, whose rows lie `stride` apart, to their tile of the result. It may spoil them. */
function copyOut(arena: Arena, sums: number, stride: number, tile: Panel, result: Dense): void {
  const values = arena.f64(sums, tile.rows * stride);
  const { rows, columns } = tile;
  if (columns === result.columns) {
    // Closing the gaps between the rows lets them go in one piece, with no array made for each.
    if (stride > columns)
      for (let i = 1; i < rows; i++) values.copyWithin(i * columns, i * stride, i * stride + columns);
    result.values.set(values.subarray(0, rows * columns), tile.row * columns);
    return;
  }
  for (let i = 0; i < rows; i++) {
    const line = values.subarray(i * stride, i * stride + columns);
    result.values.set(line, (tile.row + i) * result.columns + tile.column);
  }
}

/** A·Bᵀ, in half the time where they are one operand. */
function productOfRows(a: Source, b: Source): Steps<Dense> {
  return withArenaSteps(productIn, a, b);
}

function* productIn(arena: Arena, a: Source, b: Source): Steps<Dense> {
  const { rows, columns: length } = shapeOf(a);
  const result = zeros(rows, shapeOf(b).rows);
  const [height, stride] = [rows, result.columns].map((side) => roundUp(Math.min(side, TILE), 4));
  const packLeft = packer(arena, a);
  const packRight = a === b ? packLeft : packer(arena, b);
  const fullDepth = Math.min(length, Math.max(height, stride) <= FEW_LINES ? DEPTH_OF_FEW : DEPTH);
  const left = arena.reserve(8 * height * fullDepth);
  const right = arena.reserve(8 * stride * fullDepth);
  const sums = arena.reserve(8 * height * stride);

  for (const tile of panels(result, TILE, TILE)) {
    if (a === b && tile.column > tile.row) continue;
    const onDiagonal = a === b && tile.column === tile.row;
    arena.f64(sums, height * stride).fill(0);
    for (let column = 0; column < length; column += fullDepth) {
      const depth = Math.min(fullDepth, length - column);
      packLeft({ row: tile.row, rows: tile.rows, column, columns: depth }, left);
      if (!onDiagonal) packRight({ row: tile.column, rows: tile.columns, column, columns: depth }, right);
      for (let first = 0; first < tile.columns; first += BLOCK) {
        const block = (onDiagonal ? left : right) + 8 * first * depth;
        for (let line = onDiagonal ? first : 0; line < tile.rows; line += 4) {
          const count = Math.ceil(Math.min(BLOCK, (onDiagonal ? line + 4 : tile.columns) - first) / 4);
          const corner = sums + 8 * (line * stride + first);
          arena.kernels.multiplyStrips(left + 8 * line * depth, block, count, depth, corner, stride);
        }
        yield;
      }
    }
    if (onDiagonal) arena.kernels.mirrorLower(sums, tile.rows, stride);
    copyOut(arena, sums, stride, tile, result);
    if (a === b && !onDiagonal) mirrorTile(result, tile);
  }
  return result;
}

function mirrorTile({ columns: side, values }: Dense, { row, rows, column, columns }: Panel): void {
  for (let i = row; i < row + rows; i++)
    for (let j = column; j < column + columns; j++) values[j * side + i] = values[i * side + j];
}

/** A·B */
export function* multiply(a: Factor, b: Factor): Steps<Dense> {
  const [left, right] = [operandOf(a), operandOf(b)];
  const [isLeftSparse, isRightSparse] = [left, right].map(({ view }) => view instanceof View && view.isSparse);
  if (isLeftSparse && !(isRightSparse && shapeOf(left).rows < shapeOf(right).columns))
    return yield* sparseTimes(left as Operand, right);
  if (isRightSparse) return transpose(yield* sparseTimes(transposed(right) as Operand, transposed(left)));
  return yield* productOfRows(left, transposed(right));
}

/** The other factor is made dense a few of its columns at a time. */
function* sparseTimes({ view, scaling, transposed: isTurned = false }: Operand, other: Source): Steps<Dense> {
  const { rows: depth, columns } = shapeOf(other);
  const width = Math.ceil(SPARSE_BLOCK_CELLS / depth);
  function* blocks(): Generator<Dense> {
    for (let first = 0; first < columns; first += width) {
      const count = Math.min(width, columns - first);
      yield other.transposed
        ? transpose(copyOf(other, { row: first, rows: count, column: 0, columns: depth }))
        : copyOf(other, { row: 0, rows: depth, column: first, columns: count });
    }
  }
  const parts = yield* sparseProducts(view, scaling, isTurned, blocks());
  return parts.length === 1
    ? parts[0]
    : parts.length === 0
      ? zeros(isTurned ? view.columns : view.rows, 0)
      : joinColumns(parts);
}

/** A scaled panel of a factor as it is stored. */
function copyOf({ view, scaling }: Source, panel: Panel): Dense {
  return withArena((arena) => {
    const load = view instanceof View ? panelLoader(arena, view, scaling) : denseLoader(arena, view);
    const address = arena.reserve(8 * panel.rows * panel.columns);
    load(panel, address);
    return { rows: panel.rows, columns: panel.columns, values: arena.f64(address, panel.rows * panel.columns).slice() };
  });
}

/** A·Aᵀ, in half the time of `multiply`. */
export function* gram(factor: Factor): Steps<Dense> {
  const operand = operandOf(factor);
  const { view, scaling } = operand;
  if (view instanceof View && view.isSparse) {
    return operand.transposed
      ? yield* entryScatter(view, scaling)
      : (yield* entryGrams(view, scaling, [new Float64Array(view.columns).fill(1)]))[0];
  }
  return yield* productOfRows(operand, operand);
}

/**
 * The scaled view times a model's basis, which stays packed in memory from one call to the next.
 * If `squares` is given, it gets the scaled rows' squared lengths.
 */
export function project(view: View, basis: Dense, scaling?: Scaling, squares?: Float64Array): Dense {
  if (view.isSparse && !squares) return projectEntries(view, basis, scaling);
  const stride = roundUp(basis.columns, 4);
  const placeBasis = (arena: Arena): number => {
    const strips = arena.reserve(8 * stride * basis.rows);
    const kept = arena.top;
    const pack = packer(arena, transposed(basis));
    for (const panel of panels({ rows: basis.columns, columns: basis.rows }, basis.columns, DEPTH)) {
      pack(panel, strips + 8 * stride * panel.column);
    }
    arena.top = kept;
    return strips;
  };
  const residents = [{ key: basis, place: placeBasis }];
  const scalings =
    scaling === undefined ? [] : [{ key: scaling, place: (arena: Arena) => placeScaling(arena, scaling) }];

  return withResidents([...residents, ...scalings], (arena, [strips, placedScaling]) => {
    const result = zeros(view.rows, basis.columns);
    const pack = packer(arena, { view, scaling }, placedScaling);
    const left = arena.reserve(8 * BATCH * DEPTH);
    const sums = arena.reserve(8 * BATCH * stride);
    // Each strip times itself is a block of four by four, whose diagonal has the squared lengths.
    const blocks = arena.reserve(8 * BATCH * 4);
    for (const batch of panels(result, BATCH, result.columns)) {
      arena.f64(sums, roundUp(batch.rows, 4) * stride).fill(0);
      const own = arena.f64(blocks, BATCH * 4).fill(0);
      for (let column = 0; column < view.columns; column += DEPTH) {
        const depth = Math.min(DEPTH, view.columns - column);
        pack({ row: batch.row, rows: batch.rows, column, columns: depth }, left);
        const right = strips + 8 * stride * column;
        for (let line = 0; line < batch.rows; line += 4) {
          const strip = left + 8 * line * depth;
          arena.kernels.multiplyStrips(strip, right, stride / 4, depth, sums + 8 * line * stride, stride);
          if (squares) arena.kernels.multiplyStrips(strip, strip, 1, depth, blocks + 32 * line, 4);
        }
      }
      copyOut(arena, sums, stride, batch, result);
      for (let line = 0; squares && line < batch.rows; line++) squares[batch.row + line] = own[4 * line + (line & 3)];
    }
    return result;
  });
}
