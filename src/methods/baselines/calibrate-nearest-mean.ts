import { batches } from "../../data/batches.js";
import type { Dense } from "../../data/dense.js";
import { rowOf, stack } from "../../data/dense.js";
import type { Encoded } from "../../data/labels.js";
import { pick } from "../../data/labels.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { evenSample, thin } from "../../heads/calibrate.js";
import { calibrateClasses } from "../../heads/class-offsets.js";
import { type Calibrated, distanceUnit, genuineRows, rejectionFrom } from "../../heads/head.js";
import { scaleRows } from "../../kernels/algebra/columns.js";
import type { Scaling } from "../../kernels/panel.js";
import { prototypeDistances } from "../../kernels/prototypes/distances.js";
import { scaleEachRow } from "../../linalg/rows.js";

const CALIBRATION_ROWS = 2000;

/** Calibrates nearest mean on its own rows, placed as far out as new rows would lie. `means` is classes × the view's columns. */
export function* calibrateNearestMean(
  view: View,
  scaling: Scaling,
  { classOf, counts }: Encoded,
  means: Dense,
): Steps<Calibrated> {
  const sample = thin(evenSample(classOf, counts.length, CALIBRATION_ROWS), counts.length);
  const truth = pick(classOf, sample);
  const unit = distanceUnit(means, "euclidean") || 1;
  const parts: Dense[] = [];
  for (const { rows } of batches(view.selectRows(sample))) {
    parts.push(prototypeDistances(scaleRows(rows, scaling), means, "euclidean"));
    yield;
  }
  const distances = scaleEachRow(stack(parts), () => 1 / unit);
  // A class's own rows lie at (n − 1)/n of tr(Σ) from its mean, in squared distance, and new rows at (n + 1)/n of it.
  for (const [row, own] of truth.entries()) {
    rowOf(distances, row)[own] *= Math.sqrt((counts[own] + 1) / Math.max(1, counts[own] - 1));
  }
  const scores = { ...distances, values: distances.values.map((distance) => (-distance * distance) / 2) };
  return {
    ...calibrateClasses(scores, truth, counts),
    rejection: rejectionFrom(genuineRows(distances, truth, counts)),
  };
}
