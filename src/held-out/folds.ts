// The one policy for the folds inside a fit. A method says only how much work it can afford.

import { evenlySpaced, range, sum } from "../data/dense.js";
import type { FitInput } from "../data/fit.js";
import {
  classByClass,
  countClasses,
  type Encoded,
  encodeLabels,
  type Fold,
  pick,
  rowsByClass,
  type Split,
} from "../data/labels.js";
import type { Measured } from "../data/measured.js";
import { numbersOf } from "../data/measured.js";
import { Random } from "../data/random.js";
import { labelsOf, selectRows, type Table } from "../data/table.js";
import { stratify } from "./stratify.js";

const FOLDS = 5;
const MOST_REPEATS = 3;
/** A sample keeps this many rows of each class, so that one can be held out and the rest still have a spread. */
const LEAST_CLASS_ROWS = 3;

/**
 * Where rows are both trained on and tested, each row's error depends on the others, which a bootstrap of fixed answers
 * cannot see. That multiplies the variance by up to 2, at chance. This factor was set by simulation.
 */
export const CROSS_VALIDATED_VARIANCE = 1.5;

export interface FoldBudget {
  readonly seed: number;
  /** Default 5. */
  readonly count?: number;
  /** A longer table is sampled, with its small classes kept whole. */
  readonly mostRows?: number;
  /** Such a sample has only this many of the classes. */
  readonly mostClasses?: number;
  /** One split of few rows is a noisy judge, so it is repeated until this many answers were held out. */
  readonly leastAnswers?: number;
  /** Folds stop once they have this many answers, and each class has given its part of them or all its rows. */
  readonly enoughAnswers?: number;
}

export interface Folds<Target = Encoded> {
  /** The table's rows that take part, ascending. */
  readonly rows: Int32Array;
  /** Those rows, with only the classes that they have. The folds' indices count among them. */
  readonly sample: Table<Target>;
  readonly folds: readonly Fold[];
}

/**
 * Stratified folds that keep groups whole, and that all train on every class. So a class of one row, or one group, is
 * never held out, but is a wrong answer for every row that is. Null where no row can be held out.
 */
export function innerFolds<Target extends Encoded>(table: Table<Target>, budget: FoldBudget): Folds<Target> | null {
  const { seed, count = FOLDS, leastAnswers = 1, enoughAnswers = Number.POSITIVE_INFINITY } = budget;
  const rows = sampleLongTable(table.target, budget);
  const some = selectRows(table, rows);
  const sample = numbersOf(some.target) ? some : { ...some, target: encodeLabels(labelsOf(some)) as Target };
  const { classOf, counts } = sample.target;
  const folds: Fold[] = [];
  const held = new Int32Array(counts.length);
  const hasGivenPart = (rows: number, own: number): boolean =>
    held[own] >= Math.min(rows > 1 ? rows : 0, Math.floor(enoughAnswers / counts.length));
  for (let repeat = 0; repeat < MOST_REPEATS && sum(held) < leastAnswers; repeat++) {
    for (const split of stratify(sample.target, sample.groupOf, count, new Random(seed, "trial folds", repeat))) {
      const fold = trainingOnEveryClass(split, sample);
      if (fold.test.length > 0) folds.push(fold);
      for (const row of fold.test) held[classOf[row]]++;
      if (sum(held) >= enoughAnswers && counts.every(hasGivenPart)) break;
    }
  }
  return folds.length > 0 ? { rows, sample, folds } : null;
}

/** The folds of a regressor, which cannot do without. Where all rows are of one group, that group is split. */
export function regressionFolds(training: FitInput<Measured>, budget: FoldBudget): Folds<Measured> {
  const folds = innerFolds(training, budget);
  if (folds !== null) return folds;
  training.warnings.push("All rows are of one group, so the intervals hold only for more rows of that group.");
  return innerFolds({ ...training, groupOf: null }, budget) as Folds<Measured>;
}

/** Gives back to training the rows, with their groups, of each class that the split would leave without any. */
function trainingOnEveryClass({ train, test }: Split, { target: { classOf, counts }, groupOf }: Table): Fold {
  const trained = countClasses(pick(classOf, train), counts.length);
  const unitOf = (row: number): number => groupOf?.[row] ?? row;
  const needed = new Set(test.filter((row) => trained[classOf[row]] === 0).map(unitOf));
  return {
    ...classByClass([...train, ...test.filter((row) => needed.has(unitOf(row)))], classOf, counts.length),
    test: Int32Array.from(test.filter((row) => !needed.has(unitOf(row)))),
  };
}

/** All rows or, of a long table, some classes, and evenly spaced rows of the larger ones. */
function sampleLongTable(
  { classOf, counts }: Encoded,
  { seed, mostRows = classOf.length, mostClasses }: FoldBudget,
): Int32Array {
  if (classOf.length <= mostRows) return range(classOf.length);
  const classes = new Random(seed, "trial classes")
    .shuffle(rowsByClass(classOf, counts.length))
    .sort((a, b) => Number(b.length > 1) - Number(a.length > 1))
    .slice(0, mostClasses)
    .sort((a, b) => a.length - b.length);
  let room = mostRows;
  const sampled = classes.flatMap((rows, at) => {
    const places = evenlySpaced(rows.length, Math.max(LEAST_CLASS_ROWS, Math.floor(room / (classes.length - at))));
    room -= places.length;
    return Array.from(places, (place) => rows[place]);
  });
  return Int32Array.from(sampled).sort();
}
