// A user may not know to say that the rows are series, and no test of order finds every one: a series can look like noise
// from one column to the next. So where the usual candidates do poorly, the series candidate is tried too.

import { alignedShare } from "../../columns/order.js";
import { sum } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import type { Table } from "../../data/table.js";
import type { TableKind } from "./recipe.js";

/** The candidate costs about a microsecond a cell. Past these it would hold up tables, such as genes, that are seldom series. */
const [LEAST_COLUMNS, MOST_COLUMNS, MOST_CELLS] = [24, 1500, 250_000];

/** The usual candidates do poorly where their best loss is above this share of a constant answer's. It is low, since the best of
 * many candidates on twenty rows of noise can reach 0.4. Curves are likelier series. */
const POOR: Readonly<Partial<Record<TableKind, number>>> = { curves: 0.1, narrow: 0.2, unordered: 0.2 };

/** Where the mean row holds more than this share of the steps between unlike neighbours, each column has a meaning of its own. */
const MOST_ALIGNED = 0.1;

/** The candidate counts only with a loss below this share of a constant answer's. Noise often comes nearer than that. */
const CLEARLY_LEARNED = 0.8;

export interface UntoldSeries {
  /** The series candidate is tried where no other has a loss as low as this… */
  readonly poorLoss: number;
  /** …and is kept where its own is below theirs, and below this. */
  readonly usefulLoss: number;
}

/** Null where the series candidate is never tried. */
export function* untoldSeries({ view, target: { counts } }: Table, kind: TableKind): Steps<UntoldSeries | null> {
  const isSmall =
    view.columns >= LEAST_COLUMNS && view.columns <= MOST_COLUMNS && view.rows * view.columns <= MOST_CELLS;
  const share = POOR[kind];
  if (share === undefined || !isSmall) return null;
  if (kind !== "curves" && (yield* alignedShare(view)) > MOST_ALIGNED) return null;
  // The errors of numbers are in deviations of the targets, so their mean has a loss of 1.
  const ofConstant =
    counts.length === 1 ? 1 : 1 - sum(Array.from(counts, (count) => (count / view.rows) * (count / view.rows)));
  return { poorLoss: share * ofConstant, usefulLoss: CLEARLY_LEARNED * ofConstant };
}
