import { ascends } from "../data/sparse.js";
import type { Panel, View } from "../data/view.js";
import type { Arena } from "./arena.js";

/** The values that each column may take, in the caller's units. One outside them is read as the nearer limit. */
export interface Bounds {
  readonly low: Float64Array;
  readonly high: Float64Array;
  /** The columns, counted among these, in which a value outside the limits is read as the column's centre instead. */
  readonly lowVariance: Int32Array;
}

/** z = (f(x) − centre)·factor, column by column. */
export interface Scaling {
  /** With a number o, f(x) = sign(x − o)·√|x − o|. With null, f(x) = x. */
  readonly rootFrom: number | null;
  readonly centre: Float64Array;
  readonly factor: Float64Array;
  /** Applied to x first. */
  readonly bounds?: Bounds;
}

/** Puts a scaling into memory: centres and factors, then any lower limits, upper limits and fallbacks. */
export function placeScaling(arena: Arena, { rootFrom, centre, factor, bounds }: Scaling): number {
  const parts = [centre, factor];
  if (bounds !== undefined) {
    const fallback = new Float64Array(centre.length).fill(Number.NaN);
    for (const at of bounds.lowVariance)
      fallback[at] = rootFrom === null ? centre[at] : rootFrom + centre[at] * centre[at];
    parts.push(bounds.low, bounds.high, fallback);
  }
  const address = arena.reserve(parts.length * centre.byteLength);
  for (const [at, part] of parts.entries()) arena.f64(address + at * centre.byteLength, centre.length).set(part);
  return address;
}

/** Gives a function that copies a panel of the view to an address, row-major and scaled. */
export function panelLoader(
  arena: Arena,
  view: View,
  scaling: Scaling | undefined,
  placed?: number,
): (panel: Panel, address: number) => void {
  const [read, scale] = [panelReader(arena, view), scaling && panelScaler(arena, scaling, placed)];
  return (panel, address): void => {
    read(panel, address);
    scale?.(panel, address);
  };
}

const knownFull = new WeakMap<Int32Array, boolean>();

/** Whether an index takes its columns in order, and at least a quarter of those that it passes. */
function isFull(index: Int32Array): boolean {
  if (!knownFull.has(index))
    knownFull.set(index, 4 * index.length > index[index.length - 1] - index[0] && ascends(index));
  return knownFull.get(index) as boolean;
}

/** Where a view leaves out only some columns, it is quicker to copy whole stretches, and have a kernel pick from them. */
function panelReader(arena: Arena, view: View): (panel: Panel, address: number) => void {
  const { columnIndex: index, lines } = view;
  if (index === null || !isFull(index) || !lines.every(ArrayBuffer.isView)) {
    return (panel, address): void => view.read(panel, arena.f64(address, panel.rows * panel.columns));
  }
  const [places, copy] = [arena.put(index), arena.reserve(8 * (index[index.length - 1] + 1))];
  return ({ row, rows, column, columns }, address): void => {
    const [from, to] = [index[column], index[column + columns - 1] + 1];
    const stretch = arena.f64(copy + 8 * from, to - from);
    for (let at = 0; at < rows; at++) {
      stretch.set((lines[row + at] as Float64Array).subarray(from, to));
      arena.kernels.gatherCells(copy, places + 4 * column, columns, address + 8 * at * columns);
    }
  };
}

/** Gives a function that scales a panel which is in memory, in place. */
export function panelScaler(
  arena: Arena,
  scaling: Scaling,
  placed: number = placeScaling(arena, scaling),
): (panel: Panel, address: number) => void {
  const { rootFrom, centre, bounds } = scaling;
  return ({ rows, column, columns }, address): void => {
    const part = (index: number): number => placed + 8 * (index * centre.length + column);
    if (bounds !== undefined) arena.kernels.boundColumns(address, rows, columns, part(2), part(3), part(4));
    arena.kernels.scaleColumns(address, rows, columns, rootFrom !== null, rootFrom ?? 0, part(0), part(1));
  };
}

/** The same scaling with no limits: for the training rows, which lie within them, and for methods that have none. */
export function unbounded({ rootFrom, centre, factor }: Scaling): Scaling {
  return { rootFrom, centre, factor };
}
