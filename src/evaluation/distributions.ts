import { exp, log } from "../kernels/math.js";

// These use the kernels' exp and log and no trigonometry, so that a p-value is the same on every engine.

const MOST_TERMS = 10_000;
const TINY = 1e-300;

/** P(F ≥ f), for Fisher's F with `between` and `within` degrees of freedom. */
export function fTail(f: number, between: number, within: number): number {
  if (f === 0) return 1;
  if (f === Number.POSITIVE_INFINITY) return 0;
  const total = within + between * f;
  return incompleteBeta(within / total, (between * f) / total, within / 2, between / 2);
}

/** P(|T| ≥ t), for Student's t. */
export function tTails(t: number, freedom: number): number {
  return fTail(t * t, 1, freedom);
}

/** The t at which `tTails` is `tails`, by bisection. */
export function criticalT(tails: number, freedom: number): number {
  let [low, high] = [0, 1];
  while (tTails(high, freedom) > tails) high *= 2;
  for (let step = 0; step < 50; step++) {
    const middle = (low + high) / 2;
    if (tTails(middle, freedom) > tails) low = middle;
    else high = middle;
  }
  return high;
}

/** The regularised incomplete beta function Iₓ(a, b). `rest` is 1 − x, given apart so that it keeps its digits. */
function incompleteBeta(x: number, rest: number, a: number, b: number): number {
  const front = exp(a * log(x) + b * log(rest) + logGamma(a + b) - logGamma(a) - logGamma(b));
  // The continued fraction converges quickly on one side of the mean, and Iₓ(a, b) = 1 − I₁₋ₓ(b, a) covers the other.
  return x < (a + 1) / (a + b + 2) ? front / (a * betaFraction(x, a, b)) : 1 - front / (b * betaFraction(rest, b, a));
}

/** 1 + d₁/(1 + d₂/(1 + …)), the continued fraction of Iₓ(a, b), by Lentz's method. */
function betaFraction(x: number, a: number, b: number): number {
  let [value, numerators, denominators] = [1, 1, 0];
  for (let term = 1; term <= MOST_TERMS; term++) {
    const m = term >> 1;
    const d = (x * (term % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m))) / ((a + term - 1) * (a + term));
    numerators = 1 + d / numerators || TINY;
    denominators = 1 / (1 + d * denominators || TINY);
    const change = numerators * denominators;
    value *= change;
    if (Math.abs(change - 1) <= Number.EPSILON) break;
  }
  return value;
}

/** ln Γ(x) by Stirling's series, after Γ(x + 1) = x·Γ(x) has raised x to where five terms are enough. */
function logGamma(given: number): number {
  let [x, product] = [given, 1];
  for (; x < 15; x++) product *= x;
  const r = 1 / (x * x);
  const series = (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / x;
  return (x - 0.5) * log(x) - x + series + log(Math.sqrt(2 * Math.PI) / product);
}
