// The rows and folds on which all of AutoClassifier's candidates are judged.

import { evenlySpaced, range } from "../../data/dense.js";
import type { Training } from "../../data/fit.js";
import { countClasses, encodeLabels, pick, rowsByClass } from "../../data/labels.js";
import { Random } from "../../data/random.js";
import { makeFolds } from "../../held-out/folds.js";
import type { ClassRows } from "../../kernels/folds/columns.js";
import type { TrialFold } from "../../kernels/folds/ridge-products.js";

const FOLDS = 5;
const LEAST_ROWS = 2 * FOLDS;
/** A larger table is judged on a sample, since a fold's cost is cubic in its rows. */
export const MOST_ROWS = 500;
const MOST_CLASSES = 125;
/** One dealing of few rows into folds is a noisy judge, so they are dealt again until this many were held out. */
const ENOUGH_ANSWERS = 200;
const MOST_DEALINGS = 3;
/** Past this many rows, a dealing also stops after the fold that gives enough answers. */
const MOST_ROWS_FOR_ALL_FOLDS = 400;

export interface Trial {
  /** The training rows that take part. Everything below counts among these. */
  readonly rows: Int32Array;
  readonly classOf: Int32Array;
  readonly counts: Int32Array;
  readonly folds: readonly TrialFold[];
  /** For each held-out answer, fold after fold: its class, and its group or else its row. */
  readonly truth: Int32Array;
  readonly unitOf: Int32Array;
}

/** Null where there are too few rows or groups for folds. */
export function planTrial(training: Training, seed: number): Trial | null {
  const sampled = sampleClasses(training, new Random(seed, "trial classes"));
  // A class can be held out only if it has another row, in another group, to be learned from.
  const judged = sampled.filter((rows) => new Set(rows.map((row) => training.groupOf?.[row] ?? row)).size > 1);
  const rows = Int32Array.from(judged.flat()).sort();
  if (judged.length < 2 || rows.length < Math.max(LEAST_ROWS, sampled.flat().length / 2)) return null;

  const { classOf, counts } = encodeLabels(pick(training.classOf, rows));
  const groupOf = training.groupOf && pick(training.groupOf, rows);
  const folds: TrialFold[] = [];
  const heldOut: number[] = [];
  for (let dealing = 0; dealing < MOST_DEALINGS && heldOut.length < ENOUGH_ANSWERS; dealing++) {
    for (const fold of makeFolds(classOf, counts.length, groupOf, FOLDS, new Random(seed, "trial folds", dealing))) {
      const train = classByClass(fold.train, classOf, counts.length);
      if (train.counts.includes(0)) continue;
      folds.push({ ...train, test: Int32Array.from(fold.test) });
      heldOut.push(...fold.test);
      if (rows.length > MOST_ROWS_FOR_ALL_FOLDS && heldOut.length >= ENOUGH_ANSWERS) break;
    }
  }
  if (heldOut.length < LEAST_ROWS) return null;
  return {
    rows,
    classOf,
    counts,
    folds,
    truth: pick(classOf, heldOut),
    unitOf: pick(groupOf ?? range(rows.length), heldOut),
  };
}

export function classByClass(rows: ArrayLike<number>, classOf: Int32Array, classCount: number): ClassRows {
  const labels = pick(classOf, rows);
  return { rows: pick(rows, rowsByClass(labels, classCount).flat()), counts: countClasses(labels, classCount) };
}

/** Each class's rows. Of a large table, only some classes, and evenly spaced rows of the larger ones. */
function sampleClasses({ classOf, counts }: Training, random: Random): number[][] {
  const all = rowsByClass(classOf, counts.length);
  if (classOf.length <= MOST_ROWS) return all;
  const classes = random
    .shuffle(all)
    .slice(0, MOST_CLASSES)
    .sort((a, b) => a.length - b.length);
  let room = MOST_ROWS;
  return classes.map((rows, at) => {
    const places = evenlySpaced(rows.length, Math.floor(room / (classes.length - at)));
    room -= places.length;
    return Array.from(places, (place) => rows[place]);
  });
}
