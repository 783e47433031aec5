import type { Dense } from "../data/dense.js";
import type { View } from "../data/view.js";
import { project } from "../kernels/algebra/product.js";
import type { Scaling } from "../kernels/panel.js";
import { radial } from "../kernels/svm/pairs.js";
import { shiftRows } from "../linalg/rows.js";
import type { Saved } from "../saved/load.js";

/** The RBF kernel function of a scaled row z and each landmark l, centred: exp(−gamma·‖z − l‖²) − centre. */
export interface RadialFeatures {
  readonly gamma: number;
  /** Kept columns × landmarks: each a mean of scaled training rows. */
  readonly landmarks: Dense;
  /** The landmarks' squared lengths. */
  readonly squares: Float64Array;
  readonly centre: Float64Array;
}

/** Rows × landmarks, for a batch of rows in the kept columns. */
export function radialFeatures(
  { gamma, landmarks, squares, centre }: RadialFeatures,
  rows: View,
  scaling: Scaling,
): Dense {
  const lengths = new Float64Array(rows.rows);
  return shiftRows(radial(project(rows, landmarks, scaling, lengths), lengths, squares, gamma), () => centre);
}

export function loadRadialFeatures(saved: Saved, columns: number): RadialFeatures {
  const landmarks = saved.field("landmarks").dense({ rows: columns });
  return {
    gamma: saved.field("gamma").number(0),
    landmarks,
    squares: saved.field("squares").floats(landmarks.columns),
    centre: saved.field("centre").floats(landmarks.columns),
  };
}
