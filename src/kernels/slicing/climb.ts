import { sum } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import type { Arena } from "../arena.js";
import { fittingKernels } from "../fitting.js";

/** A search counts in 2⁻²⁷ bits: 32 states hold at most 5 bits, and four entries must add up within 32 bits. */
export const REDUNDANCY_SCALE = 1 << 27;

/** The number of slices, and each column's slice. No slice is empty. */
export interface Slicing {
  readonly slices: number;
  readonly labels: Uint8Array;
}

export interface ClimbRules {
  /** Keeps only moves whose result dominates, not all that raise the mean φ. */
  readonly pareto: boolean;
  readonly sweeps: number;
}

export interface Climbed {
  readonly labels: Uint8Array;
  /** Each slice's φ, as the search counts it. */
  readonly quality: number[];
  /** The mean φ before the climb. */
  readonly start: number;
}

/** Moves a column if that gains, and says whether it did. Only then does it ask for the address of the column's row. */
export type Move = (column: number, row: () => number) => boolean;

/** The informations that a climb reads. */
export interface InformationRows {
  /** In the search's fixed point, as are the rows. */
  readonly entropy: Float64Array;
  /** In bits. */
  readonly relevance: Float64Array;
  /** Offers every column a move, in order. */
  sweep(move: Move): Steps<void>;
}

/**
 * Sweeps over the columns, moving each to the slice where it gains most, until none moves or the sweeps run out.
 * `table` holds each column's summed information with each slice, [slice][column].
 */
export function* climb(
  arena: Arena,
  rows: InformationRows,
  start: Slicing,
  table: number,
  rules: ClimbRules,
): Steps<Climbed> {
  const { moveColumn, addInformation } = fittingKernels(arena);
  const { entropy } = rows;
  const { slices } = start;
  const size = entropy.length;
  const relevance = rows.relevance.map((bits) => bits * REDUNDANCY_SCALE);
  const labels = start.labels.slice();
  const sums = arena.f64(table, slices * size);
  const first = new Float64Array(3 * slices);
  for (const [j, own] of labels.entries()) {
    first[3 * own]++;
    first[3 * own + 1] += relevance[j];
    first[3 * own + 2] += sums[own * size + j];
  }
  const [labelsAt, totalsAt] = [arena.put(labels), arena.put(first)];
  let moved = true;
  const move: Move = (j, rowOf) => {
    const to = moveColumn(j, relevance[j], entropy[j], labelsAt, size, slices, table, totalsAt, rules.pareto);
    if (to < 0) return false;
    const row = rowOf();
    addInformation(row, size, -1, table + 8 * size * labels[j]);
    addInformation(row, size, 1, table + 8 * size * to);
    labels[j] = to;
    moved = true;
    return true;
  };
  for (let sweep = 0; moved && sweep < rules.sweeps; sweep++) {
    moved = false;
    yield* rows.sweep(move);
    yield;
  }
  return { labels, quality: qualityOf(arena.f64(totalsAt, 3 * slices)), start: sum(qualityOf(first)) / slices };
}

/** Each slice's φ, from its number of columns, summed relevance and summed redundancy. */
function qualityOf(totals: Float64Array): number[] {
  return Array.from({ length: totals.length / 3 }, (_, s) =>
    totals[3 * s + 2] > 0 ? (totals[3 * s] * totals[3 * s + 1]) / totals[3 * s + 2] : 0,
  );
}
