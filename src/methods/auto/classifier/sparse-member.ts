// A member of a sparse table whose Gram matrix would be larger than the table itself.

import { keptColumns } from "../../../columns/column-map.js";
import type { ScalingName } from "../../../columns/weighting.js";
import { WEIGHTINGS, weightColumns } from "../../../columns/weighting.js";
import { dot } from "../../../data/dense.js";
import { pick } from "../../../data/labels.js";
import { fullestColumns } from "../../../data/sparse.js";
import type { Steps } from "../../../data/steps.js";
import type { Table } from "../../../data/table.js";
import { withColumns } from "../../../data/table.js";
import type { View } from "../../../data/view.js";
import { nearestOf } from "../../../heads/fit-nearest.js";
import { refittedDistances } from "../../../held-out/refit.js";
import { multiply, transposed } from "../../../kernels/algebra/product.js";
import { withGramProduct } from "../../../kernels/folds/entries.js";
import { unbounded } from "../../../kernels/panel.js";
import { requireBasisSize } from "../../../models/lift.js";
import { axesByGram } from "../../../ridge/gram-axes.js";
import { iteratedMetric } from "../../../ridge/metric.js";
import type { ShrinkageParts } from "../../baselines/shrinkage-lda.js";
import type { ClassCandidate } from "./candidates.js";

/** Up to this side, a Cholesky factorisation is as quick. */
const MOST_DIRECT_SIDE = 1500;
/** It reads the columns that have most entries. The others are too rare to learn much from, and would be most of the model. */
const MOST_COLUMNS = 1 << 18;

export function isSolvedByIteration(view: View): boolean {
  return Math.min(view.rows, view.columns) > MOST_DIRECT_SIDE && view.isSparse;
}

/** Its shrinkage and its head are those that the folds found. Null where every class has the same mean. */
export function* fitByIteration(
  table: Table,
  scaling: ScalingName,
  { shrinkage, calibration, refitted }: ClassCandidate,
): Steps<ShrinkageParts | null> {
  const { classes, counts } = table.target;
  const fullest = fullestColumns(table.view.entries(), table.view.columns, MOST_COLUMNS);
  const view = table.view.selectColumns(fullest).compacted();
  const { columns: own } = yield* weightColumns(withColumns(table, view), WEIGHTINGS[scaling]);
  const rows = { view: keptColumns(view, own.kept), scaling: unbounded(own.scaling) };
  const columns = { ...own, kept: pick(fullest, own.kept) };
  const [deviations, dimension] = [columns.deviations as Float64Array, columns.kept.length];
  requireBasisSize(counts.length - 1, Math.max(dimension, rows.view.rows));
  const size = { rows: rows.view.rows, squares: rows.view.rows * dot(deviations, deviations) };
  const metric = yield* withGramProduct(rows.view, rows.scaling, (times) =>
    iteratedMetric(times, table.target, size.squares, dimension, shrinkage),
  );
  const axes = yield* axesByGram(metric, size, dimension);
  if (axes === null) return null;
  const { weights, offset, means } = axes;
  const projection = { columns, basis: yield* multiply(transposed(rows), weights), mix: null, offset };
  const genuine = yield* refittedDistances(refitted, calibration.distance);
  return {
    options: { components: means.columns, shrinkage, scaling, kernel: "linear", distance: calibration.distance },
    parts: { ...nearestOf({ means, counts }, calibration, genuine), projection, classes, counts },
  };
}
