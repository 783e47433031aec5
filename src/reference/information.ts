// Mutual information in bits. A column is a list of states, one a row.
import { Matrix } from "ml-matrix";

type Column = readonly number[];

/** I(a, b) = Σ p(a, b) · log₂(p(a, b) ÷ (p(a) · p(b))). */
export function mutualInformation(a: Column, b: Column): number {
  const states = (column: Column): number => column.reduce((most, state) => Math.max(most, state)) + 1;
  const joint = Matrix.zeros(states(a), states(b));
  for (let row = 0; row < a.length; row++) joint.set(a[row], b[row], joint.get(a[row], b[row]) + 1);
  joint.div(a.length);
  const [ofA, ofB] = [joint.sum("row"), joint.sum("column")];
  let bits = 0;
  joint.apply((s, t) => {
    const p = joint.get(s, t);
    if (p > 0) bits += p * Math.log2(p / (ofA[s] * ofB[t]));
  });
  return bits;
}

export function informationMatrix(columns: readonly Column[]): Matrix {
  const matrix = new Matrix(columns.length, columns.length);
  for (let i = 0; i < columns.length; i++) {
    for (let j = 0; j <= i; j++)
      matrix.set(i, j, mutualInformation(columns[i], columns[j])).set(j, i, matrix.get(i, j));
  }
  return matrix;
}

/** Two columns as one, with a state for each pair of theirs. */
export function joined(a: Column, b: Column): number[] {
  const states = b.reduce((most, state) => Math.max(most, state)) + 1;
  return a.map((state, row) => state * states + b[row]);
}
