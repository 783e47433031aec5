// A member is a recipe's steps, a projection and a head.

import { PipelineModel } from "../../compose/pipeline/model.js";
import type { FitContext, Task } from "../../data/context.js";
import { EvofeatError } from "../../data/errors.js";
import type { Steps } from "../../data/steps.js";
import type { Table } from "../../data/table.js";
import { MOST_SIDE } from "../../linalg/principal-axes.js";
import type { BaseModel } from "../../models/base-model.js";
import {
  learnShrinkageLDA,
  ShrinkageLDA,
  type ShrinkageLDAOptions,
  type ShrinkageParts,
} from "../baselines/shrinkage-lda.js";
import { DiscriminantModel } from "../discriminant/model.js";
import type { Candidate } from "./candidates.js";
import { fitByGram, gramOfWeighted, type WeightedGram } from "./gram-member.js";
import type { MemberModel } from "./model.js";
import { RECIPES } from "./recipes.js";
import type { Represented } from "./represent.js";

/** With more rows than this for each column, a linear member is quicker to fit in its principal axes. */
const MOST_ROWS_PER_COLUMN = 2.5;

/** The fit of one recipe's members, on all training rows after its steps. */
export interface MembersJob {
  readonly table: Table;
  readonly candidates: readonly Candidate[];
  /** Whether the folds saw only a sample of the rows. */
  readonly isSampled: boolean;
  readonly seed: number;
}

/** A result for each candidate: null where every class has the same mean under it. */
export const membersTask: Task<MembersJob, (ShrinkageParts | null)[]> = {
  name: "members",
  run: (job, context) => context.run(fitEach(job, context)),
};

function* fitEach(job: MembersJob, context: FitContext): Steps<(ShrinkageParts | null)[]> {
  const { table, candidates, isSampled, seed } = job;
  const { scaling } = RECIPES[candidates[0].recipe];
  const { rows, columns } = table.view;
  let weighted: WeightedGram | undefined;
  const members = [];
  for (const candidate of candidates) {
    const isWide = rows <= Math.min(MOST_ROWS_PER_COLUMN * columns, MOST_SIDE);
    if (!isSampled || (isWide && candidate.kernel === "linear" && table.groupOf === null)) {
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

/** The model that takes the caller's rows: the projection and head alone, or a pipeline that ends in them. */
export function memberModel(
  { estimators, models, view }: Represented,
  { options, parts }: ShrinkageParts,
): MemberModel {
  const facts = { featureNames: null, metadata: null, warnings: [] };
  const last = new DiscriminantModel("shrinkage-lda", { ...facts, options, featureCount: view.columns }, parts);
  if (models.length === 0) return last;
  const steps = [...estimators, new ShrinkageLDA(options)];
  const pipeline = new PipelineModel(
    { ...facts, options: { steps }, featureCount: models[0].featureCount },
    { steps: [...models, last], deviations: models.map(() => null) },
  );
  return pipeline as BaseModel as MemberModel;
}
