// The one solver. Every method that whitens or regularises asks it for (M + λ·I)⁻¹ applied to some targets.
import { addScaled, type Dense, rowOf, stack, zeros } from "../data/dense.js";
import type { Steps } from "../data/steps.js";
import { cholesky, solveRows, solveRowsBack } from "../kernels/algebra/cholesky.js";
import { tridiagonalMeasures, tridiagonalProducts } from "../kernels/folds/tridiagonal.js";
import { coordinates, scaleEachColumn, squaredLengths } from "../linalg/rows.js";

/** The fits of some targets at every penalty λ. */
export interface RidgePath<Square = Dense | Float64Array> {
  /** M: a Gram or scatter matrix, or only its eigenvalues where everything is given in its principal axes. */
  readonly matrix: Square;
  /** One target a row, as long as M's side. */
  readonly targets: Dense;
}

/** Some rows' inner products under (M + λ·I)⁻¹. */
export interface Products {
  /** Rows × targets. */
  readonly products: Dense;
  /** Each row's with itself. */
  readonly squares: Float64Array;
}

/** The path at one penalty. */
export interface RidgeFit {
  /** Maps rows so that their plain inner products are those under (M + λ·I)⁻¹. */
  whiten(rows: Dense): Steps<Dense>;
  readonly whitenedTargets: Dense;
  predict(rows: Dense): Steps<Products>;
  /** (M + λ·I)⁻¹·t for each target t, one a row. */
  coefficients(): Dense;
}

/** A matrix W with W·Wᵀ = (M + λ·I)⁻¹, as rows·W and rows·Wᵀ. */
interface Backend {
  whiten(rows: Dense): Steps<Dense>;
  complete(whitened: Dense): Dense;
}

/** For a positive penalty. `predictAlong` is quicker where many penalties are only to be compared. */
export function* fitAt({ matrix, targets }: RidgePath, penalty: number): Steps<RidgeFit> {
  const { whiten, complete } =
    matrix instanceof Float64Array ? byEigenvalues(matrix, penalty) : byCholesky(yield* cholesky(matrix, penalty));
  const whitenedTargets = yield* whiten(targets);
  return {
    whiten,
    whitenedTargets,
    *predict(rows): Steps<Products> {
      const whitened = yield* whiten(rows);
      const products =
        rows.columns > 0 ? yield* coordinates(whitened, whitenedTargets) : zeros(rows.rows, targets.rows);
      return { products, squares: squaredLengths(whitened) };
    },
    coefficients: () => complete(whitenedTargets),
  };
}

function byEigenvalues(eigenvalues: Float64Array, penalty: number): Backend {
  const factors = eigenvalues.map((value) => 1 / Math.sqrt(value + penalty));
  return {
    *whiten(rows): Steps<Dense> {
      yield;
      return scaleEachColumn(rows, factors);
    },
    complete: (whitened) => scaleEachColumn(whitened, factors),
  };
}

function byCholesky(factor: Dense): Backend {
  return {
    whiten: (rows) => solveRows(factor, rows),
    complete: (whitened) => solveRowsBack(factor, whitened),
  };
}

/** For each penalty, the targets' and then the rows' products with the targets, from one tridiagonal form of M. */
export function predictAlong(
  { matrix, targets }: RidgePath<Dense>,
  rows: Dense,
  penalties: readonly number[],
): Steps<Dense[]> {
  return tridiagonalProducts(matrix, stack([targets, rows]), targets.rows, penalties);
}

/** What the likelihood of a target t needs at one penalty. */
export interface Measure {
  /** tᵀ·(M + λ·I)⁻¹·t */
  readonly square: number;
  /** Of M + λ·I. */
  readonly logDeterminant: number;
}

/** For each penalty, the measure of the first target, from one tridiagonal form of M. Its eigenvalues are not far from 1. */
export function measureAlong({ matrix, targets }: RidgePath<Dense>, penalties: readonly number[]): Steps<Measure[]> {
  return tridiagonalMeasures(matrix, rowOf(targets, 0), penalties);
}

/** Iteration ends once every residual is this part of its target, or after so many rounds, which only regularises a little more. */
const [SOLVED, MOST_ROUNDS] = [1e-3, 100];

/**
 * (M + λ·I)⁻¹·t for each column t of `targets`, where M is known only by its products. It takes conjugate residuals, which fall
 * steadily even where M is singular.
 */
export function* coefficientsByIteration(
  times: (factor: Dense) => Steps<Dense>,
  targets: Dense,
  penalty: number,
): Steps<Dense> {
  const copy = ({ rows, columns, values }: Dense): Dense => ({ rows, columns, values: values.slice() });
  const [solution, residual] = [zeros(targets.rows, targets.columns), copy(targets)];
  let [direction, moved] = [copy(solution), copy(solution)];
  const sizes = columnProducts(targets, targets);
  let last = sizes;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const applied = yield* times(residual);
    addScaled(applied.values, residual.values, penalty);
    const energy = columnProducts(residual, applied);
    const turns = energy.map((value, at) => value / last[at] || 0);
    [direction, moved] = [addColumns(copy(residual), direction, turns), addColumns(applied, moved, turns)];
    const steps = columnProducts(moved, moved).map((square, at) => (square > 0 ? energy[at] / square : 0));
    addColumns(solution, direction, steps);
    addColumns(
      residual,
      moved,
      steps.map((step) => -step),
    );
    last = energy;
    if (columnProducts(residual, residual).every((square, at) => square <= SOLVED * SOLVED * sizes[at])) break;
  }
  return solution;
}

function columnProducts({ rows, columns, values }: Dense, other: Dense): Float64Array {
  const totals = new Float64Array(columns);
  for (let row = 0, at = 0; row < rows; row++)
    for (let j = 0; j < columns; j++, at++) totals[j] += values[at] * other.values[at];
  return totals;
}

/** Adds each column of `part`, times its factor, to `total`, and gives that. */
function addColumns(total: Dense, { rows, columns, values }: Dense, factors: Float64Array): Dense {
  for (let row = 0, at = 0; row < rows; row++)
    for (let j = 0; j < columns; j++, at++) total.values[at] += factors[j] * values[at];
  return total;
}
