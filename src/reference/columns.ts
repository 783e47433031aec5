import { Matrix } from "ml-matrix";

export interface PlainScaling {
  readonly rootFrom: number | null;
  readonly centre: ArrayLike<number>;
  readonly factor: ArrayLike<number>;
  readonly bounds?: {
    readonly low: ArrayLike<number>;
    readonly high: ArrayLike<number>;
    readonly lowVariance: ArrayLike<number>;
  };
}

/** sign(x − origin)·√|x − origin|, or x itself where the origin is null. */
export function signedRoot(X: Matrix, origin: number | null): Matrix {
  if (origin === null) return X.clone();
  const shifted = Matrix.sub(X, origin);
  return Matrix.abs(shifted).sqrt().mul(Matrix.sign(shifted));
}

export function scaleColumns(X: Matrix, { rootFrom, centre, factor, bounds }: PlainScaling): Matrix {
  const clamp = (value: number, j: number): number =>
    bounds === undefined ? value : Math.min(Math.max(value, bounds.low[j]), bounds.high[j]);
  const clamped = new Matrix(X.to2DArray().map((row) => row.map(clamp)));
  const scaled = signedRoot(clamped, rootFrom).subRowVector(Array.from(centre)).mulRowVector(Array.from(factor));
  for (const j of Array.from(bounds?.lowVariance ?? [])) {
    for (let i = 0; i < X.rows; i++) if (clamped.get(i, j) !== X.get(i, j)) scaled.set(i, j, 0);
  }
  return scaled;
}

/** The rows of each class that occurs, in order of class. */
export function splitByClass(X: Matrix, classOf: ArrayLike<number>): Matrix[] {
  const labels = Array.from(classOf);
  return [...new Set(labels)]
    .sort((a, b) => a - b)
    .map((label) => X.subMatrixRow([...labels.keys()].filter((row) => labels[row] === label)));
}

export function classMeans(X: Matrix, classOf: ArrayLike<number>): Matrix {
  return new Matrix(splitByClass(X, classOf).map((rows) => rows.mean("column")));
}
