import type { Matrix } from "ml-matrix";
import { mutualInformation } from "./information.js";

export interface Binning {
  readonly discretize: "deviation" | "frequency" | "width";
  readonly bins: number;
  readonly ignoresHeavyTails?: boolean;
}

/**
 * A column's cut points, ascending. Where a far value crowds most rows into one state, the cuts of a winsorised version
 * may replace them: those that say much more about the class or, without classes, the first that leave the column varying.
 */
export function cutPoints(column: readonly number[], binning: Binning, classOf?: readonly number[]): number[] {
  const plain = plainCuts(column, binning);
  const statesBy = (cuts: number[]): number[] => column.map((value) => stateOf(value, cuts));
  const { mean, variance } = moments(column);
  const states = statesBy(plain);
  const crowd = (classOf === undefined ? 0.8 : 0.5) * column.length;
  const isCrowded = [...new Set(states)].some((own) => states.filter((s) => s === own).length > crowd);
  const isFar = column.some((value) => Math.abs(value - mean) > (2.5 + 1e-9) * Math.sqrt(variance));
  const keepsValues = binning.discretize === "deviation" && new Set(column).size <= 3;
  if (binning.discretize === "frequency" || binning.ignoresHeavyTails || keepsValues || !isCrowded || !isFar)
    return plain;
  const others = winsorizedVersions(column).map((version) => plainCuts(version, binning));
  if (classOf === undefined) return others.find((cuts) => cuts.length > 0) ?? plain;
  const relevance = (cuts: number[]): number => mutualInformation(statesBy(cuts), classOf);
  const [before, entropy] = [relevance(plain), mutualInformation(classOf, classOf)];
  const chance = (3 * (new Set(classOf).size - 1)) / classOf.length;
  const bar = Math.max(before + chance, Math.min(2 * before, (before + entropy) / 2)) + 1e-9;
  return others
    .filter((cuts) => relevance(cuts) > bar)
    .reduce((best, cuts) => (relevance(cuts) > relevance(best) + 1e-12 ? cuts : best), plain);
}

function plainCuts(column: readonly number[], { discretize, bins }: Binning): number[] {
  const distinct = [...new Set(column)].sort((a, b) => a - b);
  const midpoints = distinct.slice(1).map((high, at) => {
    const middle = (distinct[at] + high) / 2;
    return middle > distinct[at] ? middle : high;
  });
  const steps = Array.from({ length: distinct.length > 1 ? bins - 1 : 0 }, (_, at) => at + 1);
  if (discretize === "width") {
    return steps.map((k) => distinct[0] + ((distinct[distinct.length - 1] - distinct[0]) * k) / bins);
  }
  if (distinct.length <= bins) return midpoints;
  if (discretize === "deviation") {
    const { mean, variance } = moments(column);
    // A value exactly half a deviation out belongs to the middle state.
    return [-1, 1].map((side) => mean + side * (0.5 + 1e-9) * Math.sqrt(variance));
  }
  const sorted = column.toSorted((a, b) => a - b);
  const rowsBelow = sorted.flatMap((value, at) => (value > sorted[at - 1] ? [at] : []));
  const nearest = (k: number): number => {
    const gaps = rowsBelow.map((count) => Math.abs(count * bins - k * column.length));
    return midpoints[gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b)))];
  };
  return [...new Set(steps.map(nearest))];
}

export function moments(values: readonly number[]): { mean: number; variance: number } {
  const mean = values[0] + values.reduce((total, value) => total + (value - values[0]), 0) / values.length;
  return { mean, variance: values.reduce((total, value) => total + (value - mean) ** 2, 0) / values.length };
}

export function stateOf(value: number, cuts: readonly number[]): number {
  return cuts.filter((cut) => value >= cut).length;
}

/** Each column of X as states, by its own cut points. */
export function discretize(X: Matrix, binning: Binning, classOf?: readonly number[]): number[][] {
  return Array.from({ length: X.columns }, (_, j) => {
    const column = X.getColumn(j);
    const cuts = cutPoints(column, binning, classOf);
    return column.map((value) => stateOf(value, cuts));
  });
}

/** A column with its tails pulled in, firmly and then gently, where that shrinks its deviation by a third. */
export function winsorizedVersions(column: readonly number[]): number[][] {
  const sorted = column.toSorted((a, b) => a - b);
  const median = sorted[sorted.length >> 1];
  const distances = sorted.map((value) => Math.abs(value - median)).filter((distance) => distance > 0);
  if (distances.length === 0) return [];
  const mad = distances.sort((a, b) => a - b)[(distances.length - 1) >> 1];
  const pulledIn = (share: number, reach: number): number[] => {
    const tail = Math.min(Math.ceil(share * sorted.length), (sorted.length - 1) >> 1);
    const low = Math.max(sorted[tail], median - reach);
    const high = Math.min(sorted[sorted.length - 1 - tail], median + reach);
    return column.map((value) => Math.min(Math.max(value, low), high));
  };
  return [pulledIn(0.1, 5 * mad), pulledIn(0.02, Number.POSITIVE_INFINITY)].filter(
    (version) => moments(version).variance < (4 / 9 - 1e-9) * moments(column).variance,
  );
}
