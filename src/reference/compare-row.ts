import { Matrix } from "ml-matrix";
import type { Departure, Ranges } from "../data/profile.js";

/** How a row departs from ranges that are not empty. `near` and `far` are in widths of a range. */
export function compareRow(row: readonly number[], { low, high }: Ranges, near: number, far: number): Departure {
  const middles = row.map((_, j) => (low[j] + high[j]) / 2);
  const filled = row.map((value, j) => (Number.isNaN(value) ? middles[j] : value));
  const below = filled.map((value, j) => (low[j] - value) / (high[j] - low[j]));
  const above = filled.map((value, j) => (value - high[j]) / (high[j] - low[j]));
  const share = (holds: (value: number, j: number) => boolean): number => row.filter(holds).length / row.length;
  const [cells, centres] = [filled, middles].map((values) => Matrix.rowVector(values).center());
  return {
    below: Math.max(0, ...below),
    above: Math.max(0, ...above),
    outside: share((_, j) => Math.max(below[j], above[j]) > near),
    far: share((_, j) => Math.max(below[j], above[j]) > far),
    negative: share((value) => value < 0),
    missing: share(Number.isNaN),
    spread: cells.norm() / Math.sqrt(row.length),
    shape: cells.norm() > 0 ? 1 - cells.dot(centres) / (cells.norm() * centres.norm()) : 1,
  };
}
