import type { FitContext, Task } from "../core/context.js";
import { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import type { Features, Problem } from "../discriminant/features.js";
import { featuresAlong } from "../discriminant/features.js";
import type { Provenance, Space } from "../models/provenance.js";
import { firstAxes } from "../search/first-axes.js";
import { overlapSearch } from "../search/overlap.js";
import { paperSearch } from "../search/paper.js";
import type { Resampling } from "../search/partition.js";
import { pruneSearch } from "../search/prune.js";
import type { Found, SearchRun } from "../search/search.js";
import { rowsOfRun } from "../search/search.js";
import type { Plan, SearchPlan } from "./plan.js";

/** One search: DEFE's own, on all rows, or one of BEFE's. */
export interface Replicate {
  readonly problem: Problem;
  readonly plan: Plan;
  readonly resampling: Resampling | null;
  readonly index: number;
}

/** What one search and the shared ending give. */
export interface Subspace extends Features {
  readonly space: Space;
  readonly shrinkage: number;
  readonly provenance: Provenance;
}

export function* findSubspace({ problem, plan, resampling, index }: Replicate, context: FitContext): Steps<Subspace> {
  const found = yield* runSearch(problem, plan.search, {
    resampling,
    random: new Random(plan.seed, "search", index),
    context,
  });
  const { space, candidate, provenance } = found;
  return { ...(yield* featuresAlong(problem, found)), space, shrinkage: candidate.shrinkage, provenance };
}

function runSearch(problem: Problem, search: SearchPlan, run: SearchRun): Steps<Found> {
  switch (search.kind) {
    case "paper":
      return paperSearch(problem, search, run);
    case "prune":
      return pruneSearch(problem, search, run);
    case "overlap":
      return overlapSearch(problem, search, run);
    case "first-axes":
      return firstAxes(problem, search.components, rowsOfRun(problem, run));
  }
}

export const replicateTask: Task<Replicate, Subspace> = {
  name: "replicate",
  run: (replicate, context) => context.run(findSubspace(replicate, context)),
};
