// Shrinkage LDA at one shrinkage: inner products with the class means under (S_w + λ·I)⁻¹.
import {
  addScaled,
  type Dense,
  diagonalOf,
  identity,
  pickRows,
  sum,
  tabulate,
  transpose,
  zeros,
} from "../data/dense.js";
import type { Encoded } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import { gram, multiply, transposed } from "../kernels/algebra/product.js";
import type { GramProduct } from "../kernels/folds/entries.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";
import {
  columnRange,
  coordinates,
  meanRow,
  meansByClass,
  residuals,
  shiftRows,
  squaredLengths,
} from "../linalg/rows.js";
import { coefficientsByIteration, fitAt, type Products } from "./path.js";
import { meanEigenvalue, penaltyOf } from "./penalty.js";

/** That metric, for rows which are given in some form. All are measured from one point. */
export interface LdaMetric<Rows> {
  /** Classes × classes: the products among the means. */
  readonly among: Dense;
  place(rows: Rows): Steps<Products>;
}

/** The same, for a table known only by its Gram matrix. A row is given by its plain products with the table's rows. */
export interface GramMetric extends LdaMetric<Products> {
  /** For some of the table's own rows. */
  placeOwn(rows: ArrayLike<number>): Steps<Products>;
  /** Classes × rows: each mean times (S_w + λ·I)⁻¹, as a combination of the table's rows. */
  weights(): Steps<Dense>;
  readonly penalty: number;
}

/** From S_w itself, with these degrees of freedom, and the means (classes × columns). */
export function* scatterMetric(
  scatter: Dense,
  freedom: number,
  means: Dense,
  shrinkage: number,
): Steps<LdaMetric<Dense>> {
  const unit = meanEigenvalue(sum(diagonalOf(scatter)), freedom, scatter.rows);
  const fit = yield* fitAt({ matrix: scatter, targets: means }, penaltyOf(shrinkage, unit, sum(squaredLengths(means))));
  return { among: yield* coordinates(fit.whitenedTargets, fit.whitenedTargets), place: fit.predict };
}

/**
 * With the contrasts R as rows, S_w = Rᵀ·R, and by Woodbury's identity a product is
 * (a·b − (R·a)ᵀ·(R·Rᵀ + λ·I)⁻¹·(R·b)) / λ. Means and contrasts are sums of rows, so products with those give it all.
 * `dimension` is that of the rows' space.
 */
export function* gramMetric(
  gram: Dense,
  { classOf, counts }: Pick<Encoded, "classOf" | "counts">,
  dimension: number,
  shrinkage: number,
): Steps<GramMetric> {
  /** From table rows × any, the same sums as make the contrasts, and those that make the means. */
  const combine = (byRow: Dense): [Dense, Dense] => {
    const means = zeros(counts.length, byRow.columns);
    return [absorb(byRow, classOf, means, new Int32Array(counts.length)), means];
  };
  const [toContrasts, toMeans] = combine(gram).map(transpose);
  const [meansToContrasts, plainAmong] = combine(toMeans).map(transpose);
  const [matrix] = combine(toContrasts);
  const squares = diagonalOf(gram);
  const penalty = penaltyOf(shrinkage, meanEigenvalue(sum(diagonalOf(matrix)), matrix.rows, dimension), sum(squares));
  const fit = yield* fitAt({ matrix, targets: meansToContrasts }, penalty);

  const less = (plain: Float64Array, part: Float64Array): Float64Array => {
    for (let at = 0; at < plain.length; at++) part[at] = (plain[at] - part[at]) / penalty;
    return part;
  };
  function* place(contrasts: Dense, means: Dense, lengths: Float64Array): Steps<Products> {
    const { products, squares } = yield* fit.predict(contrasts);
    return { products: { ...means, values: less(means.values, products.values) }, squares: less(lengths, squares) };
  }
  return {
    penalty,
    among: (yield* place(meansToContrasts, plainAmong, diagonalOf(plainAmong))).products,
    place({ products, squares }): Steps<Products> {
      const [contrasts, means] = combine(transpose(products)).map(transpose);
      return place(contrasts, means, squares);
    },
    placeOwn: (rows) =>
      place(
        pickRows(toContrasts, rows),
        pickRows(toMeans, rows),
        Float64Array.from(rows, (row) => squares[row]),
      ),
    *weights(): Steps<Dense> {
      const [contrasts, means] = combine(identity(gram.rows));
      const part =
        contrasts.rows > 0 ? yield* multiply(fit.coefficients(), contrasts) : zeros(means.rows, means.columns);
      return { ...means, values: less(means.values, part.values) };
    },
  };
}

/**
 * For centred rows with this sum of squares, whose Gram matrix is known only by its products. Ridge regression on the classes'
 * indicators spans LDA's axes. The metric is then worked out exactly within that span, so an unfinished iteration does no harm.
 */
export function* iteratedMetric(
  product: GramProduct,
  { classOf, counts }: Encoded,
  squares: number,
  dimension: number,
  shrinkage: number,
): Steps<Pick<GramMetric, "among" | "weights" | "penalty">> {
  const rows = classOf.length;
  function* times(factor: Dense): Steps<Dense> {
    const found = yield* product(factor);
    const mean = meanRow(found);
    return shiftRows(found, () => mean);
  }
  const indicators = tabulate(rows, counts.length, (row, own) => Number(classOf[row] === own) - counts[own] / rows);
  const between = sum(diagonalOf(yield* meansByClass(yield* times(indicators), classOf, counts.length)));
  const penalty = penaltyOf(
    shrinkage,
    meanEigenvalue(Math.max(0, squares - between), rows - counts.length, dimension),
    squares,
  );
  const span = yield* coefficientsByIteration(times, columnRange(indicators, 0, counts.length - 1), penalty);
  const scores = yield* times(span);
  const means = yield* meansByClass(scores, classOf, counts.length);
  const matrix = yield* gram(transposed(residuals(scores, classOf, means)));
  addScaled(matrix.values, (yield* multiply(transposed(span), scores)).values, penalty);
  const fit = yield* fitAt({ matrix, targets: means }, RANK_TOLERANCE * sum(diagonalOf(matrix)) || 1);
  return {
    penalty,
    among: yield* coordinates(fit.whitenedTargets, fit.whitenedTargets),
    weights: () => coordinates(fit.coefficients(), span),
  };
}

/**
 * Welford's update: takes rows into their classes' `means` and `counts`, in place. A row x that joins n others with
 * mean m gives the contrast √(n/(n + 1))·(x − m). The contrasts' outer products add up to the gain in scatter.
 */
export function absorb({ rows, columns, values }: Dense, classOf: Int32Array, means: Dense, counts: Int32Array): Dense {
  const result = new Float64Array(values.length);
  const centres = means.values;
  let found = 0;
  for (let row = 0; row < rows; row++) {
    const others = counts[classOf[row]]++;
    const share = 1 / (others + 1);
    const factor = Math.sqrt(others * share);
    const from = row * columns;
    const own = classOf[row] * columns;
    const to = found * columns;
    for (let column = 0; column < columns; column++) {
      const gap = values[from + column] - centres[own + column];
      centres[own + column] += share * gap;
      result[to + column] = factor * gap;
    }
    if (others > 0) found++;
  }
  return { rows: found, columns, values: result.subarray(0, found * columns) };
}
