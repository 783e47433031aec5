import type { Matrix } from "ml-matrix";

export interface Binning {
  readonly discretize: "deviation" | "frequency" | "width";
  readonly bins: number;
}

/** A column's cut points, ascending. */
export function cutPoints(column: readonly number[], { discretize, bins }: Binning): number[] {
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
export function discretize(X: Matrix, binning: Binning): number[][] {
  return Array.from({ length: X.columns }, (_, j) => {
    const column = X.getColumn(j);
    const cuts = cutPoints(column, binning);
    return column.map((value) => stateOf(value, cuts));
  });
}
