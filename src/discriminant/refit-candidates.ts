import { range, zeros } from "../core/dense.js";
import type { Steps } from "../core/steps.js";
import type { Scored } from "./candidates.js";
import { rescale, type Weighted } from "./column-weighting.js";
import { type KernelName, principalEmbedding } from "./embedding.js";
import { type Fold, type FoldProducts, foldProducts, joinFolds } from "./refit-folds.js";
import { learnWhitening, whiten } from "./whitening.js";

/** Gives each candidate the scores of folds that learn everything again: weights, embedding and whitening. */
export function* refitCandidates(
  scored: Scored,
  folds: readonly Fold[],
  { kind, columns }: Weighted,
  kernel: KernelName,
): Steps<Scored> {
  if (folds.length === 0) return scored;
  const { candidates, whiteningName } = scored;
  const classCount = scored.scatter.counts.length;
  const results: FoldProducts[][] = candidates.map(() => []);
  for (const { train, test } of folds) {
    const scaling = yield* rescale(train.view, train, columns.scaling.rootFrom, kind);
    const { axes, scatter } = yield* principalEmbedding(train, { kept: range(test.columns), scaling }, kernel);
    if (scatter.eigenvalues.length === 0) {
      const nothing = { products: zeros(test.rows, classCount), among: zeros(classCount, classCount) };
      for (const result of results) result.push(nothing);
      continue;
    }
    const unseen = yield* axes.place(test);
    for (const [at, { shrinkage }] of candidates.entries()) {
      const whitening = yield* learnWhitening(scatter, whiteningName, shrinkage);
      results[at].push(yield* foldProducts(yield* whiten(unseen, whitening), yield* whiten(scatter.means, whitening)));
    }
  }
  return { ...scored, candidates: candidates.map((one, at) => ({ ...one, refitted: joinFolds(folds, results[at]) })) };
}
