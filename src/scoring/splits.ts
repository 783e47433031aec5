import { counted, EvofeatError, show } from "../data/errors.js";
import type { Labels } from "../data/interfaces.js";
import { type Encoded, encodeLabels, looksMeasured, rowsByClass, type Split } from "../data/labels.js";
import { measuredOf, numbersOf } from "../data/measured.js";
import { anything, checkOptions, integer, seed } from "../data/options.js";
import { DEFAULT_SEED, Random } from "../data/random.js";
import { stratify } from "../held-out/stratify.js";

const DEFAULT_FOLDS = 5;
const MOST_INDICES = 100_000_000;

/** The options of `stratifiedFolds`. */
export interface FoldOptions {
  /** Default 5. */
  folds?: number;
  /** How many times to split the rows, each time differently. Default 1. */
  repeats?: number;
  /** One id a row. Rows that share an id, such as a patient's or a query's, share a fold. */
  groups?: Labels;
  /** Default 0. */
  seed?: number;
}

/** The options of `perClassSplits`. */
export interface PerClassOptions {
  /** The training rows of each class. Its other rows are tested. */
  train: number;
  /** Default 10. */
  repeats?: number;
  /** Default 0. */
  seed?: number;
}

/** Splits for k-fold cross-validation, in which each fold holds a like share of every class, or of every part of a measurement's range. */
export function stratifiedFolds(y: Labels, options?: FoldOptions): Split[] {
  const rules = { folds: integer(2), repeats: integer(1), groups: anything, seed };
  const given = checkOptions("stratifiedFolds", options, rules);
  const encoded = encodeLabels(y);
  return foldsOf(looksMeasured(encoded) ? measuredOf(Float64Array.from(y as Labels<number>)) : encoded, given);
}

/** The same for a checked target. */
export function foldsOf(target: Encoded, given: FoldOptions): Split[] {
  const { folds = DEFAULT_FOLDS, repeats = 1, groups } = given;
  const y = target.classOf;
  const grouping = groups === undefined ? null : encodeLabels(groups, undefined, "groups");
  if (grouping !== null) requireSameLength("groups", grouping.classOf.length, "y", y.length);
  const units = grouping?.classes.length ?? y.length;
  if (folds > units) {
    const unit = grouping === null ? "row" : "group";
    throw new EvofeatError(
      "INVALID_OPTION",
      `The option folds is ${folds}, but the data has ${counted(units, unit)}. Each fold needs a ${unit}: use fewer folds, or more ${unit}s.`,
    );
  }
  requireRoom(folds * repeats, y.length);
  return Array.from({ length: repeats }, (_, repeat) => {
    const random = new Random(given.seed ?? DEFAULT_SEED, "folds", repeat);
    return stratify(target, grouping?.classOf ?? null, folds, random);
  }).flat();
}

/** Random splits that train on a fixed number of rows from each class, as face recognition is measured. */
export function perClassSplits(y: Labels, options: PerClassOptions): Split[] {
  const given = checkOptions("perClassSplits", options, { train: integer(1), repeats: integer(1), seed });
  const { train, repeats = 10 } = given;
  if (train === undefined) {
    throw new EvofeatError("INVALID_OPTION", "perClassSplits needs the option train. Pass the training rows a class.");
  }
  const { classOf, classes, counts } = encodeLabels(y);
  const short = counts.findIndex((count) => count < train);
  if (short >= 0 || train * classes.length === y.length) {
    const found =
      short >= 0 ? `class ${show(classes[short])} has ${counted(counts[short], "row")}` : "that leaves no row to test";
    throw new EvofeatError("INVALID_OPTION", `The option train is ${train}, but ${found}. Use a smaller train.`);
  }
  requireRoom(repeats, y.length);
  const inOrder = (rows: number[]): number[] => rows.sort((a, b) => a - b);
  return Array.from({ length: repeats }, (_, repeat) => {
    const random = new Random(given.seed ?? DEFAULT_SEED, "per-class", repeat);
    const shuffled = rowsByClass(classOf, classes.length).map((rows) => random.shuffle(rows));
    return {
      train: inOrder(shuffled.flatMap((rows) => rows.slice(0, train))),
      test: inOrder(shuffled.flatMap((rows) => rows.slice(train))),
    };
  });
}

export function defaultSplits(labels: Encoded, groupOf: Int32Array | null): Split[] {
  return foldsOf(labels, { folds: defaultFoldCount(labels, groupOf), groups: groupOf ?? undefined });
}

/** Five, or fewer where that is the only way for each fold to hold two classes, or two numbers. */
export function defaultFoldCount(target: Encoded, groupOf: Int32Array | null): number {
  const { classOf, classes } = target;
  if (numbersOf(target))
    return Math.max(2, Math.min(DEFAULT_FOLDS, classOf.length >> 1, new Set(groupOf ?? classOf.keys()).size));
  const [, secondLargest] = rowsByClass(classOf, classes.length)
    .map((rows) => (groupOf === null ? rows.length : new Set(rows.map((row) => groupOf[row])).size))
    .sort((a, b) => b - a);
  return Math.max(2, Math.min(DEFAULT_FOLDS, secondLargest));
}

export function requireSameLength(name: string, length: number, otherName: string, otherLength: number): void {
  if (length === otherLength) return;
  throw new EvofeatError(
    "INVALID_LABELS",
    `${name} has ${counted(length, "row")}, but ${otherName} has ${otherLength}. Pass the same rows in both.`,
  );
}

function requireRoom(splits: number, rows: number): void {
  if (splits * rows <= MOST_INDICES) return;
  throw new EvofeatError(
    "LIMIT_EXCEEDED",
    `${splits} splits of ${rows} rows need more than ${MOST_INDICES} indices. Use fewer folds or repeats.`,
  );
}
