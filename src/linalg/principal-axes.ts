import { type Dense, range, rowRange, tabulate } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import type { Steps } from "../data/steps.js";
import { View } from "../data/view.js";
import { classMoments } from "../kernels/algebra/columns.js";
import { eigen } from "../kernels/algebra/eigen.js";
import { gram, multiply, transposed } from "../kernels/algebra/product.js";
import { type Scaling, unbounded } from "../kernels/panel.js";
import { coordinates, meansByClass, scaleEachColumn, scaleEachRow } from "./rows.js";

/** An axis whose sum of squares is below this share of the largest is rounding, not data. */
export const RANK_TOLERANCE = 1e-10;
/** The eigensolver holds two matrices of this side in Wasm memory, and its time is cubic in it. */
export const MOST_SIDE = 8000;

/** The principal axes of centred rows, found through the smaller Gram matrix and never built unless asked for. */
export interface PrincipalAxes {
  /** Of the scatter matrix: the rows' sum of squares along each axis, from the largest down. */
  readonly eigenvalues: Float64Array;
  /** The coordinates of some of the rows: rows × axes. */
  scores(rows: Int32Array): Steps<Dense>;
  /** The coordinates of rows that the axes have not seen: rows × axes. */
  place(unseen: View): Steps<Dense>;
  /** The coordinates of the class means: classes × axes. */
  means(classOf: Int32Array, counts: Int32Array): Steps<Dense>;
  /** Turns combinations of the first axes (features × axes) into a basis: columns of the view × features. */
  lift(combinations: Dense): Steps<Dense>;
}

export function requireSide({ rows, columns }: View): void {
  if (Math.min(rows, columns) <= MOST_SIDE) return;
  throw new EvofeatError(
    "LIMIT_EXCEEDED",
    `X has ${rows} rows and ${columns} columns, and the smaller of the two may be at most ${MOST_SIDE}. ` +
      "Reduce the rows by sampling, or the columns with MRMR in a Pipeline.",
  );
}

/** The eigenvectors of the smaller Gram matrix whose eigenvalues count, against `scale` or the largest of them. */
function* decompose(
  view: View,
  scaling?: Scaling,
  scale?: number,
): Steps<{ eigenvalues: Float64Array; vectors: Dense }> {
  const operand = { view, scaling, transposed: view.rows > view.columns };
  const { values, vectors } = yield* eigen(yield* gram(operand));
  const eigenvalues = values.filter((value) => value > RANK_TOLERANCE * (scale ?? values[0]));
  return { eigenvalues, vectors: rowRange(vectors, 0, eigenvalues.length) };
}

export function* principalAxes(view: View, forNewRows?: Scaling): Steps<PrincipalAxes> {
  const scaling = forNewRows && unbounded(forNewRows);
  const { eigenvalues, vectors } = yield* decompose(view, scaling);
  const combine = (combinations: Dense): Steps<Dense> =>
    multiply(combinations, rowRange(vectors, 0, combinations.columns));
  if (view.rows > view.columns) {
    const place = (rows: View): Steps<Dense> => multiply({ view: rows, scaling: forNewRows }, transposed(vectors));
    return {
      eigenvalues,
      scores: (rows) => place(view.selectRows(rows)),
      place,
      *means(classOf, counts): Steps<Dense> {
        return yield* coordinates((yield* classMoments(view, classOf, counts, scaling)).means, vectors);
      },
      lift: (combinations) =>
        multiply(transposed(rowRange(vectors, 0, combinations.columns)), transposed(combinations)),
    };
  }
  // With X·Xᵀ = U·Λ·Uᵀ, the scores are U·√Λ and the axes Xᵀ·U / √Λ.
  const lengths = eigenvalues.map(Math.sqrt);
  const scores = (rows: Int32Array): Dense =>
    tabulate(rows.length, eigenvalues.length, (i, axis) => vectors.values[axis * view.rows + rows[i]] * lengths[axis]);
  return {
    eigenvalues,
    *scores(rows): Steps<Dense> {
      yield;
      return scores(rows);
    },
    *place(unseen): Steps<Dense> {
      const products = yield* multiply({ view: unseen, scaling: forNewRows }, { view, scaling, transposed: true });
      return scaleEachColumn(
        yield* coordinates(products, vectors),
        lengths.map((length) => 1 / length),
      );
    },
    means: (classOf, counts) => meansByClass(scores(range(view.rows)), classOf, counts.length),
    *lift({ rows, columns, values }): Steps<Dense> {
      const weights = yield* combine(tabulate(rows, columns, (i, axis) => values[i * columns + axis] / lengths[axis]));
      return yield* multiply({ view, scaling, transposed: true }, transposed(weights));
    },
  };
}

/** An orthonormal basis of what a matrix's rows span (rank × the matrix's columns), by falling sum of squares. */
export function* rowSpace(matrix: Dense, scale?: number): Steps<{ eigenvalues: Float64Array; axes: Dense }> {
  const { eigenvalues, vectors } = yield* decompose(View.of(matrix), undefined, scale);
  if (matrix.rows > matrix.columns) return { eigenvalues, axes: vectors };
  return {
    eigenvalues,
    axes: yield* multiply(
      scaleEachRow(vectors, (axis) => 1 / Math.sqrt(eigenvalues[axis])),
      matrix,
    ),
  };
}
