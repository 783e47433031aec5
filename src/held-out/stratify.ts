import { pickValues, range, sum } from "../data/dense.js";
import { countClasses, type Encoded, encodeLabels, rowsByClass, type Split } from "../data/labels.js";
import { numbersOf } from "../data/measured.js";
import type { Random } from "../data/random.js";

/**
 * Splits rows into folds that each hold a like share of every class, or of every part of the numbers' range. Rows of one
 * group share a fold. There are fewer than `folds` where there are fewer rows or groups.
 */
export function stratify(target: Encoded, groupOf: Int32Array | null, folds: number, random: Random): Split[] {
  const [{ classOf, counts }, values] = [target, numbersOf(target)];
  const foldOf = values
    ? assignInOrder(values, groupOf ?? range(values.length), folds, random)
    : groupOf === null
      ? assignRows(classOf, counts.length, folds, random)
      : assignGroups(classOf, counts.length, groupOf, folds, random);
  const rows = Array.from(range(classOf.length));
  return rowsByClass(foldOf, folds)
    .map((test, fold) => ({ train: rows.filter((row) => foldOf[row] !== fold), test }))
    .filter(({ test }) => test.length > 0);
}

function assignRows(classOf: Int32Array, classCount: number, folds: number, random: Random): Int32Array {
  const foldOf = new Int32Array(classOf.length);
  let assigned = 0;
  for (const rows of rowsByClass(classOf, classCount)) {
    for (const row of random.shuffle(rows)) foldOf[row] = assigned++ % folds;
  }
  return foldOf;
}

/** The groups are taken in the order of their mean values, a few neighbours at a time, and each goes to another fold. */
function assignInOrder(values: Float64Array, groupOf: Int32Array, folds: number, random: Random): Int32Array {
  const { classOf, counts } = encodeLabels(groupOf);
  const groups = random
    .shuffle(rowsByClass(classOf, counts.length))
    .map((rows) => ({ rows, mean: sum(pickValues(values, rows)) / rows.length }))
    .sort((a, b) => a.mean - b.mean);
  const [foldOf, order] = [new Int32Array(values.length), range(folds)];
  for (const [at, { rows }] of groups.entries()) {
    if (at % folds === 0) random.shuffle(order);
    for (const row of rows) foldOf[row] = order[at % folds];
  }
  return foldOf;
}

/** Largest group first, each to the fold that holds the least of its classes so far, or the smallest among equals. */
function assignGroups(
  classOf: Int32Array,
  classCount: number,
  groupOf: Int32Array,
  folds: number,
  random: Random,
): Int32Array {
  const counts = countClasses(classOf, classCount);
  const groups = rowsByClass(groupOf, groupOf.reduce((most, group) => Math.max(most, group)) + 1);
  const held = Array.from({ length: folds }, () => new Int32Array(classCount));
  const sizes = new Int32Array(folds);
  const foldOf = new Int32Array(classOf.length);
  for (const rows of random.shuffle(groups).sort((a, b) => b.length - a.length)) {
    const crowding = held.map((fold) => sum(rows.map((row) => fold[classOf[row]] / counts[classOf[row]])));
    const [best] = range(folds).sort((a, b) => crowding[a] - crowding[b] || sizes[a] - sizes[b] || a - b);
    for (const row of rows) {
      foldOf[row] = best;
      held[best][classOf[row]]++;
    }
    sizes[best] += rows.length;
  }
  return foldOf;
}
