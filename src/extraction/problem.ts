import { evenSample } from "../classifiers/calibrate.js";
import { argmax, type Dense, range, sum } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import type { Training } from "../core/fit.js";
import { makeFolds } from "../core/folds.js";
import { pick } from "../core/labels.js";
import { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";
import type { Distance } from "../kernels/prototypes.js";
import { type ColumnMap, keptColumns } from "../preprocess/column-map.js";
import { learnScaling } from "./column-scaling.js";
import { calibrateOn, type HeldOut, leaveFoldsOut, leaveOneOut } from "./held-out.js";
import type { DEFESettings, ScalingName, WhiteningName } from "./options.js";
import { type PrincipalAxes, principalAxes, RANK_TOLERANCE, requireSide } from "./principal-axes.js";
import { refitSharpness, startRefits } from "./refit-sharpness.js";
import { learnWhitening, type Scatter, type Whitening, withinSquares } from "./whitening.js";

const toShrinkage = (ridge: number): number => ridge / (1 + ridge);
const SHRINKAGES = [0.003, 0.03, 0.3, 3].map(toShrinkage);
/** A few features cannot afford the noise that the least shrinkage lets through. */
const FEW_FEATURE_SHRINKAGES = [0.03, 0.1, 0.3, 1, 3].map(toShrinkage);
/** Cosine must lower the Brier score by this much, since Euclidean distance also tells how far out a row lies. */
const COSINE_MARGIN = 1e-4;
/** Of a tall table, choices and searches see about this many rows. Whitening and prototypes use all. */
const SAMPLE_ROWS = 4000;
const GROUP_FOLDS = 5;
const MOST_CLASSES = 2000;

/** One way to whiten, and how held-out rows fare under it. */
export interface Candidate {
  readonly shrinkage: number;
  readonly whitening: Whitening;
  readonly heldOut: HeldOut;
}

/** All that a search needs, as plain data: a sample of the training rows, in the principal axes of them all. */
export interface Problem {
  /** The training row that each row of `scores` is. */
  readonly rows: Int32Array;
  readonly scores: Dense;
  readonly classOf: Int32Array;
  readonly groupOf: Int32Array | null;
  /** Of all training rows. */
  readonly scatter: Scatter;
  readonly candidates: readonly Candidate[];
  /** Whether the candidates' rows were held out by group, and not one at a time. */
  readonly grouped: boolean;
  /** The sharpness to use, where the candidates' held-out rows are too flattered to give one. */
  readonly sharpness: number | null;
  readonly settings: DEFESettings & { scaling: ScalingName; whitening: WhiteningName; distance: Distance };
}

/** The work that DEFE, BEFE's replicates and the LDAs share. */
export interface Prepared {
  readonly columns: ColumnMap;
  readonly axes: PrincipalAxes;
  readonly problem: Problem;
}

/** Whether the tuned search is to find fewer features than the classes span. */
export function wantsFew({ components, validationRows }: DEFESettings, classCount: number): boolean {
  return validationRows === "leave-one-out" && components !== "auto" && components < classCount - 1;
}

export function* prepare(training: Training, settings: DEFESettings): Steps<Prepared> {
  const { view, classOf, counts, context, warnings } = training;
  requireSide(view);
  requireClassCount(counts.length);
  const report = (done: number): void => context.report({ stage: "whitening", done, total: 3 });
  report(0);
  const few = wantsFew(settings, counts.length);
  const onlyMeans = counts.length === view.rows && settings.scaling === "auto";
  const { name: scaling, columns } = yield* learnScaling(training, onlyMeans ? "none" : settings.scaling, !few);
  report(1);
  const varying = keptColumns(view, columns.kept);
  const isFlattered = scaling.endsWith("fisher") && varying.columns > view.rows / 4;
  const refits = isFlattered
    ? yield* startRefits({ ...training, view: varying }, columns.scaling.rootFrom, settings.seed)
    : null;
  const axes = yield* principalAxes(varying, columns.scaling);
  const scatter = { squares: axes.squares, means: yield* axes.means(classOf, counts), counts };
  const within = withinSquares(scatter);
  if (within >= (1 - RANK_TOLERANCE) * sum(scatter.squares)) throw sameMeans();
  report(2);

  const whitening =
    settings.whitening === "total" ? "total" : within === 0 || settings.whitening === "none" ? "none" : "within";
  if (whitening === "none" && settings.whitening === "within") {
    warnings.push('No class has any spread, so there is nothing to whiten by: whitening is "none".');
  }
  if (whitening === "total" && 2 * view.rows > varying.columns && view.rows < 2 * varying.columns) {
    warnings.push(
      `Total whitening magnifies noise when the rows (${view.rows}) are about as many as the columns (${varying.columns}). ` +
        'Expect low accuracy; whitening "within" avoids it.',
    );
  }
  const rows = evenSample(classOf, counts.length, Math.max(SAMPLE_ROWS, 2 * axes.squares.length));
  const sample = {
    rows,
    scores: yield* axes.scores(rows),
    classOf: pick(classOf, rows),
    groupOf: training.groupOf && pick(training.groupOf, rows),
    scatter,
  };
  const tried = yield* tryShrinkages(sample, whitening, settings, few);
  const decided = few || within === 0 || counts.length === 2 ? "euclidean" : undefined;
  const distance =
    settings.distance !== "auto" ? settings.distance : (decided ?? chooseDistance(tried.candidates, sample.classOf));
  const problem: Problem = {
    ...sample,
    ...tried,
    sharpness: null,
    settings: { ...settings, scaling, whitening, distance },
  };
  let sharpness: number | null = null;
  if (refits !== null) {
    const { shrinkage } = bestCandidate(problem, range(rows.length));
    sharpness = yield* refitSharpness(yield* refits, { whitening, shrinkage, distance });
  }
  report(3);
  return { columns, axes, problem: { ...problem, sharpness } };
}

export function sameMeans(): EvofeatError {
  const message =
    'Every class has the same mean, so no linear feature tells them apart. Try new SVM({ kernel: "rbf" }).';
  return new EvofeatError("INVALID_DATA", message);
}

export function requireClassCount(classCount: number): void {
  if (classCount <= MOST_CLASSES) return;
  throw new EvofeatError(
    "LIMIT_EXCEEDED",
    `y has ${classCount} classes, and the limit is ${MOST_CLASSES}. If the labels are not ids, fit on fewer classes and add the rest with withClasses.`,
  );
}

function* tryShrinkages(
  { scores, classOf, groupOf, scatter }: Pick<Problem, "scores" | "classOf" | "groupOf" | "scatter">,
  name: WhiteningName,
  { shrinkage, seed }: DEFESettings,
  few: boolean,
): Steps<Pick<Problem, "candidates" | "grouped">> {
  // Where S_w is well estimated in every direction, columns in small units may need it whitened with no shrinkage.
  const exact = scores.rows - scatter.counts.length > 2 * scatter.squares.length ? [0] : [];
  const automatic = name === "total" ? [0] : [...(few ? FEW_FEATURE_SHRINKAGES : SHRINKAGES), ...exact];
  const shrinkages = name === "none" ? [1] : shrinkage === "auto" ? automatic : [shrinkage];
  // Nearest mean after total whitening is LDA with next to no shrinkage, which stands in for it to fit the temperature.
  const standIn = name === "total" ? "within" : name;
  const standIns = name === "total" ? [Math.max(shrinkages[0], SHRINKAGES[0])] : shrinkages;
  const classCount = scatter.counts.length;
  const folds = groupOf && makeFolds(classOf, classCount, groupOf, GROUP_FOLDS, new Random(seed, "whitening folds"));
  const grouped = folds !== null && folds.length > 1;
  const byFolds = grouped ? yield* leaveFoldsOut(scores, classOf, scatter.means, folds, standIn, standIns) : [];

  const candidates: Candidate[] = [];
  for (const [at, value] of shrinkages.entries()) {
    const whitening = yield* learnWhitening(scatter, name, value);
    const judged = name === standIn ? whitening : yield* learnWhitening(scatter, standIn, standIns[at]);
    const heldOut = byFolds[at] ?? (yield* leaveOneOut(scores, classOf, scatter, judged));
    candidates.push({ shrinkage: value, whitening, heldOut });
  }
  return { candidates, grouped };
}

function chooseDistance(candidates: readonly Candidate[], classOf: Int32Array): Distance {
  const best = (distance: Distance): number =>
    Math.min(...candidates.map(({ heldOut }) => calibrateOn(heldOut, classOf, range(classOf.length), distance).brier));
  return best("cosine") + COSINE_MARGIN < best("euclidean") ? "cosine" : "euclidean";
}

/** The candidate with the least Brier score on the given rows, and its sharpness. */
export function bestCandidate(
  { candidates, classOf, settings }: Problem,
  rows: Int32Array,
): Candidate & { sharpness: number } {
  const calibrations = candidates.map(({ heldOut }) => calibrateOn(heldOut, classOf, rows, settings.distance));
  const best = argmax(calibrations.map(({ brier }) => -brier));
  return { ...candidates[best], sharpness: calibrations[best].sharpness };
}
