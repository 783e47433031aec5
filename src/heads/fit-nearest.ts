// The head of a nearest-mean model. Its scores are in units of the prototypes' mean squared length, of which some part f
// is only the noise in the means. That part shrinks as the classes grow, and so it links a fold to the whole table.

import { argmax, type Dense, sum } from "../data/dense.js";
import { countClasses, pick } from "../data/labels.js";
import { answersToJudge, type HeldOut, someAnswers } from "../held-out/held-out.js";
import { type ClassProducts, nearness } from "../held-out/products.js";
import { log } from "../kernels/math.js";
import type { Distance } from "../kernels/prototypes/distances.js";
import { meanRow, shiftRows, squaredLengths } from "../linalg/rows.js";
import { type Calibration, fitHead, headOf, NO_NOISE, relativeNoise, sizesOf, UNCALIBRATED } from "./fit-head.js";
import type { NearestRule } from "./nearest.js";
import type { ClassPriors } from "./priors.js";
import { ifFinite, rejectionQuantiles } from "./rejection.js";

/** How far f may be from what the held-out rows' products suggest, as a deviation. */
const NOISE_DOUBT = 0.3;
/** Past this, a temperature or its inverse is near the end of what a float holds. */
const MOST_LOG_TEMPERATURE = 690;

/** A calibration, and what it takes to carry it over to the model of the whole table. */
export interface NearestCalibration extends Calibration {
  readonly distance: Distance;
  /** The mean of 1/n over the classes, in the typical fold. */
  readonly meanInverse: number;
}

/** A calibration, with the held-out scores that gave it. */
export interface Judged {
  readonly calibration: NearestCalibration;
  readonly scores: HeldOut<Dense>;
}

/** What turns a nearest-mean model's features into answers. */
export interface Nearest {
  /** Classes × features. */
  readonly means: Dense;
  readonly rule: NearestRule;
  readonly priors: ClassPriors;
  /** Held-out rows' distances to their nearest class, ascending. Absent where the model cannot reject by a rate. */
  readonly rejection?: Float64Array;
}

export interface Judging {
  readonly distance: Distance;
  /** The papers' models make nothing up to small classes, and take all classes for equally likely. */
  readonly asPublished?: boolean;
}

/** Fits the head on some of the held-out answers, by default all. */
export function judge(held: HeldOut<ClassProducts>, { distance, asPublished }: Judging, among?: Int32Array): Judged {
  const places = answersToJudge(held, among);
  const scores = someAnswers(held, places, nearness(held.answers, places, distance));
  if (places.length === 0) return { calibration: uncalibrated(distance), scores };
  const { counts, noise } = sizesOf(scores);
  const meanInverse = 1 / (counts[0] * noise[0]);
  const [part, cost] = [noisePart(held, places, sizesOf(scores).meanInverses), costOfNoise(distance, counts.length)];
  evenOutFolds(scores, part, cost, meanInverse);
  const belief = asPublished ? NO_NOISE : { mean: part * cost, deviation: NOISE_DOUBT * cost };
  return { calibration: { ...fitHead(scores, belief), distance, meanInverse }, scores };
}

/** For a model with no held-out row. */
export function uncalibrated(distance: Distance): NearestCalibration {
  return { ...UNCALIBRATED, distance, meanInverse: 1 };
}

/** Of several, that of least cost. The first wins a tie. */
export function leastCostly<T>(tried: readonly T[], calibrationOf: (one: T) => Calibration): T {
  return tried.length === 1 ? tried[0] : tried[argmax(tried.map((one) => -calibrationOf(one).cost))];
}

/** What a class's score loses, for each unit of its relative noise, where the prototypes are all noise. */
function costOfNoise(distance: Distance, classCount: number): number {
  return (distance === "cosine" ? 1 : classCount / 2) / (classCount - 1);
}

/**
 * f. A new row has none of its prototype's noise, so x·u falls short of u·u by that noise, on average. This holds
 * where the classes are equal in size too, and the likelihood can tell nothing of a.
 */
