// Held-out rows as a nearest-mean model sees them.
import { type Dense, diagonalOf, rowOf, stack, sum, tabulate, zeros } from "../data/dense.js";
import type { Steps } from "../data/steps.js";
import { eigen } from "../kernels/algebra/eigen.js";
import { multiply } from "../kernels/algebra/product.js";
import type { Distance } from "../kernels/prototypes/distances.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";
import { coordinates, scaleEachColumn, scaleEachRow, squaredLengths } from "../linalg/rows.js";
import type { FoldProducts } from "../ridge/fold-products.js";

/** For each row x and prototype u, x·u and u·u about the mean of the prototypes. Both are rows × classes. */
export interface ClassProducts {
  readonly products: Dense;
  readonly norms: Dense;
}

/** The folds' held-out rows, fold after fold. */
export function joinProducts(results: readonly FoldProducts[]): ClassProducts {
  const products = stack(results.map((result) => result.products));
  const norms = zeros(products.rows, products.columns);
  let row = 0;
  for (const { products, among } of results) {
    const lengths = diagonalOf(among).map((squared) => Math.max(0, squared));
    for (const end = row + products.rows; row < end; row++) norms.values.set(lengths, row * norms.columns);
  }
  return { products, norms };
}

/** The same products, as if each row's prototypes had squared lengths that sum to `total`. */
export function rescaled({ products, norms }: ClassProducts, total: number): ClassProducts {
  const factor = (row: number): number => total / (sum(rowOf(norms, row)) || total);
  return { products: scaleEachRow(products, factor), norms: scaleEachRow(norms, factor) };
}

/** Rows that are already held out (rows × features), against fixed prototypes (classes × features). */
export function* against(rows: Dense, prototypes: Dense): Steps<ClassProducts> {
  const lengths = squaredLengths(prototypes);
  return {
    products: yield* coordinates(rows, prototypes),
    norms: tabulate(rows.rows, prototypes.rows, (_, j) => lengths[j]),
  };
}

/** The points (rows × discriminant axes) that have these inner products (rows × classes) with the class means. */
export function pointsWithProducts(products: Dense, means: Dense): Steps<Dense> {
  const squares = new Float64Array(means.columns);
  for (const [at, value] of means.values.entries()) squares[at % means.columns] += value * value;
  return multiply(
    products,
    scaleEachColumn(
      means,
      squares.map((value) => 1 / value),
    ),
  );
}

/** How near each of the given rows is to each prototype (rows × classes), in units of the prototypes' mean squared length. */
export function nearness({ products, norms }: ClassProducts, rows: Int32Array, distance: Distance): Dense {
  const { columns } = products;
  const scores = zeros(rows.length, columns);
  const { values } = scores;
  const [xu, uu] = [products.values, norms.values];
  for (let i = 0, to = 0; i < rows.length; i++) {
    const first = rows[i] * columns;
    let total = 0;
    for (let at = first; at < first + columns; at++) total += uu[at];
    const unit = total / columns || 1;
    for (let at = first; at < first + columns; at++) {
      if (distance === "euclidean") values[to++] = (xu[at] - uu[at] / 2) / unit;
      else values[to++] = uu[at] > 0 ? xu[at] / unit / Math.sqrt(uu[at] / unit) : 0;
    }
  }
  return scores;
}

/**
 * Held-out rows' distances to the prototypes (rows × classes), given the rows' squared lengths. Euclidean distances
 * are in units of the prototypes' root mean square length.
 */
export function relativeDistances(
  { products, norms }: ClassProducts,
  squares: Float64Array,
  distance: Distance,
): Dense {
  const result = zeros(products.rows, products.columns);
  for (const [row, xx] of squares.entries()) {
    const [xu, uu, line] = [rowOf(products, row), rowOf(norms, row), rowOf(result, row)];
    const unit = sum(uu) / uu.length || 1;
    for (let j = 0; j < line.length; j++) {
      line[j] =
        distance === "euclidean"
          ? Math.sqrt(Math.max(0, xx - 2 * xu[j] + uu[j]) / unit)
          : 1 - (xx > 0 && uu[j] > 0 ? xu[j] / Math.sqrt(xx) / Math.sqrt(uu[j]) : 0);
    }
  }
  return result;
}

/** The same within the prototypes' span, from inner products alone. */
export function* distancesInSpan({ products, among }: FoldProducts, distance: Distance): Steps<Dense> {
  const { values, vectors } = yield* eigen(among);
  const inverseLengths = values.map((value) => (value > RANK_TOLERANCE * values[0] ? 1 / Math.sqrt(value) : 0));
  const points = scaleEachColumn(yield* coordinates(products, vectors), inverseLengths);
  return relativeDistances(joinProducts([{ products, among }]), squaredLengths(points), distance);
}
