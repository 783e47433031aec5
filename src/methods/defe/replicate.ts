import type { FitContext, Task } from "../../data/context.js";
import { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { type Features, featuresAlong, type Problem } from "../discriminant/features.js";
import type { Plan, SearchPlan } from "./plan.js";
import { firstAxes } from "./search/first-axes.js";
import { overlapSearch } from "./search/overlap.js";
import { paperSearch } from "./search/paper.js";
import type { Resampling } from "./search/partition.js";
import { pruneSearch } from "./search/prune.js";
import { type Found, rowsOfRun, type SearchRun } from "./search/search.js";

/** One search: DEFE's own, on all rows, or one of BEFE's. */
export interface ReplicateJob {
  readonly problem: Problem;
  readonly plan: Plan;
  readonly resampling: Resampling | null;
  readonly index: number;
}

/** What one search and the shared ending give. */
export interface Subspace extends Features, Pick<Found, "space" | "provenance" | "validationPerClass"> {
  readonly shrinkage: number;
}

/** The random stream of one search. Its first use is to draw the replicate's rows. */
export function randomOf({ seed }: Plan, index: number): Random {
  return new Random(seed, "search", index);
}

export function* findSubspace(
  { problem, plan, resampling, index }: ReplicateJob,
  context: FitContext,
): Steps<Subspace> {
  const found = yield* runSearch(problem, plan.search, {
    resampling,
    random: randomOf(plan, index),
    context,
  });
  const { space, chosen, validationPerClass } = found;
  const { calibratedOn, ...features } = yield* featuresAlong(problem, found);
  const provenance = { ...found.provenance, calibratedOn };
  return { ...features, space, shrinkage: chosen.shrinkage, provenance, validationPerClass };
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

export const replicateTask: Task<ReplicateJob, Subspace> = {
  name: "replicate",
  run: (replicate, context) => context.run(findSubspace(replicate, context)),
};
