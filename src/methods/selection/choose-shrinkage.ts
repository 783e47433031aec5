import { argmax, type Dense, stack, sum } from "../../data/dense.js";
import type { Training } from "../../data/fit.js";
import { pick } from "../../data/labels.js";
import type { Steps } from "../../data/steps.js";
import { fitHead, heldOutProbabilities, NO_NOISE } from "../../heads/fit-head.js";
import { errorsOf } from "../../heads/head.js";
import { innerFolds } from "../../held-out/folds.js";
import { heldOutOf } from "../../held-out/held-out.js";
import type { ForwardTable } from "../../kernels/selection/forward-table.js";
import { scaleEachRow, squaredLengths } from "../../linalg/rows.js";
import { addColumns } from "./add-columns.js";

/** Genes do best near the first, and spectra near the last. Ties go to the earlier. */
const CORRELATION_SHRINKAGES = [0.9, 0.6, 0.3, 0.1, 0.03, 0.01, 0.001];
/** The folds pick no more columns than this, since the time goes with the square of their number. */
const MOST_PICKS = 50;

/**
 * The shrinkage whose columns, picked anew in each inner fold, classify the held-out rows with the least Brier score.
 * Null where no fold has both a row to test and the rows to estimate a covariance.
 */
export function* chooseShrinkage(
  table: ForwardTable,
  training: Training,
  count: number,
  seed: number,
): Steps<number | null> {
  const { classOf, counts } = training.target;
  const all = innerFolds(training, { seed });
  const folds = all?.folds.filter(({ rows }) => rows.length > counts.length) ?? [];
  if (all === null || folds.length === 0) return null;
  const distances: Dense[][] = CORRELATION_SHRINKAGES.map(() => []);
  for (const [at, fold] of folds.entries()) {
    const sample = { rows: Array.from(fold.rows), classOf: pick(classOf, fold.rows), counts: fold.counts };
    yield* table.withSample(sample, function* (covariance) {
      for (const [index, shrinkage] of CORRELATION_SHRINKAGES.entries()) {
        const { cholesky } = yield* addColumns(covariance, shrinkage, Math.min(count, MOST_PICKS));
        distances[index].push(cholesky.distances(Array.from(fold.test)));
        cholesky.release();
      }
    });
    training.context.report({ stage: "shrinkage", done: at + 1, total: folds.length });
  }
  const held = heldOutOf({ ...all, folds }, null);
  const losses = distances.map((parts) => {
    const scores = { ...held, answers: scaleEachRow(stack(parts), () => -1) };
    const errors = errorsOf(heldOutProbabilities(scores, fitHead(scores, NO_NOISE), "equal"), held.truth);
    // Every class weighs the same, as it does in the overlap.
    return sum(squaredLengths(errors).map((squared, answer) => squared / counts[held.truth[answer]]));
  });
  return CORRELATION_SHRINKAGES[argmax(losses.map((loss) => -loss))];
}
