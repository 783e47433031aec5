import { type Dense, evenlySpaced, indicesWhere, joinIndices, pickRows, range, zeros } from "../data/dense.js";
import { pick } from "../data/labels.js";
import type { Folds } from "./folds.js";

/** More scores than this would not move a head's two numbers. */
const MOST_SCORES = 100_000;

/** Answers for rows, each from a model that had not seen the row. */
export interface HeldOut<Answers> {
  /** The row that each answer is for. One may come several times. */
  readonly rows: Int32Array;
  /** That row's class. */
  readonly truth: Int32Array;
  /** Answers × classes: the rows of each class that the answer's model trained on. */
  readonly counts: Dense;
  readonly answers: Answers;
}

/** The folds' held-out rows, fold after fold, with their answers in that order. */
export function heldOutOf<Answers>({ rows, sample, folds }: Folds, answers: Answers): HeldOut<Answers> {
  const tested = joinIndices(folds.map(({ test }) => test));
  const counts = zeros(tested.length, folds[0].counts.length);
  let answer = 0;
  for (const fold of folds) for (const _ of fold.test) counts.values.set(fold.counts, answer++ * counts.columns);
  return { rows: pick(rows, tested), truth: pick(sample.target.classOf, tested), counts, answers };
}

/**
 * Of some answers, by default all, those that can judge a head: their model knew their class. Of very many, an evenly
 * spaced few.
 */
export function answersToJudge(
  { truth, counts }: HeldOut<unknown>,
  among: Int32Array = range(truth.length),
): Int32Array {
  const known = indicesWhere(among.length, (at) => counts.values[among[at] * counts.columns + truth[among[at]]] > 0);
  return pick(among, pick(known, evenlySpaced(known.length, Math.ceil(MOST_SCORES / counts.columns))));
}

/** Those answers alone, with `answers` in the place of their own. */
export function someAnswers<Answers>(held: HeldOut<unknown>, places: Int32Array, answers: Answers): HeldOut<Answers> {
  if (places.length === held.truth.length) return { ...held, answers };
  return {
    rows: pick(held.rows, places),
    truth: pick(held.truth, places),
    counts: pickRows(held.counts, places),
    answers,
  };
}
