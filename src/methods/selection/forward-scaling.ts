import { sum } from "../../data/dense.js";
import type { Encoded } from "../../data/labels.js";
import type { Steps } from "../../data/steps.js";
import type { ForwardTable } from "../../kernels/selection/forward-table.js";

/** A column is divided by its deviation plus this share of the mean one, so that a barely measured column counts less… */
const DEVIATION_FLOOR = 0.2;
/** …but by no more than this many times its deviation, for it may only be in smaller units than the others. */
const MOST_MUTING = 3;

/** Pulls in the heavy tails that hide a column's classes, and brings the columns to one scale. */
export function* evenOutColumns(table: ForwardTable, labels: Encoded): Steps<void> {
  // A far tail may be a small class of its own, and then it stays.
  yield* table.winsorize((values) => correlationRatio(values, labels));
  yield* table.standardize((deviations) => {
    const floor = (DEVIATION_FLOOR * sum(deviations)) / deviations.length;
    return deviations.map((own) => (own > 0 ? 1 / Math.min(own + floor, MOST_MUTING * own) : 0));
  });
}

/** η²: the share of a column's variance that lies between the classes. */
function correlationRatio(values: Float64Array, { classOf, counts }: Encoded): number {
  const mean = sum(values) / values.length;
  const sums = new Float64Array(counts.length);
  let total = 0;
  for (let row = 0; row < values.length; row++) {
    const gap = values[row] - mean;
    sums[classOf[row]] += gap;
    total += gap * gap;
  }
  return sum(sums.map((own, c) => (own * own) / counts[c])) / total;
}
