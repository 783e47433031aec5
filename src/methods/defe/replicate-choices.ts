// Shrinkage LDA is stable, so replicates that differ only in their rows come out nearly the same. Replicates that also
// choose how to weight the columns make different mistakes, which averaging then cancels.

import { readsLabels } from "../../columns/weighting.js";
import { range } from "../../data/dense.js";
import { judge, leastCostly } from "../../heads/fit-nearest.js";
import type { HeldOut } from "../../held-out/held-out.js";
import type { ClassProducts } from "../../held-out/products.js";
import type { Staged } from "../discriminant/stages.js";
import { type ReplicateJob, randomOf } from "./replicate.js";
import { rowsOfRun } from "./search/search.js";

/**
 * Which of the staged weightings each replicate takes: that of least cost on its own rows. The replicates
 * take turns to choose among the weightings that read labels and among those that do not, since with a free choice
 * most would pick the same one.
 */
export function chooseWeightings(
  staged: readonly Staged[],
  count: number,
  { plan, resampling }: Pick<ReplicateJob, "plan" | "resampling">,
): Int32Array {
  const menus = [true, false]
    .map((reads) => [...staged.keys()].filter((at) => readsLabels(staged[at].weighted.kind) === reads))
    .filter((menu) => menu.length > 0);
  // Refitted folds judge a weighting, where it has them.
  const bestHeldOut = ({ problem }: Staged): HeldOut<ClassProducts> =>
    leastCostly(
      problem.tried.map(({ refitted, heldOut }) => refitted ?? heldOut),
      (held) => judge(held, problem).calibration,
    );
  const best: HeldOut<ClassProducts>[] = [];
  return range(count).map((index) => {
    const own = new Set(rowsOfRun(staged[0].problem, { resampling, random: randomOf(plan, index) }));
    return leastCostly(menus[index % menus.length], (at) => {
      best[at] ??= bestHeldOut(staged[at]);
      const { rows } = best[at];
      return judge(
        best[at],
        staged[at].problem,
        range(rows.length).filter((answer) => own.has(rows[answer])),
      ).calibration;
    });
  });
}
