import { keptColumns, withoutBounds } from "../../columns/column-map.js";
import { someColumnVaries } from "../../columns/varying-columns.js";
import type { Weighted } from "../../columns/weighting.js";
import type { FitContext } from "../../data/context.js";
import { indicesWhere, rowOf } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { selectRows, type Table, withColumns } from "../../data/table.js";
import { judge, leastCostly } from "../../heads/fit-nearest.js";
import { foldGrams } from "../../held-out/fold-grams.js";
import { answersToJudge } from "../../held-out/held-out.js";
import { calibrationFolds, isBiased, refitFolds } from "../../held-out/refit.js";
import type { Distance } from "../../kernels/prototypes/distances.js";
import { type Embedding, embed, type KernelName, requireEmbeddable, sampleRows } from "../../ridge/embedding.js";
import { landmarkRows } from "../../ridge/radial-axes.js";
import type { Problem } from "./features.js";
import { chooseDistance, type Scored, scoreWhitenings, type WhiteningGrid } from "./whitenings.js";

/** Fewer left-out rows than this are a worse judge than folds. */
const LEAST_JUDGES = 100;

/** How the stages before a search are to be run. Where a list is given, held-out rows choose from it. */
export interface Staging {
  readonly kernel: KernelName;
  /** The paper's model has no bounds on the values of new rows, no offsets for small classes, and equal priors. */
  readonly asPublished: boolean;
  readonly grid: WhiteningGrid;
  readonly distances: readonly Distance[];
  readonly seed: number;
}

/** What the stages leave, for one weighting of the columns. */
export interface Staged {
  readonly weighted: Weighted;
  readonly embedding: Embedding;
  readonly problem: Problem;
}

/**
 * Weights the columns in one way or several, embeds the rows, and holds them out under each whitening. All the
 * weightings use the distance that suits the first. `context` is told as each of those three stages ends.
 */
export function* runStages(
  table: Table,
  weigh: Steps<Weighted[]>,
  staging: Staging,
  context: FitContext,
): Steps<Staged[]> {
  const { kernel, asPublished, grid, seed } = staging;
  const report = (done: number): void => context.report({ stage: "whitening", done, total: 3 });
  requireEmbeddable(table, kernel);
  report(0);
  const weighteds = yield* weigh;
  report(1);
  const embeddings: Embedding[] = [];
  for (const { columns } of weighteds)
    embeddings.push(yield* embed(table, asPublished ? withoutBounds(columns) : columns, kernel));
  report(2);
  const scored = [];
  for (const [at, embedding] of embeddings.entries()) {
    const leftOut = yield* scoreWhitenings(table, yield* sampleRows(table, embedding), grid, seed);
    const isHonest = kernel === "linear" || judgeByOthers(leftOut, table, embedding.columns.kept.length);
    const needsFolds = !isHonest || isBiased(weighteds[at], table.view.rows);
    const refit = needsFolds ? yield* withRefitted(table, weighteds[at], leftOut, staging) : leftOut;
    scored.push(isHonest ? refit : withBestRefitted(refit));
  }
  report(3);
  const distance = chooseDistance(scored[0], staging.distances, asPublished);
  const [{ refitted, heldOut }] = scored[0].tried;
  const rejectionRows = refitted?.rows ?? answersToJudge(heldOut);
  return scored.map((one, at) => ({
    weighted: weighteds[at],
    embedding: embeddings[at],
    problem: { ...one, distance, asPublished, rejectionRows },
  }));
}

/** A row that went into a landmark is never quite left out. Lets only the others judge, if they are enough. */
function judgeByOthers({ rows, tried }: Scored, { target, groupOf }: Table, columns: number): boolean {
  const merged = new Set(landmarkRows(target, columns));
  const places = indicesWhere(rows.length, (at) => merged.has(rows[at]));
  if (groupOf !== null || rows.length - places.length < LEAST_JUDGES) return false;
  for (const { heldOut } of tried) for (const at of places) rowOf(heldOut.counts, at).fill(0);
  return true;
}

/** Leaves only the whitening that the refitted folds find best. */
function withBestRefitted(scored: Scored): Scored {
  const best = leastCostly(
    scored.tried,
    (one) => judge(one.refitted ?? one.heldOut, { distance: "euclidean" }).calibration,
  );
  return { ...scored, tried: [best] };
}

/** Adds the answers of folds that learn the weights, and any landmarks, again. Every weighting of a table gets the same folds. */
function* withRefitted(
  table: Table,
  { kind, columns }: Weighted,
  scored: Scored,
  { kernel, seed }: Staging,
): Steps<Scored> {
  const folds = calibrationFolds(
    selectRows(withColumns(table, keptColumns(table.view, columns.kept)), scored.rows),
    seed,
  );
  if (folds === null || !(yield* someColumnVaries(folds.sample.view))) return scored;
  const grams = yield* foldGrams(folds, { kind, roots: columns.scaling.rootFrom === null ? "never" : "always" });
  const refitted = yield* refitFolds(
    folds,
    grams,
    kernel,
    scored.tried.map(({ standIn }) => standIn),
  );
  return { ...scored, tried: scored.tried.map((one, at) => ({ ...one, refitted: refitted[at] })) };
}
