import { Matrix } from "ml-matrix";
import { argmax, toMatrix } from "../data/dense.js";
import type { Label } from "../data/interfaces.js";
import { pick } from "../data/labels.js";
import type { BEFEModel } from "../methods/defe/befe.js";
import type { DEFEModel } from "../methods/defe/defe.js";
import { judgesOutOfFold } from "../methods/defe/plan.js";
import { LEAST_SPREAD } from "../methods/defe/search/overlap.js";
import { KEPT_SPREAD, SHORTFALL_COST } from "../methods/defe/search/prune.js";
import { type Discriminant, type DiscriminantModel, loadDiscriminant } from "../methods/discriminant/model.js";
import { loadProvenance, type Partition, type Provenance } from "../methods/discriminant/provenance.js";
import { classMeans, scaleColumns } from "../reference/columns.js";
import { accuracyRange, overlap, scatterDistances } from "../reference/fitness.js";
import { meanOf, voteShares } from "../reference/fusion.js";
import { kernelScores } from "../reference/kernel-pca.js";
import { distances, nearestScores } from "../reference/nearest-mean.js";
import { softmax } from "../reference/softmax.js";
import {
  learnScaling,
  leaveOneOut,
  positiveEigen,
  principalScores,
  ridgeOf,
  withinResiduals,
} from "../reference/whitening.js";
import { openSaved, parseSaved } from "../saved/load.js";
import { type Check, check, distanceToRange, F32_TOLERANCE, relativeError } from "./check.js";
import { headChecks } from "./head-checks.js";

/** Whitening divides by eigenvalues as small as 1e-10 of the largest, which costs that many digits. */
const WHITENED_TOLERANCE = 1e-5;

/** The training rows as the references see them. */
interface Plain {
  readonly X: Matrix;
  readonly classOf: Int32Array;
  /** What the basis applies to: the scaled columns that vary, or under a kernel the centred rows in its feature space. */
  readonly scaled: Matrix;
  readonly scores: Matrix;
  /** The most directions that such rows could span. */
  readonly dimension: number;
  /** A model's basis, for `scaled`. */
  basisOf(model: Verifiable): Matrix;
}

/** A model of DEFE, or of ShrinkageLDA, which has no search and always whitens within the classes. */
type Verifiable = DiscriminantModel<
  Label,
  Pick<DEFEModel["options"], "scaling" | "shrinkage" | "distance"> & Partial<DEFEModel["options"]>
>;

function savedParts(model: Verifiable): Discriminant<Label> & Partial<Provenance> {
  const { state, facts } = openSaved(parseSaved(model.toJSON()));
  return { ...loadDiscriminant(state, facts), ...("search" in model && loadProvenance(state)) };
}

function plainRows(model: Verifiable, X: Matrix, classOf: Int32Array): Plain {
  const kept = [...Array(X.columns).keys()].filter((column) => X.maxColumn(column) > X.minColumn(column));
  const varying = X.subMatrixColumn(kept);
  const { radial, columns } = savedParts(model).projection;
  // A model with no record of its columns' deviations does not say how they were weighted, and is taken at its word.
  const scaled = scaleColumns(
    varying,
    columns.deviations ? learnScaling(varying, classOf, model.options.scaling) : columns.scaling,
  );
  if (radial === undefined) {
    const basisOf = (member: Verifiable): Matrix => member.basis().subMatrixRow(kept);
    return { X, classOf, scaled, scores: principalScores(scaled), dimension: kept.length, basisOf };
  }
  // The landmarks and the width are taken as saved.
  const { scores, toAxes } = kernelScores(scaled, toMatrix(radial.landmarks).transpose(), radial.gamma);
  const basisOf = (member: Verifiable): Matrix => {
    const { basis, mix } = savedParts(member).projection;
    const own = toAxes.mmul(toMatrix(basis));
    return mix === null ? own : own.mmul(toMatrix(mix));
  };
  return { X, classOf, scaled: scores, scores: principalScores(scores), dimension: scores.columns, basisOf };
}

export function verifyDiscriminant(model: Verifiable, X: Matrix, classOf: Int32Array): Check[] {
  return verifyMember(model, plainRows(model, X, classOf)).checks;
}

