// The one place where a temperature is fitted. A class's log odds are β·score + a/n + log n, for n training rows.
// The mean of n rows is off by tr(Σ)/n in squared distance. In wide data that swamps the signal, so that a small class
// is never the nearest (Aoshima and Yata, 2014), and a/n makes up for it.
import { argmax, type Dense, evenlySpaced, sum } from "../data/dense.js";
import type { HeldOut } from "../held-out/held-out.js";
import { log } from "../kernels/math.js";
import { type HeadLoss, type HeadRows, withHeadLoss } from "../kernels/prototypes/head.js";
import { meanRow } from "../linalg/rows.js";
import { applyHead, type Head } from "./head.js";
import type { KnownPriors } from "./priors.js";

/** This share of the labels may have nothing to do with their rows, so that no one wild row can flatten a model. */
const STRAY_LABELS = 0.01;
/**
 * The prior on β, in rows' worth of evidence. The first keeps a few unlucky rows from taking β to 0. The second keeps it
 * finite where no held-out row is wrong, and favours the wider margin there.
 */
const PULL_UP = 0.5;
const PULL_DOWN = 1;
/** Log odds for a typical margin: where the search starts, and where a model with no held-out row stays. */
const FIRST_GUESS = 2;
/** The typical margin is the median among about this many rows. */
const MARGIN_ROWS = 25;
/** Where no held-out row is wrong, Brier scores say little. With this cost on each doubling of β, the wider margin wins. */
const COST_OF_DOUBLING = 5e-4;
const MOST_STEPS = 60;
/** A step changes β by at most this factor, since the loss is far from a parabola. */
const MOST_CHANGE = 4;
/** The search ends when a step would raise the log likelihood of all the rows by less than this. */
const LEAST_GAIN = 0.01;

/** What is expected of `noiseWeight` before the likelihood is asked. A deviation of 0 fixes it. */
export interface NoiseBelief {
  readonly mean: number;
  readonly deviation: number;
}

/** For a head that makes nothing up to small classes. */
export const NO_NOISE: NoiseBelief = { mean: 0, deviation: 0 };

/** What held-out rows say of a head, in the units of their scores. */
export interface Calibration {
  /** β */
  readonly inverseTemperature: number;
  /** A class's score gains this much times its `relativeNoise`, so that a = β·noiseWeight / mean(1/n). */
  readonly noiseWeight: number;
  /** The mean Brier score of the held-out answers. */
  readonly brier: number;
  /** What models are compared by. Lower is better. */
  readonly cost: number;
}

/** For a model with no held-out row. */
export const UNCALIBRATED: Calibration = {
  inverseTemperature: FIRST_GUESS,
  noiseWeight: 0,
  brier: 1,
  cost: Number.MAX_VALUE,
};

/** Each class's 1/n, over the mean of those. */
export function relativeNoise(counts: ArrayLike<number>): Float64Array {
  const inverses = Float64Array.from(counts, (count) => 1 / count);
  const mean = sum(inverses) / inverses.length;
  return inverses.map((inverse) => inverse / mean);
}

/** What all the fits on one set of held-out rows share. */
interface Sizes extends Omit<HeadRows, "scores" | "truth"> {
  readonly counts: Float64Array;
  /** For each answer, the mean of 1/n over the classes of its own fold. */
  readonly meanInverses: Float64Array;
  /** Whether every answer's fold had the typical sizes. */
  readonly isUniform: boolean;
}

const knownSizes = new WeakMap<Dense, Sizes>();

/**
 * The classes' sizes in the typical fold. A row's own fold must not be used here: it has fewer rows of that row's class
 * than other folds do, and the likelihood would read the answer from that.
 */
export function sizesOf({ counts: byAnswer }: HeldOut<unknown>): Sizes {
  let sizes = knownSizes.get(byAnswer);
  if (sizes === undefined) {
    const counts = meanRow(byAnswer);
    const total = sum(counts);
    const floors = counts.map((count) => (STRAY_LABELS * count) / total);
    const meanInverses = new Float64Array(byAnswer.rows);
    const { columns, values } = byAnswer;
    let isUniform = true;
    for (let row = 0, at = 0; row < byAnswer.rows; row++) {
      for (let own = 0; own < columns; own++, at++) {
        meanInverses[row] += 1 / (values[at] * columns);
        isUniform &&= values[at] === counts[own];
      }
    }
    sizes = { counts, meanInverses, isUniform, noise: relativeNoise(counts), logPriors: counts.map(log), floors };
    knownSizes.set(byAnswer, sizes);
  }
  return sizes;
}

