// The SVM's dual in signed coefficients β_i = y_i·α_i:
//
//   maximise Σ y_i·β_i − ½ ΣΣ β_i·β_j·K_ij   with   low_i ≤ β_i ≤ high_i   and   Σ β_i = 0
//
// A row with low = high = 0 takes no part. Both solvers keep the problem in one block of five f64 vectors, each of an
// even length `stride` and padded with zeros, on a 16-byte boundary.
import { bytesOf } from "../algebra/vector";

export const BETA = 0;
export const LOW = 1;
export const HIGH = 2;
/** K_ii */
export const DIAGONAL = 3;
/** y_i at first. The pair solver keeps it at y_i − Σ_j β_j·K_ij. */
export const RESIDUAL = 4;

export function vectorOf(dual: usize, stride: i32, which: i32): usize {
  return dual + bytesOf(stride) * which;
}
