import type { Training } from "../core/fit.js";
import { DEFAULT_SEED } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import type { Whitenings } from "../discriminant/candidates.js";
import { chooseDistance, scoreCandidates } from "../discriminant/candidates.js";
import type { Weighted } from "../discriminant/column-weighting.js";
import { weightColumns } from "../discriminant/column-weighting.js";
import type { Embedding } from "../discriminant/embedding.js";
import { embed, requireEmbeddable, sampleRows } from "../discriminant/embedding.js";
import type { Problem } from "../discriminant/features.js";
import { refitCandidates } from "../discriminant/refit-candidates.js";
import { dealFolds, isBiased } from "../discriminant/refit-folds.js";
import { withoutBounds } from "../models/column-map.js";
import { centreColumns } from "../preprocess/varying-columns.js";
import type { Plan } from "./plan.js";

/** What the stages before the search leave. */
export interface Staged {
  readonly weighted: Weighted;
  readonly embedding: Embedding;
  readonly problem: Problem;
}

/** Reports how many of the three stages before a search are done: weighting, embedding and scoring. */
function reportStages({ context }: Training, done: number): void {
  context.report({ stage: "whitening", done, total: 3 });
}

/** The stages that DEFE runs before its search, and that BEFE's replicates share. */
export function* runStages(training: Training, plan: Plan): Steps<Staged> {
  requireEmbeddable(training, plan.kernel);
  reportStages(training, 0);
  const weighted = yield* weightColumns(training, plan.weighting);
  reportStages(training, 1);
  const embedding = yield* embed(
    training,
    plan.asPublished ? withoutBounds(weighted.columns) : weighted.columns,
    plan.kernel,
  );
  reportStages(training, 2);
  let scored = yield* scoreCandidates(
    yield* sampleRows(training, embedding),
    plan.whitenings,
    !plan.asPublished,
    plan.seed,
  );
  if (isBiased(weighted, training.view.rows)) {
    scored = yield* refitCandidates(
      scored,
      dealFolds(training, weighted.columns.kept, plan.seed),
      weighted,
      plan.kernel,
    );
  }
  reportStages(training, 3);
  return { weighted, embedding, problem: { ...scored, distance: chooseDistance(scored, plan.distances) } };
}

/** The stages that a baseline needs: centred columns, judged by Euclidean distance. */
export function* runBaselineStages(training: Training, whitenings: Whitenings): Steps<Omit<Staged, "weighted">> {
  requireEmbeddable(training, "linear");
  reportStages(training, 0);
  const columns = yield* centreColumns(training.view);
  reportStages(training, 1);
  const embedding = yield* embed(training, columns, "linear");
  reportStages(training, 2);
  const scored = yield* scoreCandidates(yield* sampleRows(training, embedding), whitenings, true, DEFAULT_SEED);
  reportStages(training, 3);
  return { embedding, problem: { ...scored, distance: "euclidean" } };
}
