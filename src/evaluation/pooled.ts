import { sum } from "../data/dense.js";
import type { Label } from "../data/interfaces.js";
import { encodeLabels, rowsByClass } from "../data/labels.js";
import { measuredOf } from "../data/measured.js";
import { DEFAULT_SEED, Random } from "../data/random.js";
import { CROSS_VALIDATED_VARIANCE } from "../held-out/folds.js";
import { exp, log } from "../kernels/math.js";
import { encodeTruth } from "../scoring/label-metrics.js";
import {
  isOfNumbers,
  type Metric,
  type NumberMetricName,
  needsVariety,
  scoreOf,
  type Tested,
} from "../scoring/metric.js";
import { criticalT } from "./distributions.js";
import { meanAndDeviation } from "./significance.js";
import { type WeightedScore, weightedScore } from "./weighted-score.js";

const SAMPLES = 400;
const TAILS = 0.05;
/** The variance of one right-or-wrong answer at its largest, p·(1 − p) at p = ½. */
const COIN_VARIANCE = 0.25;
/** A ranking also sets the answers of different models against one another, and gets the whole factor. */
const RANKING_VARIANCE = 2;

/** Two or three rows can leave an error all but unknown. Its interval must still be finite. */
const MOST_LOG_FACTOR = 50;

/** A score over all the held-out rows, and its 95% interval. */
export interface Pooled {
  /** The metric. */
  readonly score: number;
  /** The interval's lower end. */
  readonly low: number;
  /** Its upper end. */
  readonly high: number;
}

/** Held-out answers, and the row of the data that each is about. A row may come several times. */
export interface Answers<L extends Label = Label> extends Tested<L> {
  readonly classes: readonly L[];
  readonly rows: readonly number[];
  /** Whether some of these rows also trained the models that answered for others, as in k folds. */
  readonly crossValidated: boolean;
}

/**
 * Scores all the answers together. The interval comes from a bootstrap of units: groups, or else rows. A unit is drawn
 * with all of its answers, so that neither replicates nor repeated splits pass for more evidence.
 */
export function pool<L extends Label>(metric: Metric<L>, answers: Answers<L>, groupOf: Int32Array | null): Pooled {
  const { rows, classes } = answers;
  const score = scoreOf(metric, answers, classes);
  const { classOf, classes: present } =
    classes.length > 0 ? encodeTruth(answers.truth) : measuredOf(new Float64Array(rows.length));
  const { classOf: unitOf, classes: units } = encodeLabels(rows.map((row) => groupOf?.[row] ?? row));
  // A group with rows of several classes is drawn with those of its last.
  const classOfUnit = new Int32Array(units.length);
  for (const [at, unit] of unitOf.entries()) classOfUnit[unit] = classOf[at];
  const strata = rowsByClass(classOfUnit, present.length).filter((stratum) => stratum.length > 0);
  const samples = bootstrap(weightedScore(metric, answers, classes), strata, unitOf);
  const inflation = !answers.crossValidated
    ? 1
    : needsVariety(metric) && metric !== "r2"
      ? RANKING_VARIANCE
      : CROSS_VALIDATED_VARIANCE;
  if (typeof metric === "function") return percentileInterval(score, samples, Math.sqrt(inflation));

  if (isOfNumbers(metric))
    return ratioInterval(
      metric,
      score,
      samples,
      Math.sqrt(inflation) * criticalT(TAILS, Math.max(1, units.length - 1)),
    );
  /** How many equally weighted units the score rests on. All metrics but accuracy lean on the small classes. */
  const countOf = (idOf: ArrayLike<number>): number => {
    const distinct = (at: Iterable<number>): number => new Set(Array.from(at, (answer) => idOf[answer])).size;
    if (metric === "accuracy") return distinct(rows.keys());
    return (present.length * present.length) / sum(rowsByClass(classOf, present.length).map((at) => 1 / distinct(at)));
  };
  const { deviation } = meanAndDeviation(samples);
  // A bootstrap within strata falls short of the variance by one unit for each stratum.
  const variance = (deviation * deviation * units.length) / Math.max(1, units.length - strata.length);
  const trials = Math.min(countOf(rows), equivalentTrials(score, variance, countOf(unitOf)));
  return wilsonInterval(score, trials / inflation, criticalT(TAILS, Math.max(1, units.length - 1)));
}

/** The scores of samples that each draw, with replacement, as many units from each stratum as it has. */
function bootstrap(scoreWith: WeightedScore, strata: readonly number[][], unitOf: Int32Array): number[] {
  const random = new Random(DEFAULT_SEED, "pooled");
  const draws = new Int32Array(sum(strata.map((stratum) => stratum.length)));
  const weights = new Int32Array(unitOf.length);
  const scores: number[] = [];
  for (let sample = 0; sample < SAMPLES; sample++) {
    draws.fill(0);
    for (const units of strata)
      for (let left = units.length; left > 0; left--) draws[units[random.below(units.length)]]++;
    for (let at = 0; at < weights.length; at++) weights[at] = draws[unitOf[at]];
    scores.push(scoreWith(weights));
  }
  return scores.filter(Number.isFinite);
}

/**
 * The number of independent right-or-wrong trials whose share would vary as the score does: p·(1 − p) / variance.
 * A perfect score does not vary in any sample, so one coin's variance joins both sums. Each unit is then one trial.
 */
function equivalentTrials(score: number, variance: number, units: number): number {
  return (units * (units * score * (1 - score) + COIN_VARIANCE)) / (units * units * variance + COIN_VARIANCE);
}

/** Wilson's interval for a share. Unlike score ± t·error, it stays within 0 and 1, and has a width at either end. */
function wilsonInterval(score: number, trials: number, t: number): Pooled {
  const pull = (t * t) / trials;
  const middle = (score + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * (score * (1 - score) + pull / 4)) / (1 + pull);
  return {
    score,
    low: Math.min(score, Math.max(0, middle - reach)),
    high: Math.max(score, Math.min(1, middle + reach)),
  };
}

/** An error is uncertain by a factor, and so is 1 − r2. The interval reaches `t` deviations each way in their logarithm. */
function ratioInterval(metric: NumberMetricName, score: number, samples: readonly number[], t: number): Pooled {
  const flip = (value: number): number => (metric === "r2" ? 1 - value : value);
  const logs = samples
    .map(flip)
    .filter((error) => error > 0)
    .map(log);
  const factor = logs.length > 1 ? exp(Math.min(t * meanAndDeviation(logs).deviation, MOST_LOG_FACTOR)) : 1;
  const ends = [flip(flip(score) / factor), flip(flip(score) * factor)];
  return { score, low: Math.min(score, ...ends), high: Math.max(score, ...ends) };
}

/** A caller's own metric has no known range, so its interval is the middle 95% of the samples, stretched within them. */
function percentileInterval(score: number, samples: readonly number[], stretch: number): Pooled {
  const sorted = [...samples, score].sort((a, b) => a - b);
  const [cut, last] = [Math.floor((sorted.length * TAILS) / 2), sorted.length - 1];
  return {
    score,
    low: Math.max(sorted[0], score - stretch * Math.max(0, score - sorted[cut])),
    high: Math.min(sorted[last], score + stretch * Math.max(0, sorted[last - cut] - score)),
  };
}
