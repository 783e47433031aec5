import type { Matrix } from "ml-matrix";
import { MOST_COPIES, NEAR } from "../data/copies.js";
import { sum } from "../data/dense.js";

const TIE = 1e-10;

type Distance = (a: number, b: number) => number;

/** Groups of `size` neighbouring rows: within each class, and then among the rows of classes that made none. */
export function neighbourGroups(points: Matrix, classes: readonly number[][], size: number): number[][] {
  const distance: Distance = (a, b) => points.getRowVector(a).sub(points.getRowVector(b)).norm() ** 2;
  const groups: number[][] = [];
  const unplaced: number[] = [];
  const merge = (rows: number[]): void => {
    const { made, left } = groupsAmong(rows, distance, size);
    for (const row of left)
      (nearest(made, (group) => sum(group.map((other) => distance(row, other))) / group.length) ?? unplaced).push(row);
    groups.push(...made);
  };
  for (const rows of classes) merge(rows);
  merge(unplaced.splice(0));
  return groups.length > 0 ? groups : [classes.flat()];
}

/** The first among equals. */
function nearest<T>(items: readonly T[], measure: (item: T) => number): T | undefined {
  const least = Math.min(...items.map(measure));
  return items.find((item) => measure(item) * (1 - TIE) <= least);
}

function groupsAmong(rows: number[], distance: Distance, size: number): { made: number[][]; left: number[] } {
  const remoteness = new Map(rows.map((row) => [row, sum(rows.map((other) => distance(row, other)))]));
  let free = rows.toSorted((a, b) => {
    const [first, second] = [remoteness.get(a), remoteness.get(b)] as number[];
    return Math.abs(second - first) <= TIE * first ? 0 : second - first;
  });
  const made = [];
  while (free.length >= size) {
    const [seed] = free;
    const limit =
      NEAR * rows.map((row) => distance(seed, row)).sort((a, b) => a - b)[Math.min(MOST_COPIES, rows.length - 1)];
    const group: number[] = [];
    while (group.length < size && free.length > 0) {
      const next = nearest(free, (row) => distance(seed, row)) as number;
      group.push(next);
      free = free.filter((row) => distance(next, row) > limit);
    }
    if (group.length < size) return { made, left: group };
    made.push(group);
  }
  return { made, left: free };
}
