import type { FitContext, Task } from "../core/context.js";
import { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import { paperSearch } from "./paper-search.js";
import type { Resampling } from "./partition.js";
import type { Problem } from "./problem.js";
import type { Subspace } from "./subspace.js";
import { tunedSearch } from "./tuned-search.js";

/** One search: DEFE's own, on all rows, or one of BEFE's. */
export interface Replicate {
  readonly problem: Problem;
  readonly resampling: Resampling | null;
  readonly index: number;
}

export function findSubspace({ problem, resampling, index }: Replicate, context: FitContext): Steps<Subspace> {
  const search = problem.settings.validationRows === "leave-one-out" ? tunedSearch : paperSearch;
  return search(problem, resampling, new Random(problem.settings.seed, "search", index), context);
}

export const replicateTask: Task<Replicate, Subspace> = {
  name: "replicate",
  run: (replicate, context) => context.run(findSubspace(replicate, context)),
};
