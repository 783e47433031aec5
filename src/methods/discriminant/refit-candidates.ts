import { range } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { type Fold, type FoldProducts, foldProducts, joinFolds, noProducts } from "../../held-out/refit-folds.js";
import type { Scaling } from "../../kernels/panel.js";
import { type KernelName, principalEmbedding } from "../../ridge/embedding.js";
import { learnWhitening, whiten } from "../../ridge/whitening.js";
import type { Scored } from "./whitenings.js";

/** Gives each candidate the scores of folds that learn everything again. `scalings` has each fold's own. */
export function* refitCandidates(
  scored: Scored,
  folds: readonly Fold[],
  scalings: readonly Scaling[],
  kernel: KernelName,
): Steps<Scored> {
  if (folds.length === 0) return scored;
  const { candidates, whiteningName } = scored;
  const results: FoldProducts[][] = candidates.map(() => []);
  for (const [index, fold] of folds.entries()) {
    const columns = { kept: range(fold.test.columns), scaling: scalings[index] };
    const { axes, scatter } = yield* principalEmbedding(fold.train, columns, kernel);
    if (scatter.eigenvalues.length === 0) {
      for (const result of results) result.push(noProducts(fold));
      continue;
    }
    const unseen = yield* axes.place(fold.test);
    for (const [at, { shrinkage }] of candidates.entries()) {
      const whitening = yield* learnWhitening(scatter, whiteningName, shrinkage);
      results[at].push(yield* foldProducts(yield* whiten(unseen, whitening), yield* whiten(scatter.means, whitening)));
    }
  }
  return { ...scored, candidates: candidates.map((one, at) => ({ ...one, refitted: joinFolds(folds, results[at]) })) };
}
