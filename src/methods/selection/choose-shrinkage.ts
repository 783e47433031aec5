import { argmax, type Dense } from "../../data/dense.js";
import type { Training } from "../../data/fit.js";
import { encodeLabels, pick } from "../../data/labels.js";
import { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { makeFolds } from "../../held-out/folds.js";
import { softmax } from "../../kernels/math.js";
import type { ForwardTable } from "../../kernels/selection/forward-table.js";
import { growPanel } from "./grow-panel.js";

/** Genes do best near the first, and spectra near the last. Ties go to the earlier. */
const SHRINKAGES = [0.9, 0.6, 0.3, 0.1, 0.03, 0.01, 0.001];
const FOLDS = 5;
/** The folds grow no larger panels than this, since the time goes with the square of their size. */
const MOST_TRIAL_COUNT = 50;
/** Of the squared distances. Calibrated distances would need ½, and a panel's own are too large. */
const INVERSE_TEMPERATURES = [1 / 128, 1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2];

/**
 * The shrinkage whose panels, picked anew in each inner fold, classify the held-out rows with the least Brier score.
 * Null where no fold has both a row to test and the rows to estimate a covariance.
 */
export function* chooseShrinkage(
  table: ForwardTable,
  { classOf, counts, groupOf, context }: Training,
  count: number,
  seed: number,
): Steps<number | null> {
  const folds = makeFolds(classOf, counts.length, groupOf, FOLDS, new Random(seed, "forward selection"));
  // For each shrinkage, the summed loss at each temperature.
  const losses = SHRINKAGES.map(() => new Float64Array(INVERSE_TEMPERATURES.length));
  let tested = 0;
  for (const [at, { train, test }] of folds.entries()) {
    const sample = { rows: train, ...encodeLabels(pick(classOf, train)) };
    const placeOf = new Map(sample.classes.map((c, place) => [c, place]));
    const rows = test.filter((row) => placeOf.has(classOf[row]));
    if (rows.length > 0 && placeOf.size > 1 && train.length > placeOf.size) {
      const truth = rows.map((row) => placeOf.get(classOf[row]) as number);
      // Every class weighs the same, as it does in the overlap.
      const weights = rows.map((row) => 1 / counts[classOf[row]]);
      yield* table.withSample(sample, function* (covariance) {
        for (const [index, shrinkage] of SHRINKAGES.entries()) {
          const { cholesky } = yield* growPanel(covariance, shrinkage, Math.min(count, MOST_TRIAL_COUNT));
          addBrierScores(cholesky.distances(rows), truth, weights, losses[index]);
          cholesky.release();
        }
      });
      tested += rows.length;
    }
    context.report({ stage: "shrinkage", done: at + 1, total: folds.length });
  }
  return tested === 0 ? null : SHRINKAGES[argmax(losses.map((loss) => -Math.min(...loss)))];
}

/** `distances` is rows × classes. */
function addBrierScores(distances: Dense, truth: number[], weights: number[], losses: Float64Array): void {
  const scores = { ...distances, values: distances.values.map((distance) => -distance) };
  for (const [at, inverseTemperature] of INVERSE_TEMPERATURES.entries()) {
    const { rows, columns, values } = softmax(scores, inverseTemperature);
    for (let row = 0; row < rows; row++) {
      for (let c = 0; c < columns; c++) {
        const error = values[row * columns + c] - (c === truth[row] ? 1 : 0);
        losses[at] += weights[row] * error * error;
      }
    }
  }
}