export function verifyBEFE(model: BEFEModel, X: Matrix, classOf: Int32Array): Check[] {
  const byScaling = new Map<string, Plain>();
  const members = model.members.map((member) => {
    const plain = byScaling.get(member.options.scaling) ?? plainRows(member, X, classOf);
    byScaling.set(member.options.scaling, plain);
    return verifyMember(member, plain);
  });
  const checks = members.flatMap((member, at) =>
    member.checks.map((one) => ({ ...one, name: `replicate ${at + 1}: ${one.name}` })),
  );
  // Rounding may settle a member's near tie either way, so the votes are the members' own, which were just checked.
  const votes = model.members.map((member) => member.predict(X).map((label) => model.classes.indexOf(label)));
  const fused =
    model.options.fusion === "vote"
      ? voteShares(votes, meanOf(members.map((member) => member.distances)))
      : meanOf(members.map((member) => member.probabilities));
  return [
    ...checks,
    check("fused probabilities", relativeError(model.predictProba(X), fused), WHITENED_TOLERANCE),
    answers("fused answers", model, X, fused),
  ];
}

/** One discriminant model's checks, and its distances and probabilities (rows × classes) by the references. */
interface Verified {
  readonly checks: Check[];
  readonly distances: Matrix;
  readonly probabilities: Matrix;
}

/** How far the merit of the model's answer falls short of the best, in the worst row. */
function answers(name: string, model: Verifiable | BEFEModel, X: Matrix, merits: Matrix): Check {
  const given = model.predict(X).map((label, row) => merits.get(row, model.classes.indexOf(label)));
  const best = merits.to2DArray().map((row) => row[argmax(row)]);
  return check(name, relativeError(given, best, Matrix.abs(merits).max()), WHITENED_TOLERANCE);
}

function verifyMember(model: Verifiable, plain: Plain): Verified {
  const { X, classOf, scaled, scores } = plain;
  const { whitening, distance } = model.options;
  const searched = "search" in model ? (model as DEFEModel) : null;
  const saved = savedParts(model);
  const { partition, calibratedOn } = saved;
  const basis = plain.basisOf(model);
  const features = scaled.mmul(basis);
  if (whitening !== "total") features.subRowVector(classMeans(features, classOf).mean("column"));

  const spread = whitening === "total" ? features : withinResiduals(features, classOf);
  const { ridge, error } = bestRidge(model, plain, basis, spread);

  // With a few features the prototypes are means of held-out rows. Where those were held out by group, they are taken as saved.
  const byOverlap = searched !== null && judgesOutOfFold(searched.options) && partition?.prototype.length === 0;
  // Where the class means coincide, all that is left of them is rounding, which the model makes zero.
  const vanish = classMeans(features, classOf).norm() < (WHITENED_TOLERANCE * features.norm()) / X.rows;
  let prototypes = byOverlap ? toMatrix(saved.means) : classMeans(features, classOf).mul(vanish ? 0 : 1);
  const checks = [
    check("features", relativeError(model.transform(X), features), WHITENED_TOLERANCE),
    check("basis is orthonormal after whitening", error, WHITENED_TOLERANCE),
  ];
  if (partition && partition.validation.length > 0 && searched?.options.fitness === null) {
    let range: [number, number];
    if (judgesOutOfFold(searched.options)) {
      const unseen = unseenRows(plain, ridge, classMeans(features, classOf));
      if (byOverlap)
        prototypes = classMeans(unseen.features.subMatrixRow([...partition.fitting]), pick(classOf, partition.fitting));
      range = byOverlap
        ? overlapFitness(unseen.axes, prototypes, classOf, partition)
        : pruningRange(searched, unseen, prototypes, classOf, partition);
    } else {
      range = weightedRange(searched, features, classOf, partition);
    }
    const best = searched.history.at(-1)?.best;
    const size = Math.max(1, Math.abs(range[0]));
    if (best !== undefined) checks.push(check("fitness", distanceToRange(best, range) / size, F32_TOLERANCE));
  }
  const far = distances(features, prototypes, distance);
  checks.push(check("distances", relativeError(model.distances(X), far), WHITENED_TOLERANCE));
  const merits = nearestScores(features, far, distance, saved.rule.head.offsets);
  const probabilities = softmax(merits, saved.rule.head.inverseTemperature);
  checks.push(check("probabilities", relativeError(model.predictProba(X), probabilities), WHITENED_TOLERANCE));
  checks.push(answers("answers", model, X, merits));
  if (calibratedOn !== undefined && !vanish) {
    const leftOut = { ...leaveOneOut(scores, classOf, ridge), classOf };
    checks.push(...headChecks(leftOut, calibratedOn, prototypes, saved.rule, saved.priors.usual === "equal"));
  }
  return { checks, distances: far, probabilities };
}

