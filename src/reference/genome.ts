import { Matrix } from "ml-matrix";

export function bitsOf(genome: Uint8Array, count: number): number[] {
  return Array.from({ length: count }, (_, bit) => (genome[bit >> 3] >> (7 - (bit % 8))) & 1);
}

function binaryFraction(bits: readonly number[]): number {
  return bits.reduce((value, bit, place) => value + bit / 2 ** (place + 1), 0);
}

/** Figure 1. With `components` above 0, exactly that many are selected: the first set bits, then the first unset. */
export function decode(
  bits: readonly number[],
  m: number,
  components: number = 0,
): { coefficients: number[]; selected: number[] } {
  const coefficients = Array.from(
    { length: m },
    (_, i) => (bits[11 * i] === 0 ? -1 : 1) * binaryFraction(bits.slice(11 * i + 1, 11 * i + 11)),
  );
  const withBit = (bit: number): number[] => [...Array(m - 1).keys()].filter((k) => bits[11 * m + k] === bit);
  const selected = components > 0 ? [...withBit(1), ...withBit(0)].slice(0, components) : withBit(1);
  return { coefficients, selected: selected.sort((a, b) => a - b) };
}

/** Gram–Schmidt on the rows, dropping each that depends on those before it. */
export function gramSchmidt(vectors: Matrix): Matrix {
  const basis: Matrix[] = [];
  for (const row of vectors.to2DArray()) {
    const vector = Matrix.rowVector(row);
    const before = vector.norm();
    for (const earlier of [...basis, ...basis]) vector.sub(Matrix.mul(earlier, earlier.dot(vector)));
    if (vector.norm() > 1e-9 * before) basis.push(vector.div(vector.norm()));
  }
  return basis.length === 0 ? new Matrix(0, vectors.columns) : new Matrix(basis.map((vector) => vector.getRow(0)));
}

/** Eq. 8 to 10: the selected vectors, one a row, of the orthogonal complement of the coefficients' vector. */
export function complementBasis(coefficients: readonly number[], selected: readonly number[]): Matrix {
  const basis = gramSchmidt(new Matrix([coefficients, ...Matrix.eye(coefficients.length).to2DArray()] as number[][]));
  return basis.subMatrixRow(selected.map((k) => k + 1));
}

/** Evolutionary Pursuit: the selected axes, one a row, after a Givens rotation of each pair. */
export function rotationBasis(bits: readonly number[], m: number): Matrix {
  const axes = Matrix.eye(m);
  let at = 0;
  for (let i = 0; i < m; i++) {
    for (let j = i + 1; j < m; j++, at += 10) {
      const angle = ((binaryFraction(bits.slice(at, at + 10)) + 1 / 2048) * Math.PI) / 2;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const turned = new Matrix([
        [cos, -sin],
        [sin, cos],
      ]).mmul(axes.subMatrixRow([i, j]));
      axes.setRow(i, turned.getRow(0)).setRow(j, turned.getRow(1));
    }
  }
  return axes.subMatrixRow([...Array(m).keys()].filter((axis) => bits[at + axis] === 1));
}
