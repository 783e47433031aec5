// Asks a model, of any kind, how its answer changes when a part of a row is replaced.
import type { Dense } from "../data/dense.js";
import { dot, range, rowOf, stack, sum, zeros } from "../data/dense.js";
import { pick } from "../data/labels.js";
import { View } from "../data/view.js";
import { runsOf } from "../ridge/run-weights.js";
import type { Explainable } from "./answers.js";
import { answersOf, overallEffect } from "./answers.js";

/** The rows that are asked about, and what stands in for a part of one. */
export interface Probe {
  readonly model: Explainable;
  readonly rows: Dense;
  readonly contrasts: Dense;
  /** The mean of the training rows. */
  readonly centre: Float64Array;
}

/** Changes a copy of a row, in place. */
export type Replacement = (row: Float64Array) => void;

const CELLS_PER_BATCH = 1 << 21;
/** Columns are replaced in as many copies of the rows as make this many cells… */
const MOST_CELLS = 1 << 24;
/** …and at least this many copies of each. */
const LEAST_COPIES = 32;

/** Replacements × rows: how much of each row's contrast is lost under each. */
export function lossesUnder({ model, rows, contrasts }: Probe, replacements: readonly Replacement[]): Dense {
  const losses = zeros(replacements.length, rows.rows);
  const contrastOf = (answers: Dense, at: number): number => dot(rowOf(answers, at), rowOf(contrasts, at % rows.rows));
  const before = answersOf(model, View.of(rows));
  const size = Math.ceil(CELLS_PER_BATCH / rows.values.length);
  for (let first = 0; first < replacements.length; first += size) {
    const some = replacements.slice(first, first + size);
    const copies = stack(some.map(() => rows));
    for (let at = 0; at < copies.rows; at++) some[Math.floor(at / rows.rows)](rowOf(copies, at));
    const after = answersOf(model, View.of(copies));
    for (let at = 0; at < copies.rows; at++)
      losses.values[first * rows.rows + at] = contrastOf(before, at % rows.rows) - contrastOf(after, at);
  }
  return losses;
}

/** One row's own loss, or the size of several rows'. `moves` says how far above its stand-in each row's part was. */
export function effectOf({ contrasts }: Probe, losses: Float64Array, moves: Float64Array): number {
  return losses.length === 1
    ? losses[0]
    : overallEffect(dot(losses, losses) / losses.length, dot(losses, moves), contrasts.columns);
}

function groupEffects(probe: Probe, groups: readonly Int32Array[]): number[] {
  const { rows, centre } = probe;
  const losses = lossesUnder(
    probe,
    groups.map((group) => (row) => {
      for (const column of group) row[column] = centre[column];
    }),
  );
  return groups.map(([column], at) =>
    effectOf(
      probe,
      rowOf(losses, at),
      new Float64Array(rows.rows).map((_, row) => rowOf(rows, row)[column] - centre[column]),
    ),
  );
}

/**
 * Each column's effect, by replacing it with its mean. Where that would cost too much, only the likeliest are tried one by one:
 * those of the largest `estimates`, or else of the groups that count most. The others keep what is known of them.
 */
export function columnReplacements(probe: Probe, required: Int32Array, estimates?: Float64Array): Float64Array {
  const { rows, centre } = probe;
  const everyRow = range(rows.rows);
  const moved = required.filter((column) =>
    everyRow.some((row) => rows.values[row * rows.columns + column] !== centre[column]),
  );
  const most = Math.max(LEAST_COPIES, Math.floor(MOST_CELLS / rows.values.length / (estimates ? 8 : 2)));
  const effects = estimates?.slice() ?? new Float64Array(rows.columns);
  if (estimates === undefined && moved.length > most) {
    const groups = runsOf(moved.length, most).map((places) => pick(moved, places));
    for (const [at, effect] of groupEffects(probe, groups).entries())
      for (const column of groups[at]) effects[column] = Math.abs(effect) / groups[at].length;
  }
  const tried = Array.from(moved)
    .sort((a, b) => Math.abs(effects[b]) - Math.abs(effects[a]))
    .slice(0, most);
  const found = groupEffects(
    probe,
    tried.map((column) => Int32Array.of(column)),
  );
  if (estimates) {
    // Estimates are right only up to a factor, which the columns that were tried show.
    const factor = sum(found.map(Math.abs)) / sum(tried.map((column) => Math.abs(estimates[column]))) || 0;
    for (let column = 0; column < effects.length; column++) effects[column] *= factor;
  }
  for (const [at, column] of tried.entries()) effects[column] = found[at];
  return effects;
}
