import { evenlySpaced, isList } from "./dense.js";
import { counted, EvofeatError, show } from "./errors.js";
import type { Label, Labels } from "./interfaces.js";

/** Labels as indices into their sorted, distinct values. */
export interface Encoded<L extends Label = Label> {
  readonly classes: readonly L[];
  /** Each row's index into `classes`. */
  readonly classOf: Int32Array;
  /** The rows in each class. */
  readonly counts: Int32Array;
}

/** Past this many different fractions, labels are measurements however often each repeats. */
const MOST_FRACTIONS = 30;
/** Fewer different whole numbers than this may always be classes. */
const LEAST_MEASURED_VALUES = 12;
/** Among measurements, at least this share of the values occur only once. */
const LEAST_SINGLE_SHARE = 0.1;
/** Classes that are numbered in turn use at least this share of the numbers up to the last. */
const LEAST_NUMBERED_SHARE = 0.9;

export function isLabel(value: unknown): value is Label {
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

/** Numbers by value, strings by code unit, false before true. */
export function compareLabels(a: Label, b: Label): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function requireOnePerRow(y: unknown, rows: number | undefined, name: string): asserts y is ArrayLike<unknown> {
  if (!isList(y)) throw invalid(`${name} is ${show(y)}. Pass an array with one value for each row.`);
  if (rows === undefined || y.length === rows) return;
  throw invalid(`${name} has ${counted(y.length, "value")}, but X has ${counted(rows, "row")}. Pass one for each row.`);
}

/** Checks and encodes labels or group ids. `name` is what the caller knows them as. */
export function encodeLabels<L extends Label>(y: Labels<L>, rows?: number, name: string = "y"): Encoded<L> {
  requireOnePerRow(y, rows, name);
  const distinct = new Set<L>();
  for (let row = 0; row < y.length; row++) {
    const label = y[row];
    if (!isLabel(label)) {
      throw invalid(`${name} has ${show(label)} at row ${row}. Use a string, a finite number or a boolean.`);
    }
    if (typeof label !== typeof y[0]) {
      throw invalid(
        `${name} mixes types: row 0 is the ${typeof y[0]} ${show(y[0])}, ` +
          `and row ${row} is the ${typeof label} ${show(label)}. Convert them all to one type.`,
      );
    }
    distinct.add(label);
  }
  const classes = [...distinct].sort(compareLabels);
  const indexOf = new Map(classes.map((label, index) => [label, index]));
  const classOf = Int32Array.from(y, (label) => indexOf.get(label) as number);
  return { classes, classOf, counts: countClasses(classOf, classes.length) };
}

/** Encodes labels that a classifier can learn from. */
export function encodeClasses<L extends Label>(y: Labels<L>, rows: number, leastClasses: 1 | 2 = 2): Encoded<L> {
  const encoded = encodeLabels(y, rows);
  const { classes } = encoded;
  if (classes.length < leastClasses) {
    throw invalid(`y has only one class, ${show(classes[0])}. Learning needs rows from at least two classes.`);
  }
  return encoded;
}

/** Whether the labels are more likely measurements than classes, such as fractions that seldom repeat, or ages. */
export function looksMeasured({ classes, classOf, counts }: Encoded): boolean {
  if (typeof classes[0] !== "number") return false;
  const fractions = classes.filter((label) => !Number.isInteger(label)).length;
  if (fractions > MOST_FRACTIONS || (fractions > 3 && 2 * classes.length > classOf.length)) return true;
  const singles = counts.filter((count) => count === 1).length;
  if (classes.length < LEAST_MEASURED_VALUES || singles < LEAST_SINGLE_SHARE * classes.length) return false;
  // One row of each class may be numbered from anywhere. Otherwise a numbering starts at 0 or 1.
  const first = singles === classes.length ? classes[0] : Math.min(1, classes[0]);
  return classes[0] < 0 || classes.length < LEAST_NUMBERED_SHARE * ((classes.at(-1) as number) - first + 1);
}

export function refuseMeasurements(encoded: Encoded): void {
  if (!looksMeasured(encoded)) return;
  const { classes, classOf } = encoded;
  throw invalid(
    `y has ${classes.length} different numbers in ${classOf.length} rows, from ${classes[0]} to ${classes.at(-1)}, so this looks like regression. ` +
      "To predict a number, use AutoRegressor. If they are the names of classes, pass them as strings.",
  );
}

export function countClasses(classOf: Int32Array, classCount: number): Int32Array {
  const counts = new Int32Array(classCount);
  for (const index of classOf) counts[index]++;
  return counts;
}

/** The rows of each class, in order. */
export function rowsByClass(classOf: Int32Array, classCount: number): number[][] {
  const rows = Array.from({ length: classCount }, (): number[] => []);
  for (let row = 0; row < classOf.length; row++) rows[classOf[row]].push(row);
  return rows;
}

/** The values at the given places. */
export function pick(values: ArrayLike<number>, places: ArrayLike<number>): Int32Array {
  const picked = new Int32Array(places.length);
  for (let at = 0; at < picked.length; at++) picked[at] = values[places[at]];
  return picked;
}

function invalid(message: string): EvofeatError {
  return new EvofeatError("INVALID_LABELS", message);
}

/** All rows, or of a longer table about `most`: an even spread of each class, in proportion, and three at the least. */
export function evenSample(classOf: Int32Array, classCount: number, most: number): Int32Array {
  const sample = rowsByClass(classOf, classCount).flatMap((rows) => {
    const count = Math.max(3, Math.ceil((most * rows.length) / classOf.length));
    return Array.from(evenlySpaced(rows.length, count), (at) => rows[at]);
  });
  return Int32Array.from(sample).sort();
}

/** Some rows of a table, class by class, and how many each class has: at least one. */
export interface ClassRows {
  readonly rows: Int32Array;
  readonly counts: Int32Array;
}

export function classByClass(rows: ArrayLike<number>, classOf: Int32Array, classCount: number): ClassRows {
  const labels = pick(classOf, rows);
  return { rows: pick(rows, rowsByClass(labels, classCount).flat()), counts: countClasses(labels, classCount) };
}

/** Row indices on the two sides of a split. */
export interface Split {
  /** The rows to learn from. */
  readonly train: number[];
  /** The rows to score. */
  readonly test: number[];
}

/** An inner fold: its training rows, among which is every class, and the rows that it holds out. */
export interface Fold extends ClassRows {
  readonly test: Int32Array;
}
