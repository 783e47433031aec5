import type { Matrix } from "ml-matrix";
import {
  type ColumnMap,
  columnEffects,
  coveringRows,
  inAllColumns,
  keptColumns,
  loadColumnMap,
} from "../columns/column-map.js";
import { loadRadialFeatures, type RadialFeatures, radialFeatures } from "../columns/radial-features.js";
import { batches, requireFinite } from "../data/batches.js";
import { type Dense, joinColumns, stack, toMatrix } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import { finish } from "../data/steps.js";
import { View } from "../data/view.js";
import { multiply, project } from "../kernels/algebra/product.js";
import { shiftRows } from "../linalg/rows.js";
import type { Saved } from "../saved/load.js";

/** features = scaled columns · basis · mix − offset */
export interface Projection {
  readonly columns: ColumnMap;
  /** Under the RBF kernel, what takes the place of the scaled columns. */
  readonly radial?: RadialFeatures;
  /** Kept columns, or landmarks, × shared features. An ensemble's members share it. */
  readonly basis: Dense;
  /** Shared features × this model's features; null where they are the same. */
  readonly mix: Dense | null;
  readonly offset: Float64Array;
}

/** One term of a model's answers: a projection, and each answer's change for one unit of each feature (answers × features). */
export interface AnswerPart {
  readonly projection: Projection;
  readonly slopes: Dense;
}

function applyProjection({ columns, radial, basis, mix, offset }: Projection, view: View): Dense {
  const rows = keptColumns(view, columns.kept);
  const shared = radial
    ? project(View.of(radialFeatures(radial, rows, columns.scaling)), basis)
    : project(rows, basis, columns.scaling);
  return shiftRows(mix === null ? shared : project(View.of(shared), mix), () => offset);
}

/** The projections' features side by side, for a batch of rows. */
export function applyProjections(projections: readonly Projection[], view: View): Dense {
  const parts = projections.map((projection) => applyProjection(projection, view));
  return parts.length === 1 ? parts[0] : joinColumns(parts);
}

export function transformRows(projections: readonly Projection[], view: View): Matrix {
  return toMatrix(
    stack(Array.from(batches(view), ({ first, rows }) => requireFinite(applyProjections(projections, rows), first))),
  );
}

/** Kept columns × features. */
export function linearWeights({ radial, basis, mix }: Projection): Dense {
  if (radial === undefined) return mix === null ? basis : finish(multiply(basis, mix));
  throw new EvofeatError(
    "UNSUPPORTED",
    'Under kernel "rbf" the features are not linear in the columns, so there is no basis and no importance. Set kernel to "linear".',
    { option: "kernel" },
  );
}

/** One row for each of the caller's columns, zero for a constant one, and one column a feature. */
export function basisMatrix(projection: Projection, featureCount: number): Matrix {
  return toMatrix(inAllColumns(linearWeights(projection), projection.columns, featureCount));
}

/** The caller's columns × features: the change in each feature for one training deviation of each column. */
export function featureEffects(projection: Projection, featureCount: number): Dense {
  return columnEffects(linearWeights(projection), projection.columns, featureCount);
}

/** The same projection, with bounds that also take in these rows. */
export function projectionCovering(projection: Projection, view: View | null): Projection {
  return { ...projection, columns: coveringRows(projection.columns, view) };
}

export function loadProjection(saved: Saved, featureCount: number): Projection {
  const columns = loadColumnMap(saved.field("columns"), featureCount);
  const radial = saved.field("radial").ifPresent((field) => loadRadialFeatures(field, columns.kept.length));
  const basis = saved.field("basis").dense({ rows: radial?.landmarks.columns ?? columns.kept.length });
  const mix = saved.field("mix").optional((field) => field.dense({ rows: basis.columns }));
  return { columns, radial, basis, mix, offset: saved.field("offset").floats((mix ?? basis).columns) };
}
