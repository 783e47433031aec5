// Shrinkage LDA is stable, so replicates that differ only in their rows come out nearly the same. Replicates that also
// choose how to weight the columns make different mistakes, which averaging then cancels.

import { readsLabels } from "../../columns/weighting.js";
import { argmax, range } from "../../data/dense.js";
import { calibrateOn } from "../../held-out/out-of-fold.js";
import type { Problem } from "../discriminant/features.js";
import type { Candidate } from "../discriminant/whitenings.js";
import { type Replicate, randomOf } from "./replicate.js";
import { rowsOfRun } from "./search/search.js";
import type { Staged } from "./stages.js";

/**
 * Which of the staged weightings each replicate takes: that with the least Brier score on its own rows. The replicates
 * take turns to choose among the weightings that read labels and among those that do not, since with a free choice
 * most would pick the same one.
 */
export function chooseWeightings(
  staged: readonly Staged[],
  count: number,
  { plan, resampling }: Pick<Replicate, "plan" | "resampling">,
): Int32Array {
  const menus = [true, false]
    .map((reads) => [...staged.keys()].filter((at) => readsLabels(staged[at].weighted.kind) === reads))
    .filter((menu) => menu.length > 0);
  const best = new Map<Problem, Candidate>();
  const errorOf = (problem: Problem, isOwn: (row: number) => boolean): number => {
    const { candidates } = problem;
    const candidate =
      best.get(problem) ?? candidates[argmax(candidates.map((one) => -brierOf(problem, one, () => true)))];
    best.set(problem, candidate);
    return brierOf(problem, candidate, isOwn);
  };
  return range(count).map((index) => {
    const menu = menus[index % menus.length];
    if (menu.length === 1) return menu[0];
    const own = new Set(rowsOfRun(staged[0].problem, { resampling, random: randomOf(plan, index) }));
    return menu[argmax(menu.map((at) => -errorOf(staged[at].problem, (row) => own.has(row))))];
  });
}

/** The candidate's Brier score on some rows of the sample, from refitted folds if it has them. */
function brierOf(problem: Problem, candidate: Candidate, counts: (row: number) => boolean): number {
  const { refitted } = candidate;
  const { classOf } = refitted ?? problem;
  const rows = range(classOf.length).filter((at) => counts(refitted?.rows[at] ?? at));
  if (rows.length === 0) return 0;
  const judging = { classOf, offsetCounts: problem.offsetCounts };
  return calibrateOn((refitted ?? candidate).outOfFold, judging, rows, problem.distance).brier;
}
