import { Matrix } from "ml-matrix";

export function softmax(scores: Matrix, inverseTemperature: number): Matrix {
  const odds = Matrix.exp(scores.clone().subColumnVector(scores.max("row")).mul(inverseTemperature));
  return odds.divColumnVector(odds.sum("row"));
}