/** The β and a of greatest likelihood, by Newton's method. The answers are scores, rows × classes. */
export function fitHead(held: HeldOut<Dense>, given?: NoiseBelief): Calibration {
  const { answers: scores, truth } = held;
  if (truth.length === 0 || scores.columns < 2) return UNCALIBRATED;
  const sizes = sizesOf(held);
  const margin = typicalMargin(scores, sizes.noise, given?.mean ?? 0);
  const belief = given ?? { mean: 0, deviation: margin };
  const found = withHeadLoss({ ...sizes, scores, truth }, (loss) => descend(loss, margin, belief));
  if (!Number.isFinite(found.cost)) return UNCALIBRATED;
  const brier = Math.max(0, found.sums[6] / truth.length);

  return {
    inverseTemperature: found.beta,
    noiseWeight: found.weight,
    brier,
    cost: brier + (COST_OF_DOUBLING * log(found.beta)) / Math.LN2,
  };
}

/** The median gap between a row's two best scores, or 1 where all are equal. */
function typicalMargin(scores: Dense, noise: Float64Array, weight: number): number {
  const margins = Float64Array.from(evenlySpaced(scores.rows, MARGIN_ROWS), (row) => {
    let best = Number.NEGATIVE_INFINITY;
    let second = best;
    for (let j = 0; j < noise.length; j++) {
      const score = scores.values[row * noise.length + j] + weight * noise[j];
      second = Math.max(second, Math.min(best, score));
      best = Math.max(best, score);
    }
    return best - second;
  }).filter((gap) => gap > 1e-100);
  return margins.sort()[margins.length >> 1] ?? 1;
}

/** One β and noise weight, with the totals of `HeadLoss` there, and the loss with the priors' part. */
interface Point {
  readonly beta: number;
  readonly weight: number;
  readonly sums: Float64Array;
  readonly cost: number;
}

function descend(loss: HeadLoss, margin: number, { mean, deviation }: NoiseBelief): Point {
  const precision = deviation > 0 ? 1 / (deviation * deviation) : 0;
  const pointAt = (beta: number, weight: number): Point => {
    const [sums, odds] = [loss(beta, beta * weight).slice(), beta * margin];
    const ofBeta = ((PULL_UP + PULL_DOWN) / 2) * log(1 + odds * odds) - PULL_UP * log(odds);
    return { beta, weight, sums, cost: sums[0] + ofBeta + (precision * (weight - mean) * (weight - mean)) / 2 };
  };
  let point = pointAt(FIRST_GUESS / margin, mean);
  for (let step = 0; step < MOST_STEPS; step++) {
    const { beta, weight, sums } = point;
    const squared = beta * margin * beta * margin;
    // The slopes g and curvatures h, in β's relative change and in the weight.
    const g1 = beta * (sums[1] + weight * sums[2]) + ((PULL_UP + PULL_DOWN) * squared) / (1 + squared) - PULL_UP;
    const g2 = beta * sums[2] + precision * (weight - mean);
    const h11 = beta * beta * Math.max(0, sums[3] + weight * (2 * sums[4] + weight * sums[5])) + PULL_UP;
    const h12 = beta * beta * (sums[4] + weight * sums[5]);
    const h22 = beta * beta * sums[5] + precision;
    const free = precision > 0 ? (g1 * h12 - g2 * h11) / (h11 * h22 - h12 * h12) : 0;
    const shift = weight === 0 ? Math.max(0, free) : free;
    const growth = -(g1 + h12 * shift) / h11;
    if (!(-(g1 * growth + g2 * shift) / 2 > LEAST_GAIN)) break;

    let length = Math.min(1, (growth > 0 ? MOST_CHANGE - 1 : 1 / MOST_CHANGE - 1) / growth);
    const along = (): Point =>
      pointAt(beta * (1 + length * growth), Math.max(0, weight + (length * shift) / (1 + length * growth)));
    let next = along();
    for (; !(next.cost < point.cost) && step < MOST_STEPS; step++) {
      length /= 2;
      next = along();
    }
    if (next.cost < point.cost) point = next;
  }
  return point;
}

/** The head of a model whose classes have these `counts`. Its scores must be in the units of the held-out ones. */
export function headOf({ inverseTemperature, noiseWeight }: Calibration, { counts, usual }: KnownPriors): Head {
  const largest = argmax(counts);
  const noise = relativeNoise(counts);
  const offsets = noise.map((own, at) => {
    const ofPrior = usual === "training" ? log(counts[at] / counts[largest]) : 0;
    return noiseWeight * (own - noise[largest]) + ofPrior / inverseTemperature;
  });
  return { inverseTemperature, offsets };
}

/** The held-out answers' probabilities (rows × classes) under their calibration. */
export function heldOutProbabilities(
  held: HeldOut<Dense>,
  calibration: Calibration,
  usual: KnownPriors["usual"],
): Dense {
  return applyHead(held.answers, headOf(calibration, { counts: sizesOf(held).counts, usual }));
}
