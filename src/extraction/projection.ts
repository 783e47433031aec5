import type { Matrix } from "ml-matrix";
import { batches, requireFinite } from "../core/batches.js";
import { type Dense, rowOf, stack, toMatrix, zeros } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import type { Saved } from "../core/load.js";
import { finish, type Steps } from "../core/steps.js";
import { View } from "../core/view.js";
import { multiply, project } from "../kernels/product.js";
import { type ColumnMap, keptColumns, loadColumnMap } from "../preprocess/column-map.js";
import type { PrincipalAxes } from "./principal-axes.js";
import { shiftRows } from "./rows.js";

/** One GiB of f64. */
const MOST_BASIS_CELLS = 1 << 27;

/** features = scaled columns · basis · mix − offset */
export interface Projection {
  readonly columns: ColumnMap;
  /** One row for each kept column. An ensemble's members share it. */
  readonly basis: Dense;
  /** From the shared features to this model's; null where they are the same. */
  readonly mix: Dense | null;
  readonly offset: Float64Array;
}

/** The projection onto combinations of the principal axes, one a row. */
export function* liftProjection(
  { columns, axes }: { columns: ColumnMap; axes: PrincipalAxes },
  combinations: Dense,
  offset: Float64Array = new Float64Array(combinations.rows),
): Steps<Projection> {
  if (combinations.rows * columns.kept.length > MOST_BASIS_CELLS) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `${combinations.rows} features of ${columns.kept.length} columns make a basis of over ${MOST_BASIS_CELLS} numbers. ` +
        "Set components to fewer.",
    );
  }
  return { columns, basis: yield* axes.lift(combinations), mix: null, offset };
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
