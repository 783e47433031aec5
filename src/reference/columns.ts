import { Matrix } from "ml-matrix";

export interface PlainScaling {
  readonly rootFrom: number | null;
  readonly centre: ArrayLike<number>;
  readonly factor: ArrayLike<number>;
}

/** sign(x − origin)·√|x − origin|, or x itself where the origin is null. */
export function signedRoot(X: Matrix, origin: number | null): Matrix {
  if (origin === null) return X.clone();
  const shifted = Matrix.sub(X, origin);
  return Matrix.abs(shifted).sqrt().mul(Matrix.sign(shifted));
}

export function scaleColumns(X: Matrix, { rootFrom, centre, factor }: PlainScaling): Matrix {
  return signedRoot(X, rootFrom).subRowVector(Array.from(centre)).mulRowVector(Array.from(factor));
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
