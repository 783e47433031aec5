import { argmax, range } from "../../data/dense.js";
import { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { makeFolds } from "../../held-out/folds.js";
import type { Judging, OutOfFold } from "../../held-out/out-of-fold.js";
import { calibrateOn, leaveFoldsOut, leaveOneOut } from "../../held-out/out-of-fold.js";
import type { Refitted } from "../../held-out/refit-folds.js";
import type { Distance } from "../../kernels/prototypes/distances.js";
import type { Sample } from "../../ridge/embedding.js";
import type { Whitening, WhiteningName } from "../../ridge/whitening.js";
import { learnWhitening, shrinkageOf, withinSquares } from "../../ridge/whitening.js";

/** Cosine must lower the Brier score by this much, since Euclidean distance also tells how far out a row lies. */
const COSINE_MARGIN = 1e-4;
const GROUP_FOLDS = 5;
/** Nearest mean after total whitening is LDA with next to no shrinkage, so LDA with this much gives its temperature. */
const STAND_IN_SHRINKAGE = shrinkageOf(0.003);

/** The ways to whiten that are to be tried. */
export interface Whitenings {
  readonly name: WhiteningName;
  readonly shrinkages: readonly number[];
  /** Also tries no shrinkage where S_w is well estimated in every direction, which columns in small units may need. */
  readonly triesUnshrunk: boolean;
}

/** One way to whiten, and how the rows fare under it when they are held out. */
export interface Candidate {
  readonly shrinkage: number;
  readonly whitening: Whitening;
  readonly outOfFold: OutOfFold;
  /** Where the column weights saw the held-out rows: scores from folds that learned them again. */
  readonly refitted?: Refitted;
}

/** A sample with its candidates. */
export interface Scored extends Sample, Judging {
  /** The whitening that was used: where no class has any spread, "within" becomes "none". */
  readonly whiteningName: WhiteningName;
  readonly candidates: readonly Candidate[];
  /** Whether the rows were held out by group, and not one at a time. */
  readonly grouped: boolean;
}

/**
 * Whitens the sample in each way, and scores its rows out of fold. `offsets` says whether small classes
 * get any, and `seed` deals the groups into folds.
 */
export function* scoreCandidates(sample: Sample, wanted: Whitenings, offsets: boolean, seed: number): Steps<Scored> {
  const { scores, classOf, groupOf, scatter } = sample;
  const classCount = scatter.counts.length;
  const name = wanted.name === "within" && withinSquares(scatter) === 0 ? "none" : wanted.name;
  const isWellEstimated = scores.rows - classCount > 2 * scatter.eigenvalues.length;
  const shrinkages =
    name === "none" ? [1] : [...wanted.shrinkages, ...(wanted.triesUnshrunk && isWellEstimated ? [0] : [])];
  const standIn = name === "total" ? "within" : name;
  const standIns = name === "total" ? shrinkages.map((value) => Math.max(value, STAND_IN_SHRINKAGE)) : shrinkages;
  const folds = groupOf && makeFolds(classOf, classCount, groupOf, GROUP_FOLDS, new Random(seed, "whitening folds"));
  const grouped = folds !== null && folds.length > 1;
  const byFolds = grouped ? yield* leaveFoldsOut(scores, classOf, scatter.means, folds, standIn, standIns) : [];

  const candidates: Candidate[] = [];
  for (const [at, shrinkage] of shrinkages.entries()) {
    const whitening = yield* learnWhitening(scatter, name, shrinkage);
    const judged = name === standIn ? whitening : yield* learnWhitening(scatter, standIn, standIns[at]);
    const outOfFold = byFolds[at] ?? (yield* leaveOneOut(scores, classOf, scatter, judged));
    candidates.push({ shrinkage, whitening, outOfFold });
  }
  return { ...sample, whiteningName: name, candidates, grouped, offsetCounts: offsets ? scatter.counts : null };
}

/** Of one distance or both, that with the least Brier score. With no spread in any class, the first. */
export function chooseDistance(scored: Scored, distances: readonly Distance[]): Distance {
  const { candidates, classOf, scatter } = scored;
  if (distances.length === 1 || withinSquares(scatter) === 0) return distances[0];
  const best = (distance: Distance): number =>
    Math.min(
      ...candidates.map(({ outOfFold }) => calibrateOn(outOfFold, scored, range(classOf.length), distance).brier),
    );
  return best("cosine") + COSINE_MARGIN < best("euclidean") ? "cosine" : "euclidean";
}

/** The candidate with the least Brier score on the given rows of the sample. */
export function bestCandidate(scored: Scored, rows: Int32Array, distance: Distance): Candidate {
  const { candidates } = scored;
  if (candidates.length === 1) return candidates[0];
  return candidates[argmax(candidates.map(({ outOfFold }) => -calibrateOn(outOfFold, scored, rows, distance).brier))];
}
