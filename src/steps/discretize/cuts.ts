import type { Dense } from "../../data/dense.js";
import type { Saved } from "../../saved/load.js";

export const MOST_BINS = 32;

/** Cut points: columns × (bins − 1), ascending in each row. */
export function loadCuts(saved: Saved, columns: number): Dense {
  const cuts = saved.dense({ rows: columns });
  const ascends = (cut: number, at: number): boolean => at % cuts.columns === 0 || cut >= cuts.values[at - 1];
  saved.require(cuts.columns < MOST_BINS && cuts.values.every(ascends), `rows of under ${MOST_BINS} ascending cuts`);
  return cuts;
}
