import type { Matrix } from "ml-matrix";
import { batches, requireFinite } from "../core/batches.js";
import { type Dense, rowOf, stack, toMatrix, zeros } from "../core/dense.js";
import type { Saved } from "../core/load.js";
import { finish } from "../core/steps.js";
import { View } from "../core/view.js";
import { multiply, project } from "../kernels/product.js";
import { shiftRows } from "../linalg/rows.js";
import { type ColumnMap, keptColumns, loadColumnMap } from "./column-map.js";

/** features = scaled columns · basis · mix − offset */
export interface Projection {
  readonly columns: ColumnMap;
  /** Kept columns × shared features. An ensemble's members share it. */
  readonly basis: Dense;
  /** Shared features × this model's features; null where they are the same. */
  readonly mix: Dense | null;
  readonly offset: Float64Array;
}

export function applyProjection({ columns, basis, mix, offset }: Projection, view: View): Dense {
  const shared = project(keptColumns(view, columns.kept), basis, columns.scaling);
  return shiftRows(mix === null ? shared : project(View.of(shared), mix), () => offset);
}

export function transformRows(projection: Projection, view: View): Matrix {
  return toMatrix(
    stack(Array.from(batches(view), ({ first, rows }) => requireFinite(applyProjection(projection, rows), first))),
  );
}

/** One row for each of the caller's columns, zero for a constant one, and one column a feature. */
export function basisMatrix({ columns, basis, mix }: Projection, featureCount: number): Matrix {
  const own = mix === null ? basis : finish(multiply(basis, mix));
  const full = zeros(featureCount, own.columns);
  for (const [row, column] of columns.kept.entries()) rowOf(full, column).set(rowOf(own, row));
  return toMatrix(full);
}

export function loadProjection(saved: Saved, featureCount: number): Projection {
  const columns = loadColumnMap(saved.field("columns"), featureCount);
  const basis = saved.field("basis").dense({ rows: columns.kept.length });
  const mix = saved.field("mix").optional((field) => field.dense({ rows: basis.columns }));
  return { columns, basis, mix, offset: saved.field("offset").floats((mix ?? basis).columns) };
}
