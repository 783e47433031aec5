import { type Dense, pickRows, range, rowOf, sum, zeros } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import { pick } from "../../data/labels.js";
import type { Steps } from "../../data/steps.js";
import { thin } from "../../heads/calibrate.js";
import { distanceUnit, genuineRows, type Head, headFor, rejectionFrom, toWholeClasses } from "../../heads/head.js";
import { against, calibrateOn, type OutOfFold, relativeDistances } from "../../held-out/out-of-fold.js";
import { refittedDistances } from "../../held-out/refit-folds.js";
import type { Distance } from "../../kernels/prototypes/distances.js";
import { RANK_TOLERANCE } from "../../linalg/principal-axes.js";
import { coordinates, scaleEachRow, squaredLengths } from "../../linalg/rows.js";
import { unwhiten, type Whitening, whiten } from "../../ridge/whitening.js";
import { type Discriminants, pointsWithProducts } from "./discriminants.js";
import type { Candidate, Scored } from "./whitenings.js";

/** A sample, its candidates and the distance: all that a search and its ending need, as plain data. */
export interface Problem extends Scored {
  readonly distance: Distance;
  /** The rows of the sample whose distances set the limits of rejection. Under refitted folds, the folds' rows. */
  readonly rejectionRows: Int32Array;
}

/** A subspace of one candidate's whitened space. */
export interface Directions {
  readonly candidate: Candidate;
  /** Features × principal axes, orthonormal. */
  readonly directions: Dense;
  /**
   * The candidate's discriminant axes, where the directions lie in their span. Held-out rows are known only there, so
   * other directions take the candidate's own calibration, and cannot reject by a rate.
   */
  readonly lda?: Discriminants;
  /** Classes × features, where the prototypes are not simply the class means. */
  readonly prototypes?: Dense;
  /** The rows of the sample that give the calibration, unless the candidate has refitted folds. */
  readonly calibrationRows: Int32Array;
}

/** Features of the principal scores x: x·combinationsᵀ − offset. */
export interface Combined {
  /** Features × principal axes. */
  readonly combinations: Dense;
  readonly offset: Float64Array;
}

export interface Features extends Combined, Head {
  /** Held-out rows × classes: the distances behind `rejection`. */
  readonly heldOut: Dense | null;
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
  const { distance, offsetCounts, scatter } = problem;
  const { whitening, refitted } = found.candidate;
  const means = found.prototypes ?? (yield* meansAlong(yield* whiten(scatter.means, whitening), found.directions));
  const { classOf } = refitted ?? problem;
  const rows = refitted ? range(classOf.length) : problem.rejectionRows;
  const { outOfFold, distances } = yield* heldOutAlong(problem, found, means, rows);
  const calibration = calibrateOn(
    outOfFold,
    { classOf, offsetCounts },
    refitted ? rows : found.calibrationRows,
    distance,
  );
  const [truth, { counts }] = [pick(classOf, rows), scatter];
  const genuine = distances && genuineRows(toWholeClasses(distances, truth, counts, distance), truth, counts);
  const isPlain = outOfFold === found.candidate.outOfFold && !problem.grouped && problem.whiteningName !== "total";
  const unit = distanceUnit(means, distance);
  return {
    ...(yield* combine(found.directions, whitening)),
    ...headFor(means, distance, { ...calibration, rejection: rejectionFrom(genuine) }),
    heldOut: genuine && scaleEachRow(genuine, () => unit),
    calibratedOn: isPlain ? pick(problem.rows, thin(found.calibrationRows, means.rows)) : undefined,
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
  { candidate, directions, lda, prototypes }: Directions,
  means: Dense,
  rows: Int32Array,
): Steps<{ outOfFold: OutOfFold; distances: Dense | null }> {
  const { refitted } = candidate;
  const own = (refitted ?? candidate).outOfFold;
  if (lda === undefined) return { outOfFold: own, distances: null };
  const isWhole = prototypes === undefined && directions.rows === lda.axes.rows;
  if (isWhole && refitted) return { outOfFold: own, distances: yield* refittedDistances(refitted, distance) };
  const unseen = refitted ? yield* pointsWithProducts(inUnitsOf(lda.means, own), lda.means) : lda.unseen;
  const points = isWhole ? unseen : yield* coordinates(unseen, yield* coordinates(directions, lda.axes));
  const outOfFold = isWhole ? own : yield* against(points, means);
  const some = { products: pickRows(outOfFold.products, rows), norms: pickRows(outOfFold.norms, rows) };
  return { outOfFold, distances: relativeDistances(some, squaredLengths(pickRows(points, rows)), distance) };
}

/** The folds' products, as if each fold's prototypes were as long as `means` (classes × axes). */
function inUnitsOf(means: Dense, { products, norms }: OutOfFold): Dense {
  const total = sum(squaredLengths(means));
  return scaleEachRow(products, (row) => total / (sum(rowOf(norms, row)) || total));
}

/** Refuses more components than there are. `where` completes "components is 9, but … only 4". */
export function requireComponents(components: number, most: number, where: string): void {
  if (components <= most) return;
  throw new EvofeatError(
    "INVALID_OPTION",
    `components is ${components}, but ${where} only ${most}. Set components to at most ${most}.`,
    { option: "components" },
  );
}
