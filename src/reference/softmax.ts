import { Matrix } from "ml-matrix";

export function softmax(scores: Matrix, sharpness: number): Matrix {
  const odds = Matrix.exp(scores.clone().subColumnVector(scores.max("row")).mul(sharpness));
  return odds.divColumnVector(odds.sum("row"));
}
