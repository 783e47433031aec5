// Slice-Aggregate (Matoso and others 2012).
import { Matrix } from "ml-matrix";

/** φ = F ÷ S (eq. 1-3) of a slice, from its columns' informations with the class and with each other. */
export function quality(relevance: readonly number[], information: Matrix): number {
  const F = Matrix.rowVector([...relevance]).mean();
  const S = information.mean();
  return S > 1e-14 ? F / S : 0;
}

/** Each slice's φ, where `labels` gives each column's slice. NaN for a slice that is empty. */
export function slicingQuality(
  labels: ArrayLike<number>,
  slices: number,
  relevance: readonly number[],
  information: Matrix,
): number[] {
  return Array.from({ length: slices }, (_, slice) => {
    const members = relevance.flatMap((_, column) => (labels[column] === slice ? [column] : []));
    if (members.length === 0) return Number.NaN;
    const own = members.map((column) => relevance[column]);
    return quality(own, information.selection(members, members));
  });
}

export function dominates(a: readonly number[], b: readonly number[]): boolean {
  return a.every((value, k) => value >= b[k]) && a.some((value, k) => value > b[k]);
}

/** AP. */
export function averageProbabilities(slices: readonly Matrix[]): Matrix {
  return slices
    .reduce((total, slice) => Matrix.add(total, slice))
    .clone()
    .div(slices.length);
}

/** PEA (eq. 4), with r the number of rows that rank higher: by the rows that they dominate, then by AP. */
export function paretoScores(slices: readonly Matrix[]): Matrix {
  const mean = averageProbabilities(slices);
  const scores = new Matrix(mean.rows, mean.columns);
  for (let c = 0; c < mean.columns; c++) {
    const means = mean.getColumn(c);
    const points = means.map((_, row) => slices.map((slice) => slice.get(row, c)));
    const counts = points.map((point) => points.filter((other) => dominates(point, other)).length);
    for (const [row, own] of counts.entries()) {
      const above = counts.filter((count, other) => count > own || (count === own && means[other] > means[row]));
      scores.set(row, c, (mean.rows - above.length) / mean.rows);
    }
  }
  return scores;
}
