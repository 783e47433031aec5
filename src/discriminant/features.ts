import type { Dense } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import type { Steps } from "../core/steps.js";
import type { Distance } from "../kernels/prototypes.js";
import { coordinates } from "../linalg/rows.js";
import type { NearestRule } from "../models/nearest-rule.js";
import { ruleFor } from "../models/nearest-rule.js";
import type { Candidate, Scored } from "./candidates.js";
import type { OutOfFold } from "./out-of-fold.js";
import { calibrateOn } from "./out-of-fold.js";
import { unwhiten, whiten } from "./whitening.js";

/** A sample, its candidates and the distance: all that a search and its ending need, as plain data. */
export interface Problem extends Scored {
  readonly distance: Distance;
  /** For the class means as prototypes, where the candidates' out-of-fold scores are too biased to give one. */
  readonly refittedInverseTemperature: number | null;
}

/** A subspace of one candidate's whitened space. */
export interface Directions {
  readonly candidate: Candidate;
  /** Features × principal axes, orthonormal. */
  readonly directions: Dense;
  /** Classes × features, where the prototypes are not simply the class means. */
  readonly prototypes?: Dense;
  /** The rows of the sample that give the temperature. */
  readonly calibrationRows: Int32Array;
  /** The sample's out-of-fold scores in this subspace, where the candidate's own do not stand for them. */
  readonly outOfFold?: OutOfFold;
}

/** Features of the principal scores x, x·combinationsᵀ − offset, and the prototypes among them. */
export interface Features {
  /** Features × principal axes. */
  readonly combinations: Dense;
  readonly offset: Float64Array;
  /** Classes × features. */
  readonly means: Dense;
  readonly rule: NearestRule;
}

/** The ending that all searches share: unwhitens the directions, and calibrates the probabilities. */
export function* featuresAlong(problem: Problem, found: Directions): Steps<Features> {
  const { scatter, classOf, distance } = problem;
  const { candidate, directions, prototypes, calibrationRows, outOfFold = candidate.outOfFold } = found;
  const { whitening } = candidate;
  const combinations = yield* unwhiten(directions, whitening);
  const centre = { rows: 1, columns: whitening.centre.length, values: whitening.centre };
  const offset = (yield* coordinates(centre, combinations)).values;
  const means = prototypes ?? (yield* coordinates(yield* whiten(scatter.means, whitening), directions));
  const refitted = prototypes === undefined ? problem.refittedInverseTemperature : null;
  const inverseTemperature = refitted ?? calibrateOn(outOfFold, classOf, calibrationRows, distance).inverseTemperature;
  return { combinations, offset, means, rule: ruleFor(means, { distance, inverseTemperature }) };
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
