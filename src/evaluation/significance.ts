import { sum } from "../core/dense.js";

/** The mean, and the sample deviation, which is 0 for one value. */
export function meanAndDeviation(values: readonly number[]): { mean: number; deviation: number } {
  const mean = sum(values) / values.length;
  const squares = sum(values.map((value) => (value - mean) * (value - mean)));
  return { mean, deviation: Math.sqrt(squares / Math.max(1, values.length - 1)) };
}

/**
 * The two-sided p-value of a paired t-test on two or more scores each: t = mean(d) / √((1/n + overlap)·var(d)).
 * An `overlap` of 0 is the plain test. Test rows ÷ training rows is Nadeau and Bengio's correction.
 */
export function pairedTTest(a: readonly number[], b: readonly number[], overlap: number): number {
  const { mean, deviation } = meanAndDeviation(a.map((score, at) => score - b[at]));
  if (mean === 0) return 1;
  return twoTails(Math.abs(mean) / (deviation * Math.sqrt(1 / a.length + overlap)), a.length - 1);
}

/** P(|T| ≥ t). For whole degrees of freedom, Student's distribution is a finite series in cos² θ, tan θ = t/√ν. */
function twoTails(t: number, freedom: number): number {
  const theta = Math.atan(t / Math.sqrt(freedom));
  const [sine, cosine] = [Math.sin(theta), Math.cos(theta)];
  const odd = freedom % 2 === 1;
  let series = 0;
  for (let power = odd ? 1 : 0, term = odd ? cosine : 1; power <= freedom - 2; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return Math.max(0, 1 - (odd ? (2 / Math.PI) * (theta + sine * series) : sine * series));
}
