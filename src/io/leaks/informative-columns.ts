import type { Dense } from "../../data/dense.js";
import { indicesWhere, range } from "../../data/dense.js";
import type { Encoded } from "../../data/labels.js";
import { chanceOfOneClass } from "./likely-groups.js";

/**
 * How a column tells more of the classes than a measurement does: it is the labels under other names, its values repeat
 * within classes as patients' numbers do, it follows the order of the rows, or each class has its own range of it.
 */
export type Tell = "copy" | "groups" | "order" | "ranges";

/** Where more columns than this tell in one way, that is the nature of the data and no slip. */
const MOST_SUSPECTS = 3;
/** A column is named only if chance would give one like it in fewer tables than this. */
const FALSE_ALARMS = 0.001;

/** The columns of X (rows × columns) that tell too much. With `isGrouped`, repeats within classes are expected. */
export function findInformativeColumns(
  X: Dense,
  labels: Encoded,
  isGrouped: boolean,
): { column: number; tell: Tell }[] {
  const classes = labels.classes.length;
  const sameClass = chanceOfOneClass(Array.from(labels.classOf));
  const isRare = (chance: number): boolean => X.columns * chance < FALSE_ALARMS;
  const canSeparate = isRare(chanceOfSeparation(labels.counts));
  const tellOf = (column: number): Tell | undefined => {
    const levels = levelsOf(X, column, labels);
    // Each repeat of a value that keeps to its class is as unlikely as two rows sharing a class.
    const isBound = levels !== undefined && isRare(sameClass ** (X.rows - levels.count - 3 * levels.strays));
    const isExact = levels?.count === classes && levels.strays === 0 && X.rows >= 8 && X.columns < 10;
    if (isExact || (isBound && levels.count <= Math.max(4, classes + 1))) return "copy";
    const marked = classes > 2 ? markedClassSize(X, column, labels) : 0;
    if (marked > 0 && isRare(classes * chanceOfSeparation(Int32Array.of(marked, X.rows - marked)))) return "copy";
    const hasRanges = canSeparate && separates(X, column, labels);
    if (isBound && !isGrouped && (!hasRanges || isStepped(X, column))) return "groups";
    if (X.rows >= 10 && isMonotone(X, column)) return "order";
    return hasRanges ? "ranges" : undefined;
  };
  const found: Record<Tell, number[]> = { copy: [], groups: [], order: [], ranges: [] };
  for (let column = 0; column < X.columns; column++) {
    const tell = tellOf(column);
    if (tell !== undefined) found[tell].push(column);
  }
  return (Object.keys(found) as Tell[]).flatMap((tell) => {
    // The labels may have been spread over one column for each class.
    const most = tell === "copy" ? MOST_SUSPECTS + classes : MOST_SUSPECTS;
    return found[tell].length > most ? [] : found[tell].map((column) => ({ column, tell }));
  });
}

/** Where a column is 1 in just the rows of one class and otherwise 0, the size of that class. Otherwise 0. */
function markedClassSize({ rows, columns, values }: Dense, column: number, { classOf, counts }: Encoded): number {
  let [marked, ones] = [-1, 0];
  for (let row = 0; row < rows; row++) {
    const value = values[row * columns + column];
    if (value === 0) continue;
    if (value !== 1 || (marked >= 0 && classOf[row] !== marked)) return 0;
    [marked, ones] = [classOf[row], ones + 1];
  }
  return ones === counts[marked] ? ones : 0;
}

/** How many values a column has, and how many rows are not of their value's commonest class. Undefined if those are many. */
function levelsOf(
  { rows, columns, values }: Dense,
  column: number,
  { classOf, counts }: Encoded,
): { count: number; strays: number } | undefined {
  const tolerated = Math.min(rows / 30, counts.reduce((least, count) => Math.min(least, count)) / 10);
  const levels = new Map<number, { counts: Map<number, number>; most: number }>();
  let agreeing = 0;
  for (let row = 0; row < rows; row++) {
    const value = values[row * columns + column];
    const level = levels.get(value) ?? { counts: new Map<number, number>(), most: 0 };
    const count = (level.counts.get(classOf[row]) ?? 0) + 1;
    level.counts.set(classOf[row], count);
    if (count > level.most) [level.most, agreeing] = [count, agreeing + 1];
    levels.set(value, level);
    // Measurements give themselves away at once, by fractions that do not repeat.
    const isMeasured = row >= 16 && levels.size > row && !Number.isInteger(value);
    if (row + 1 - agreeing > tolerated || levels.size > rows / 2 || isMeasured) return undefined;
  }
  return { count: levels.size, strays: rows - agreeing };
}

function isMonotone({ columns, values }: Dense, column: number): boolean {
  const direction = values[columns + column] - values[column];
  for (let at = columns + column; at < values.length; at += columns)
    if (!(direction * (values[at] - values[at - columns]) > 0)) return false;
  return true;
}

/** Whether equal values stand together, as in 1, 1, 1, 2, 2, 2. */
function isStepped({ rows, columns, values }: Dense, column: number): boolean {
  let repeats = 0;
  for (let at = columns + column; at < values.length; at += columns) if (values[at] === values[at - columns]) repeats++;
  return repeats >= rows / 2;
}

/** Whether each class has a range of the column to itself. */
function separates({ rows, columns, values }: Dense, column: number, { classOf, classes }: Encoded): boolean {
  const ranges = classes.map(() => ({ least: Infinity, most: -Infinity }));
  for (let row = 0; row < rows; row++) {
    const [value, range] = [values[row * columns + column], ranges[classOf[row]]];
    if (value < range.least) range.least = value;
    if (value > range.most) range.most = value;
    const other = ranges[classOf[Math.max(0, row - 1)]];
    if (other !== range && other.least <= range.most && range.least <= other.most) return false;
  }
  ranges.sort((a, b) => a.least - b.least);
  return ranges.every(({ least, most }, at) => least <= most && (at === 0 || least > ranges[at - 1].most));
}

/** The chance that a column of noise separates the classes: k! n₁! … nₖ! / n!. */
function chanceOfSeparation(counts: Int32Array): number {
  let [logChance, seen] = [0, 0];
  for (const [index, count] of counts.entries()) {
    logChance += Math.log(index + 1);
    for (let own = 1; own <= count; own++) logChance += Math.log(own / ++seen);
  }
  return Math.exp(logChance);
}

/** A column is a regression's target in other units, or its logarithm, where this share of the steps between neighbouring targets go one way… */
const COPIED_ORDER = 0.95;
/** …and there are enough of those steps to rule chance out. */
const LEAST_STEPS = 15;

/** The columns of X (rows × columns) that put the rows in the order of their targets. */
export function findTargetCopies(
  { rows, columns, values }: Dense,
  targets: Float64Array,
): { column: number; tell: Tell }[] {
  const order = range(rows).sort((a, b) => targets[a] - targets[b]);
  const rises = new Int32Array(columns);
  let steps = 0;
  for (let at = 1; at < rows; at++) {
    if (targets[order[at]] === targets[order[at - 1]]) continue;
    steps++;
    for (let j = 0; j < columns; j++)
      rises[j] += Math.sign(values[order[at] * columns + j] - values[order[at - 1] * columns + j]) || 0;
  }
  const found = indicesWhere(columns, (j) => steps >= LEAST_STEPS && Math.abs(rises[j]) >= COPIED_ORDER * steps);
  return found.length > MOST_SUSPECTS ? [] : Array.from(found, (column) => ({ column, tell: "copy" }));
}
