// A member is a recipe's steps, a projection and a head.

import type { FitContext, Task } from "../../../data/context.js";
import { EvofeatError } from "../../../data/errors.js";
import type { Encoded } from "../../../data/labels.js";
import type { Steps } from "../../../data/steps.js";
import type { Table } from "../../../data/table.js";
import { MOST_SIDE } from "../../../linalg/principal-axes.js";
import {
  learnShrinkageLDA,
  ShrinkageLDA,
  type ShrinkageLDAOptions,
  type ShrinkageParts,
} from "../../baselines/shrinkage-lda.js";
import type { MembersJob } from "../ensemble.js";
import type { ClassCandidate } from "./candidates.js";
import { fitByGram, gramOfWeighted, type WeightedGram } from "./gram-member.js";
import { RECIPES } from "./recipes.js";
import { fitByIteration, isSolvedByIteration } from "./sparse-member.js";

/** With more rows than this for each column, a linear member is quicker to fit in its principal axes. */
const MOST_ROWS_PER_COLUMN = 2.5;

/** In a wide table, where choosing again is costly, what a sample of this share of the rows chose stands for them all. */
const LIKE_SHARE = 0.4;

/** A result for each candidate: null where every class has the same mean under it. */
export const membersTask: Task<MembersJob<ClassCandidate, Encoded>, (ShrinkageParts | null)[]> = {
  name: "members",
  run: (job, context) => context.run(fitEach(job, context)),
};

function* fitEach(job: MembersJob<ClassCandidate, Encoded>, context: FitContext): Steps<(ShrinkageParts | null)[]> {
  const { table, candidates, folds, seed } = job;

  const { scaling } = RECIPES[candidates[0].recipe];
  const { rows, columns } = table.view;
  const isWide = rows <= Math.min(MOST_ROWS_PER_COLUMN * columns, MOST_SIDE);
  const isSampled = folds.rows.length < (isWide ? LIKE_SHARE : 1) * rows;
  let weighted: WeightedGram | undefined;
  const members = [];
  for (const candidate of candidates) {
    if (isSolvedByIteration(table.view)) members.push(yield* fitByIteration(table, scaling, candidate));
    else if (!isSampled || (isWide && candidate.kernel === "linear" && table.groupOf === null)) {
      weighted ??= yield* gramOfWeighted(table, scaling);
      members.push(yield* fitByGram(table, weighted, candidate, isSampled));
    } else
      members.push(
        yield* fitInPrincipalAxes(table, { scaling, kernel: candidate.kernel, distance: "auto" }, seed, context),
      );
  }
  return members;
}

/** For a long table that is tall, in groups, or under the RBF kernel. Null where every class has the same mean. */
function* fitInPrincipalAxes(
  table: Table,
  options: ShrinkageLDAOptions,
  seed: number,
  context: FitContext,
): Steps<ShrinkageParts | null> {
  const training = {
    ...table,
    context,
    featureNames: null,
    metadata: null,
    warnings: [],
    nested: true,
    labelsOnly: false,
  };
  try {
    return yield* learnShrinkageLDA(training, new ShrinkageLDA(options).options, seed);
  } catch (error) {
    if (error instanceof EvofeatError && error.code === "INVALID_DATA") return null;
    throw error;
  }
}
