import type { Task } from "../data/context.js";
import { recipeTask } from "../methods/auto/classifier/candidates.js";
import { membersTask } from "../methods/auto/classifier/members.js";
import { regressionRecipeTask } from "../methods/auto/regressor/candidates.js";
import { regressionMembersTask } from "../methods/auto/regressor/members.js";
import { replicateTask } from "../methods/defe/replicate.js";
import { informationTask, sliceTableTask, sliceTask, totalsTask } from "../methods/slicing/tasks.js";
import { foldTask } from "../scoring/score-split.js";

const portable: readonly Task<never, unknown>[] = [
  foldTask,
  recipeTask,
  membersTask,
  regressionRecipeTask,
  regressionMembersTask,
  replicateTask,
  informationTask,
  sliceTableTask,
  totalsTask,
  sliceTask,
];

/** The tasks that a worker can run, by name. Any other runs in place. */
export const tasks: ReadonlyMap<string, Task<never, unknown>> = new Map(portable.map((task) => [task.name, task]));
