import { type Dense, pickRows, range, sum, zeros } from "../../data/dense.js";
import { pick } from "../../data/labels.js";
import type { Steps } from "../../data/steps.js";
import { distanceUnit, type Judging, judge, type Nearest, nearestOf } from "../../heads/fit-nearest.js";
import { genuineDistances } from "../../heads/rejection.js";
import {
  against,
  type ClassProducts,
  pointsWithProducts,
  relativeDistances,
  rescaled,
} from "../../held-out/products.js";
import { refittedDistances } from "../../held-out/refit.js";
import { RANK_TOLERANCE } from "../../linalg/principal-axes.js";
import { coordinates, scaleEachRow, squaredLengths } from "../../linalg/rows.js";
import { unwhiten, type Whitening, whiten } from "../../ridge/whitening.js";
import type { Directions } from "./discriminants.js";
import type { Scored } from "./whitenings.js";

/** A sample, its whitenings and the distance: all that a search and its ending need, as plain data. */
export interface Problem extends Scored, Judging {
  /** The rows of the sample whose distances set the limits of rejection. Under refitted folds, the folds' rows. */
  readonly rejectionRows: Int32Array;
}

/** Features of the principal scores x: x·combinationsᵀ − offset. */
export interface Combined {
  /** Features × principal axes. */
  readonly combinations: Dense;
  readonly offset: Float64Array;
}

export interface Features extends Combined, Nearest {
  /** Held-out rows × classes: the distances behind `rejection`. */
  readonly distances: Dense | null;
  /** The training rows that gave the calibration, if it came from their plain leave-one-out scores. */
  readonly calibratedOn?: Int32Array;
}

/** Turns directions of the whitened space (features × axes) into features of the principal scores. */
export function* combine(directions: Dense, whitening: Whitening): Steps<Combined> {
  const combinations = yield* unwhiten(directions, whitening);
  const centre = { rows: 1, columns: whitening.centre.length, values: whitening.centre };
  return { combinations, offset: (yield* coordinates(centre, combinations)).values };
}

/** The ending that all searches share: unwhitens the directions, and calibrates on held-out rows. */
export function* featuresAlong(problem: Problem, found: Directions): Steps<Features> {
  const { distance, asPublished, scatter } = problem;
  const { whitening, refitted, heldOut } = found.chosen;
  const means = found.prototypes ?? (yield* meansAlong(yield* whiten(scatter.means, whitening), found.directions));
  const rows = refitted ? range(refitted.truth.length) : problem.rejectionRows;
  const { answers, distances } = yield* heldOutAlong(problem, found, means, rows);
  const held = { ...(refitted ?? heldOut), answers };
  const { calibration, scores } = judge(held, problem, refitted ? rows : found.calibrationRows);
  const { counts } = scatter;
  const genuine = distances && genuineDistances(distances, pick(held.truth, rows), counts, distance);
  const isPlain = answers === heldOut.answers && !problem.grouped && problem.whiteningName !== "total";
  const unit = distanceUnit(means, distance);
  return {
    ...(yield* combine(found.directions, whitening)),
    ...nearestOf({ means, counts, asPublished }, calibration, genuine),
    distances: genuine && scaleEachRow(genuine, () => unit),
    calibratedOn: isPlain && scores.rows.length > 0 ? pick(problem.rows, scores.rows) : undefined,
  };
}

/** The whitened class means along the directions. Where only rounding is left of them, they coincide exactly. */
function* meansAlong(whitened: Dense, directions: Dense): Steps<Dense> {
  const means = yield* coordinates(whitened, directions);
  const vanish = sum(squaredLengths(means)) <= RANK_TOLERANCE * sum(squaredLengths(whitened));
  return vanish ? zeros(means.rows, means.columns) : means;
}

/** All held-out rows' scores against `means` (classes × features), and the relative distances of those in `rows`. */
function* heldOutAlong(
  { distance }: Problem,
  { chosen, directions, lda, prototypes }: Directions,
  means: Dense,
  rows: Int32Array,
): Steps<{ answers: ClassProducts; distances: Dense | null }> {
  const { refitted } = chosen;
  const own = (refitted ?? chosen.heldOut).answers;
  if (lda === undefined) return { answers: own, distances: null };
  const isWhole = prototypes === undefined && directions.rows === lda.axes.rows;
  if (isWhole && refitted) return { answers: own, distances: yield* refittedDistances(refitted, distance) };
  const unseen = refitted
    ? yield* pointsWithProducts(rescaled(own, sum(squaredLengths(lda.means))).products, lda.means)
    : lda.unseen;
  const points = isWhole ? unseen : yield* coordinates(unseen, yield* coordinates(directions, lda.axes));
  const answers = isWhole ? own : yield* against(points, means);
  const some = { products: pickRows(answers.products, rows), norms: pickRows(answers.norms, rows) };
  return { answers, distances: relativeDistances(some, squaredLengths(pickRows(points, rows)), distance) };
}
