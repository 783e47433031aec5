import { sum } from "../data/dense.js";
import { tTails } from "./distributions.js";

/** Differences this small, beside the scores themselves, are rounding errors. */
const ROUNDING = 1e-12;

/** The mean, and the sample deviation, which is 0 for one value. */
export function meanAndDeviation(values: readonly number[]): { mean: number; deviation: number } {
  const mean = sum(values) / values.length;
  const squares = sum(values.map((value) => (value - mean) * (value - mean)));
  return { mean, deviation: Math.sqrt(squares / Math.max(1, values.length - 1)) };
}

/**
 * The two-sided p-value of a paired t-test on two or more scores each: t = mean(d) / √((1/n + overlap)·var(d)).
 * An `overlap` of 0 is the plain test. Test rows ÷ training rows is Nadeau and Bengio's correction.
 * Where every gap is the same, t has no value, and the sign test answers: the chance that n coins all fall alike.
 */
export function pairedTTest(a: readonly number[], b: readonly number[], overlap: number): number {
  const { mean, deviation } = meanAndDeviation(a.map((score, at) => score - b[at]));
  const noise = ROUNDING * [...a, ...b].reduce((most, score) => Math.max(most, Math.abs(score)), 0);
  if (Math.abs(mean) <= noise) return 1;
  if (deviation <= noise) return a.reduce((chance) => Math.max(chance / 2, Number.MIN_VALUE), 2);
  return tTails(mean / (deviation * Math.sqrt(1 / a.length + overlap)), a.length - 1);
}

/** Benjamini and Hochberg's q for each p: the least false discovery rate at which it counts as a discovery. */
export function falseDiscoveryRates(pValues: readonly number[]): number[] {
  const falling = [...pValues.keys()].sort((a, b) => pValues[b] - pValues[a]);
  const rates = pValues.map(() => 1);
  let least = 1;
  for (const [place, at] of falling.entries()) {
    least = Math.min(least, (pValues[at] * pValues.length) / (pValues.length - place));
    rates[at] = least;
  }
  return rates;
}
