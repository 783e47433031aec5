import { MOST_COPIES, NEAR } from "../../data/copies.js";
import type { Dense } from "../../data/dense.js";
import type { ClassRows } from "../../data/labels.js";
import { stepOf16Bits } from "../../data/precision.js";
import { type Arena, withArena } from "../arena.js";
import { fittingKernels } from "../fitting.js";

/** Groups of neighbouring rows, and what their means are to the rows. */
export interface Neighbours {
  /** −1 for a row in no group. */
  readonly groupOf: Int32Array;
  /** One over each group's size. */
  readonly shares: Float64Array;
  /** The means' inner products with the rows (rows × groups), and with each other. */
  readonly toRows: Dense;
  readonly among: Dense;
  /** The squared distances among the `measured` rows, less those that are 0. */
  readonly distances: Float64Array;
}

/**
 * From the inner products of all rows. The `known` ones are grouped by `size`: within each class, and then among the classes
 * that are too small for that. A class's last rows join its own groups, since a mean with rows outside them would seem less
 * noisy than it is. Where there are too few rows for any group, all are one.
 */
export function groupNeighbours(products: Dense, known: ClassRows, size: number, measured: Int32Array): Neighbours {
  return withArena((arena) => {
    const [kernels, side] = [fittingKernels(arena), products.rows];
    const cells = arena.put(products.values);
    const { groupOf, count } = findGroups(arena, cells, side, known, size);
    const sizes = new Int32Array(count);
    for (const group of groupOf) if (group >= 0) sizes[group]++;
    const shares = Float64Array.from(sizes, (rows) => 1 / rows);
    const [toRows, among] = [side, count].map((lines) => arena.allocate(8 * lines * count));
    kernels.poolGroups(cells, side, arena.put(groupOf), arena.put(shares), count, toRows, among);
    const distances = arena.reserve(4 * measured.length * measured.length + 8);
    const pairs = kernels.pairDistances(cells, side, arena.put(measured), measured.length, distances);
    const copy = (address: number, rows: number): Dense => ({
      rows,
      columns: count,
      values: arena.f64(address, rows * count).slice(),
    });
    return {
      groupOf,
      shares,
      toRows: copy(toRows, side),
      among: copy(among, count),
      distances: arena.f64(distances, pairs).slice(),
    };
  });
}

function findGroups(
  arena: Arena,
  cells: number,
  side: number,
  { rows, counts }: ClassRows,
  size: number,
): { groupOf: Int32Array; count: number } {
  const kernels = fittingKernels(arena);
  const [listed, unplaced, groups] = [rows, rows, new Int32Array(side).fill(-1)].map((list) => arena.put(list));
  const work = arena.reserve(24 * (rows.length + 1));
  const leftOver = arena.i32(work, rows.length + 1);
  let [count, first, waiting] = [0, 0, 0];
  for (const own of counts) {
    count = kernels.groupNeighbours(cells, side, listed + 4 * first, own, size, NEAR, MOST_COPIES, count, groups, work);
    const left = leftOver.indexOf(-1);
    arena.copy(work, 4 * left, unplaced + 4 * waiting);
    first += own;
    waiting += left;
  }
  count = kernels.groupNeighbours(cells, side, unplaced, waiting, size, NEAR, MOST_COPIES, count, groups, work);
  const groupOf = arena.i32(groups, side).slice();
  if (count === 0) for (const row of rows) groupOf[row] = 0;
  return { groupOf, count: Math.max(1, count) };
}

/** The values as whole multiples of a power of two, of at most 16 bits. Null where that step would be above `mostStep`. */
export function roundTo16Bits(values: Float64Array, mostStep: number): Float64Array | null {
  return withArena((arena) => {
    const cells = arena.put(values);
    const step = stepOf16Bits(arena.kernels.largestSize(cells, values.length));
    if (!(step <= mostStep)) return null;
    fittingKernels(arena).roundToStep(cells, values.length, step);
    return arena.f64(cells, values.length).slice();
  });
}
