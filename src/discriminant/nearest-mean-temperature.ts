import { batches } from "../core/batches.js";
import type { Dense } from "../core/dense.js";
import { rowOf, stack, sum } from "../core/dense.js";
import type { Encoded } from "../core/labels.js";
import { pick } from "../core/labels.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { scaleRows } from "../kernels/columns.js";
import type { Scaling } from "../kernels/panel.js";
import { prototypeDistances } from "../kernels/prototypes.js";
import { calibrate, evenSample, thin } from "../linalg/calibrate.js";
import { squaredLengths } from "../linalg/rows.js";

const CALIBRATION_ROWS = 2000;

/** The inverse temperature that suits nearest mean on these rows, each left out in turn, relative to the means' squared length. */
export function* nearestMeanTemperature(
  view: View,
  scaling: Scaling,
  { classOf, counts }: Encoded,
  means: Dense,
): Steps<number> {
  const sample = thin(evenSample(classOf, counts.length, CALIBRATION_ROWS), counts.length);
  const sampleClasses = pick(classOf, sample);
  const unit = sum(squaredLengths(means)) / means.rows || 1;
  const parts: Dense[] = [];
  for (const { rows } of batches(view.selectRows(sample))) {
    parts.push(prototypeDistances(scaleRows(rows, scaling), means, "euclidean"));
    yield;
  }
  const scores = stack(parts);
  for (const [row, own] of sampleClasses.entries()) {
    const line = rowOf(scores, row);
    // Left out of its class's mean, a row is n / (n − 1) times as far from it.
    line[own] *= counts[own] / Math.max(1, counts[own] - 1);
    line.set(line.map((distance) => (-distance * distance) / 2 / unit));
  }
  return calibrate(scores, sampleClasses).inverseTemperature;
}
