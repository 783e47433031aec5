// What held-out rows choose for a candidate.

import type { Dense } from "../../data/dense.js";
import { argmax, range } from "../../data/dense.js";
import { pick } from "../../data/labels.js";
import { thin } from "../../heads/calibrate.js";
import type { ClassCalibration } from "../../heads/class-offsets.js";
import { calibrateClasses } from "../../heads/class-offsets.js";
import type { OutOfFold } from "../../held-out/out-of-fold.js";
import { nearness } from "../../held-out/out-of-fold.js";
import type { Distance } from "../../kernels/prototypes/distances.js";

/** The ridges that each candidate tries, as multiples of S_w's mean eigenvalue. */
export const RIDGES = [0.0003, 0.003, 0.03, 0.3, 3];
const DISTANCES: readonly Distance[] = ["euclidean", "cosine"];

export interface Setting extends ClassCalibration {
  /** A place among the ridges. */
  readonly ridge: number;
  readonly distance: Distance;
}

/** The setting that suits the held-out rows of one ridge best, and their scores under its distance. */
export function judge(
  ridge: number,
  outOfFold: OutOfFold,
  truth: Int32Array,
  counts: Int32Array,
  distances: readonly Distance[] = DISTANCES,
): Setting & { readonly scores: Dense } {
  const rows = thin(range(truth.length), counts.length);
  return bestOf(
    distances.map((distance) => {
      const scores = nearness(outOfFold, rows, distance);
      return { ridge, distance, scores, ...calibrateClasses(scores, pick(truth, rows), counts) };
    }),
  );
}

/** That of least Brier score. */
export function bestOf<Judged extends Setting>(tried: readonly Judged[]): Judged {
  return tried[argmax(tried.map(({ brier }) => -brier))];
}