/**
 * The ridge of the model's shrinkage, and how far the basis is from orthonormal under it. DEFE measures a shrinkage by
 * the rows' rank. A member of AutoClassifier, which has no search, never learns the rank and takes the most it could be.
 */
function bestRidge(
  { options: { whitening = "within", shrinkage, evolve } }: Verifiable,
  { scores, classOf, dimension }: Plain,
  basis: Matrix,
  spread: Matrix,
): { ridge: number | null; error: number } {
  const [lengths, identity] = [basis.transpose().mmul(basis), Matrix.eye(basis.columns)];
  if (whitening === "none" || shrinkage === 1) return { ridge: null, error: relativeError(lengths, identity) };
  const tried = [scores.columns, ...(evolve ? [] : [dimension])].map((directions) => {
    const ridge = ridgeOf(scores, classOf, whitening, shrinkage, directions);
    const metric = Matrix.mul(lengths, ridge).add(spread.transpose().mmul(spread)).div(scores.rows);
    return { ridge, error: relativeError(metric, identity) };
  });
  return tried.sort((a, b) => a.error - b.error)[0];
}

function accuracyOn(model: DEFEModel, validation: Matrix, prototypes: Matrix, truth: Int32Array): [number, number] {
  const { distance } = model.options;
  // No feature of whitened rows is small, unless it is only rounding.
  const least = model.options.whitening === "none" ? 0 : F32_TOLERANCE;
  const size = Math.max(least, validation.norm() ** 2 / validation.rows, prototypes.norm() ** 2 / prototypes.rows);
  return accuracyRange(
    validation,
    prototypes,
    truth,
    distance,
    (F32_TOLERANCE / 10) * (distance === "cosine" ? 1 : size),
  );
}

/** Eq. 11 to 15. */
function weightedRange(
  model: DEFEModel,
  features: Matrix,
  classOf: Int32Array,
  partition: Partition,
): [number, number] {
  const [fitting, prototype, validation] = [partition.fitting, partition.prototype, partition.validation].map(
    (rows) => ({
      rows: features.subMatrixRow([...rows]),
      classOf: pick(classOf, rows),
    }),
  );
  const judged = [...new Set(prototype.classOf)].sort((a, b) => a - b);
  const truth = validation.classOf.map((own) => judged.indexOf(own));
  const [least, most] = accuracyOn(model, validation.rows, classMeans(prototype.rows, prototype.classOf), truth);
  const { between, within } = scatterDistances(fitting.rows, fitting.classOf);
  const weight = model.options.accuracyWeight;
  return [weight * least + (1 - weight) * (between - within), weight * most + (1 - weight) * (between - within)];
}

/** The left-out rows in the discriminant axes and in the model's features, and the class means' spread in the former. */
interface Unseen {
  readonly axes: Matrix;
  readonly features: Matrix;
  readonly spread: number;
}

function unseenRows({ scores, classOf }: Plain, ridge: number | null, means: Matrix): Unseen {
  const { among, products } = leaveOneOut(scores, classOf, ridge);
  const { values, vectors } = positiveEigen(among);
  const toAxes = vectors.divRowVector(values.map(Math.sqrt));
  const axes = products.mmul(toAxes);
  return { axes, features: axes.mmul(toAxes.transpose().mmul(means)), spread: among.trace() };
}

function pruningRange(
  model: DEFEModel,
  unseen: Unseen,
  prototypes: Matrix,
  classOf: Int32Array,
  { validation }: Partition,
): [number, number] {
  const [least, most] = accuracyOn(
    model,
    unseen.features.subMatrixRow([...validation]),
    prototypes,
    pick(classOf, validation),
  );
  const shortfall = Math.max(0, KEPT_SPREAD - prototypes.norm() ** 2 / unseen.spread);
  const charge = prototypes.columns / model.search.dimension / validation.length / 2 + SHORTFALL_COST * shortfall;
  return [least - charge, most - charge];
}

function overlapFitness(
  unseen: Matrix,
  centres: Matrix,
  classOf: Int32Array,
  { fitting }: Partition,
): [number, number] {
  const [rows, truth] = [unseen.subMatrixRow([...fitting]), pick(classOf, fitting)];
  const within = withinResiduals(rows, truth).norm() ** 2 / Math.max(1, rows.rows - centres.rows);
  const floor = (LEAST_SPREAD * classMeans(rows, truth).norm()) ** 2 / centres.rows;
  const fitness = -overlap(Matrix.div(centres, Math.sqrt(Math.max(within, floor) / unseen.columns)));
  return [fitness, fitness];
}