function noisePart(
  { answers: { products, norms }, truth, counts }: HeldOut<ClassProducts>,
  places: Int32Array,
  meanInverses: Float64Array,
): number {
  const { columns } = counts;
  const held = countClasses(pick(truth, places), columns);
  let [shortfall, noise] = [0, 0];
  for (let place = 0; place < places.length; place++) {
    const first = places[place] * columns;
    const own = truth[places[place]];
    let squares = 0;
    for (let at = first; at < first + columns; at++) squares += norms.values[at];
    shortfall += (norms.values[first + own] - products.values[first + own]) / (squares || 1) / held[own];
    noise += 1 / (counts.values[first + own] * columns * meanInverses[place] * held[own]);
  }
  return Math.min(1, Math.max(0, shortfall / noise)) || 0;
}

/** The prototypes' mean squared length where mean(1/n) is `ratio` times the typical fold's, beside its length there. */
function relativeSize(part: number, ratio: number): number {
  return 1 - part + part * ratio;
}

/** Changes each answer's scores, in place, to what the typical fold would have given. */
function evenOutFolds(scores: HeldOut<Dense>, part: number, cost: number, meanInverse: number): void {
  const { noise, meanInverses, isUniform } = sizesOf(scores);
  if (isUniform) return;
  const [{ rows, columns, values }, counts] = [scores.answers, scores.counts.values];
  for (let row = 0, first = 0; row < rows; row++, first += columns) {
    const unit = meanInverse * relativeSize(part, meanInverses[row] / meanInverse);
    for (let j = 0; j < columns; j++) values[first + j] += part * cost * (1 / (counts[first + j] * unit) - noise[j]);
  }
}

/** The prototypes' (classes × features) mean squared length, which Euclidean distance measures from their mean. */
function squaredSize(means: Dense, distance: Distance): number {
  const centre = distance === "cosine" ? null : meanRow(means);
  return sum(squaredLengths(shiftRows(means, () => centre))) / means.rows;
}

/** The distance that a relative distance of 1 stands for, among these prototypes. */
export function distanceUnit(means: Dense, distance: Distance): number {
  return distance === "cosine" ? 1 : Math.sqrt(squaredSize(means, distance));
}

/**
 * The head for these prototypes (classes × features) of so many rows each, in the units of their features. `genuine`
 * has held-out rows' relative distances, which set the limits of rejection.
 */
export function nearestOf(
  {
    means,
    counts,
    asPublished,
  }: { readonly means: Dense; readonly counts: Int32Array; readonly asPublished?: boolean },
  calibration: NearestCalibration,
  genuine: Dense | null,
): Nearest {
  const { distance, noiseWeight } = calibration;
  const ratio = 1 / (counts[0] * relativeNoise(counts)[0]) / calibration.meanInverse;
  const part = Math.min(1, noiseWeight / costOfNoise(distance, counts.length));
  const squared = squaredSize(means, distance);
  const scoreUnit = distance === "cosine" ? Math.sqrt(squared) : squared;
  // Prototypes that coincide, or that are hundreds of orders of magnitude apart, leave no usable unit.
  const isUsable = Math.abs(log(calibration.inverseTemperature / scoreUnit)) < MOST_LOG_TEMPERATURE;
  const priors = { usual: asPublished ? "equal" : "training", counts } as const;
  const inverseTemperature = isUsable ? calibration.inverseTemperature / scoreUnit : 1;
  const whole = {
    ...calibration,
    inverseTemperature,
    noiseWeight: (scoreUnit * noiseWeight * ratio) / relativeSize(part, ratio),
  };
  const unit = distanceUnit(means, distance);
  const rejection = genuine ? ifFinite(rejectionQuantiles(genuine).map((limit) => limit * unit)) : undefined;
  return { means, rule: { distance, head: headOf(whole, priors) }, priors, rejection };
}
