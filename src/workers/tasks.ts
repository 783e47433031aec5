import type { Task } from "../core/context.js";
import { recipeTask } from "../ensemble/candidates.js";
import { membersTask } from "../ensemble/fit-member.js";
import { foldTask } from "../evaluation/fold.js";
import { replicateTask } from "../extraction/replicate.js";
import { informationTask, sliceTableTask, sliceTask, totalsTask } from "../slicing/tasks.js";

const portable: readonly Task<never, unknown>[] = [
  foldTask,
  recipeTask,
  membersTask,
  replicateTask,
  informationTask,
  sliceTableTask,
  totalsTask,
  sliceTask,
];

/** The tasks that a worker can run, by name. Any other runs in place. */
export const tasks: ReadonlyMap<string, Task<never, unknown>> = new Map(portable.map((task) => [task.name, task]));
