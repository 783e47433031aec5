import { range } from "../core/dense.js";
import type { Training } from "../core/fit.js";
import { DEFAULT_SEED } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import type { Whitenings } from "../discriminant/candidates.js";
import { bestCandidate, chooseDistance, scoreCandidates } from "../discriminant/candidates.js";
import type { Weighted } from "../discriminant/column-weighting.js";
import { weightColumns } from "../discriminant/column-weighting.js";
import type { Embedding } from "../discriminant/embedding.js";
import { embedLinear, requireEmbeddable, sampleRows } from "../discriminant/embedding.js";
import type { Problem } from "../discriminant/features.js";
import { isBiased, refitTemperature } from "../discriminant/refit-temperature.js";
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
  requireEmbeddable(training);
  reportStages(training, 0);
  const weighted = yield* weightColumns(training, plan.weighting);
  reportStages(training, 1);
  const embedding = yield* embedLinear(training, plan.bounded ? weighted.columns : withoutBounds(weighted.columns));
  reportStages(training, 2);
  const scored = yield* scoreCandidates(yield* sampleRows(training, embedding), plan.whitenings, plan.seed);
  const distance = chooseDistance(scored, plan.distances);
  let refittedInverseTemperature = null;
  if (isBiased(weighted, training.view.rows)) {
    const { shrinkage } = bestCandidate(scored, range(scored.rows.length), distance);
    const recipe = { whitening: scored.whiteningName, shrinkage, distance, seed: plan.seed };
    refittedInverseTemperature = yield* refitTemperature(training, weighted.columns, recipe);
  }
  reportStages(training, 3);
  return { weighted, embedding, problem: { ...scored, distance, refittedInverseTemperature } };
}

/** The stages that a baseline needs: centred columns, judged by Euclidean distance. */
export function* runBaselineStages(training: Training, whitenings: Whitenings): Steps<Omit<Staged, "weighted">> {
  requireEmbeddable(training);
  reportStages(training, 0);
  const columns = yield* centreColumns(training.view);
  reportStages(training, 1);
  const embedding = yield* embedLinear(training, columns);
  reportStages(training, 2);
  const scored = yield* scoreCandidates(yield* sampleRows(training, embedding), whitenings, DEFAULT_SEED);
  reportStages(training, 3);
  return { embedding, problem: { ...scored, distance: "euclidean", refittedInverseTemperature: null } };
}
