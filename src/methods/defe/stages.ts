import { type ColumnMap, withoutBounds } from "../../columns/column-map.js";
import { warnOfMixedUnits } from "../../columns/mixed-units.js";
import type { Weighted } from "../../columns/weighting.js";
import { distinctWeightings, rescaleEachWay, weightColumns, weightEachWay } from "../../columns/weighting.js";
import { range } from "../../data/dense.js";
import type { Training } from "../../data/fit.js";
import { DEFAULT_SEED } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { thin } from "../../heads/calibrate.js";
import { dealFolds, isBiased } from "../../held-out/refit-folds.js";
import type { Scaling } from "../../kernels/panel.js";
import type { Embedding } from "../../ridge/embedding.js";
import { embed, requireEmbeddable, sampleRows } from "../../ridge/embedding.js";
import { warnOfSmallClass } from "../class-weight.js";
import type { Problem } from "../discriminant/features.js";
import { refitCandidates } from "../discriminant/refit-candidates.js";
import type { Scored, Whitenings } from "../discriminant/whitenings.js";
import { chooseDistance, scoreCandidates } from "../discriminant/whitenings.js";
import type { Plan } from "./plan.js";

/** What the stages before the search leave, for one weighting of the columns. */
export interface Staged {
  readonly weighted: Weighted;
  readonly embedding: Embedding;
  readonly problem: Problem;
}

/** Reports how many of the three stages before a search are done: weighting, embedding and scoring. */
function reportStages({ context }: Training, done: number): void {
  context.report({ stage: "whitening", done, total: 3 });
}

/**
 * The stages that DEFE runs before its search, and that BEFE's replicates share: once for the plan's weighting, and
 * then for each of its rivals. All of them use the distance that suits the first.
 */
export function* runStages(training: Training, plan: Plan): Steps<Staged[]> {
  const { weighting, rivals, kernel, asPublished } = plan;
  requireEmbeddable(training, kernel);
  reportStages(training, 0);
  const weighteds =
    rivals.length === 0
      ? [yield* weightColumns(training, weighting)]
      : distinctWeightings(yield* weightEachWay(training, [weighting.kind, ...rivals], weighting.roots));
  if (weighting.kind === "none") {
    yield* warnOfMixedUnits(training, weighteds[0].columns, kernel === "linear" && plan.whitenings.name !== "none");
  }
  if (asPublished) warnOfSmallClass("the paper preset", training);
  reportStages(training, 1);
  const embeddings: Embedding[] = [];
  for (const { columns } of weighteds) {
    embeddings.push(yield* embed(training, asPublished ? withoutBounds(columns) : columns, kernel));
  }
  reportStages(training, 2);
  const leftOut = [];
  for (const embedding of embeddings) {
    leftOut.push(
      yield* scoreCandidates(yield* sampleRows(training, embedding), plan.whitenings, !asPublished, plan.seed),
    );
  }
  const scored = yield* refitWhereBiased(training, weighteds, leftOut, plan);
  reportStages(training, 3);
  const distance = chooseDistance(scored[0], plan.distances);
  const rejectionRows = scored[0].candidates[0].refitted?.rows ?? someRows(scored[0]);
  return scored.map((one, at) => ({
    weighted: weighteds[at],
    embedding: embeddings[at],
    problem: { ...one, distance, rejectionRows },
  }));
}

/** Adds refitted folds, the same ones for all, to each of `scored` whose weights bias its leave-one-out scores. */
function* refitWhereBiased(training: Training, weighteds: Weighted[], scored: Scored[], plan: Plan): Steps<Scored[]> {
  const biased = [...weighteds.keys()].filter((at) => isBiased(weighteds[at], training.view.rows));
  if (biased.length === 0) return scored;
  const { kept, scaling } = weighteds[0].columns;
  const folds = dealFolds(training, scored[0].rows, kept, plan.seed);
  const kinds = biased.map((at) => weighteds[at].kind);
  const byFold: Scaling[][] = [];
  for (const { train } of folds) byFold.push(yield* rescaleEachWay(train.view, train, scaling.rootFrom, kinds));
  const result = [...scored];
  for (const [place, at] of biased.entries()) {
    const scalings = byFold.map((ofFold) => ofFold[place]);
    result[at] = yield* refitCandidates(scored[at], folds, scalings, plan.kernel);
  }
  return result;
}

function someRows({ classOf, scatter }: Scored): Int32Array {
  return thin(range(classOf.length), scatter.counts.length);
}

/** The stages that a baseline needs: the columns that `mapColumns` gives, judged by Euclidean distance. */
export function* runBaselineStages(
  training: Training,
  mapColumns: Steps<ColumnMap>,
  whitenings: Whitenings,
): Steps<Omit<Staged, "weighted">> {
  requireEmbeddable(training, "linear");
  reportStages(training, 0);
  const columns = yield* mapColumns;
  reportStages(training, 1);
  const embedding = yield* embed(training, columns, "linear");
  reportStages(training, 2);
  const scored = yield* scoreCandidates(yield* sampleRows(training, embedding), whitenings, true, DEFAULT_SEED);
  reportStages(training, 3);
  return { embedding, problem: { ...scored, distance: "euclidean", rejectionRows: someRows(scored) } };
}
