// Ridge regression with a free intercept, in the terms of path.ts. As a Gaussian process, the centred targets y have the
// covariance σ²·(K + λ·I) / λ, for the centred Gram matrix K, and λ is the penalty under which they are most likely.
import {
  argmax,
  asRow,
  type Dense,
  diagonalOf,
  dot,
  identity,
  joinIndices,
  pickRows,
  pickValues,
  range,
  rowOf,
  sum,
  zeros,
} from "../data/dense.js";
import { pick } from "../data/labels.js";
import { centred } from "../data/measured.js";
import type { Steps } from "../data/steps.js";
import { gram } from "../kernels/algebra/product.js";
import { log } from "../kernels/math.js";
import { among, doublyCentred, meanRow, scaleEachRow } from "../linalg/rows.js";
import { fitAt, type Measure, measureAlong } from "./path.js";

/** The penalties to choose from, as multiples of K's mean eigenvalue: four a decade from 1e-8, which spectra need, to 100. */
export const RELATIVE_PENALTIES: readonly number[] = Array.from(range(41), (at) => {
  const quarters = [1, Math.sqrt(Math.sqrt(10)), Math.sqrt(10), Math.sqrt(Math.sqrt(1000))];
  return quarters[at % 4] * Number(`1e${(at >> 2) - 8}`);
});
/** A named penalty of 0 still needs a matrix that can be factored. */
const LEAST_RELATIVE_PENALTY = 1e-13;

export interface Regression {
  readonly penalty: number;
  /** Of the rows or the columns, whichever the fit was made from. */
  readonly coefficients: Float64Array;
  readonly intercept: number;
  /** For sets of the fit's rows, what a fit without the set would get wrong on each: its answer less the truth. */
  errorsWithout(sets: readonly Int32Array[]): Steps<Float64Array[]>;
}

/** A row's answer is the intercept, and its inner products with the training rows times the coefficients. */
export interface GramRegression extends Regression {
  /** (K + λ·I)⁻¹ among vectors that sum to 0. */
  inverse(): Steps<Dense>;
}

/** The log marginal likelihood of n rows, up to a constant, at the best σ. The measure is of K + λ·I in n − 1 dimensions. */
export function logLikelihood({ square, logDeterminant }: Measure, rows: number): number {
  return -((rows - 1) * log(Math.max(square, Number.MIN_VALUE)) + logDeterminant) / 2;
}

function likeliest(measures: readonly Measure[], rows: number): number {
  return RELATIVE_PENALTIES[argmax(measures.map((measure) => logLikelihood(measure, rows)))];
}

/** The mean eigenvalue of a centred Gram or scatter matrix of these rows. Rows that are all alike have any unit. */
function unitOf(matrix: Dense, rows: number): number {
  const unit = sum(diagonalOf(matrix)) / rows;
  return unit > Number.MIN_VALUE / Number.EPSILON ? unit : 1;
}

/** The values divided by `unit`, plus `shift`, in place. */
function rescale(values: Float64Array, unit: number, shift: number): void {
  for (let at = 0; at < values.length; at++) values[at] = values[at] / unit + shift;
}

/** From the rows' inner products, measured from any point near them. A `penalty` of null is chosen. */
export function* regressByGram(products: Dense, values: Float64Array, penalty: number | null): Steps<GramRegression> {
  const rows = values.length;
  const centre = meanRow(products);
  const matrix = doublyCentred(products, centre);
  const unit = unitOf(matrix, rows);
  // Centring leaves the constant vector an eigenvalue of 0. It gets one of 1, so that small penalties lose no digits.
  rescale(matrix.values, unit, 1 / rows);
  const path = { matrix, targets: asRow(centred(values)) };
  const measures = penalty === null ? yield* measureAlong(path, RELATIVE_PENALTIES) : [];
  const lessConstant = ({ square, logDeterminant }: Measure, at: number): Measure => ({
    square,
    logDeterminant: logDeterminant - log(1 + RELATIVE_PENALTIES[at]),
  });
  const ridge = penalty === null ? likeliest(measures.map(lessConstant), rows) : relativePenalty(penalty, unit);
  const fit = yield* fitAt(path, ridge);
  const dual = centred(fit.coefficients().values);
  const coefficients = dual.map((value) => value / unit);
  const unitRows = (some: Int32Array): Dense => {
    const result = zeros(some.length, rows);
    for (let at = 0; at < some.length; at++) result.values[at * rows + some[at]] = 1;
    return result;
  };
  function* inverseAmong(whitened: Dense, times: number): Steps<Dense> {
    const among = yield* gram(whitened);
    rescale(among.values, times, -1 / (rows * (1 + ridge) * times));
    return among;
  }
  return {
    penalty: ridge * unit,
    coefficients,
    intercept: sum(values) / rows - dot(centre, coefficients),
    *inverse(): Steps<Dense> {
      return yield* inverseAmong(yield* fit.whiten(identity(rows)), unit);
    },
    *errorsWithout(sets): Steps<Float64Array[]> {
      // In order, the rows of the identity begin with the same zeros, which the solver skips.
      const all = joinIndices(sets).sort();
      const whitened = yield* fit.whiten(unitRows(all));
      const placeOf = new Int32Array(rows);
      for (const [at, row] of all.entries()) placeOf[row] = at;
      const errors = [];
      for (const set of sets) {
        const complement = yield* inverseAmong(pickRows(whitened, pick(placeOf, set)), 1);
        errors.push(yield* errorsFrom(complement, pickValues(dual, set)));
      }
      return errors;
    },
  };
}

/** At the penalty that the `distinct` rows choose, as many times over as each of those is repeated. */
export function* regressReplicates(products: Dense, values: Float64Array, distinct: Int32Array): Steps<GramRegression> {
  if (distinct.length === values.length) return yield* regressByGram(products, values, null);
  const { penalty } = yield* regressByGram(among(products, distinct), pickValues(values, distinct), null);
  return yield* regressByGram(products, values, (penalty * values.length) / distinct.length);
}

/** The columns of a tall table, as the sums that a fit needs. */
export interface Scattered {
  /** Fᵀ·F, for the centred features F. */
  readonly scatter: Dense;
  /** Fᵀ·y */
  readonly products: Float64Array;
  /** Some rows of F. */
  featuresOf(rows: Int32Array): Steps<Dense>;
}

/** The same fit from the scatter of the columns, which is quicker where the rows outnumber them. */
export function* regressByScatter(
  { scatter, products, featuresOf }: Scattered,
  values: Float64Array,
  penalty: number | null,
): Steps<Regression> {
  const [rows, y] = [values.length, centred(values)];
  const unit = unitOf(scatter, rows);
  const scale = Math.sqrt(unit);
  const path = {
    matrix: scaleEachRow(scatter, () => 1 / unit),
    targets: asRow(products.map((value) => value / scale)),
  };
  const measures = penalty === null ? yield* measureAlong(path, RELATIVE_PENALTIES) : [];
  // K has the scatter's eigenvalues, and zeros for the rest.
  const asOfGram = ({ square, logDeterminant }: Measure, at: number): Measure => ({
    square: Math.max(dot(y, y) - square, Number.EPSILON * square) / RELATIVE_PENALTIES[at],
    logDeterminant: logDeterminant + (rows - 1 - scatter.rows) * log(RELATIVE_PENALTIES[at]),
  });
  const ridge = penalty === null ? likeliest(measures.map(asOfGram), rows) : relativePenalty(penalty, unit);
  const fit = yield* fitAt(path, ridge);
  const coefficients = fit.coefficients().values.map((value) => value / scale);
  return {
    penalty: ridge * unit,
    coefficients,
    intercept: sum(values) / rows,
    *errorsWithout(sets): Steps<Float64Array[]> {
      const errors = [];
      for (const set of sets) {
        const features = yield* featuresOf(set);
        const complement = yield* gram(yield* fit.whiten(features));
        rescale(complement.values, -unit, -1 / rows);
        for (let at = 0; at < set.length; at++) complement.values[at * (set.length + 1)] += 1;
        const residuals = Float64Array.from(set, (row, at) => y[row] - dot(rowOf(features, at), coefficients));
        errors.push(yield* errorsFrom(complement, residuals));
      }
      return errors;
    },
  };
}

function relativePenalty(penalty: number, unit: number): number {
  return Math.min(Math.max(penalty / unit, LEAST_RELATIVE_PENALTY), 1 / Number.EPSILON / Number.EPSILON);
}

/** −(I − H)⁻¹·r among a set's rows, for the hat matrix H and the residuals r. Both may be given times one factor. */
function* errorsFrom(complement: Dense, residuals: Float64Array): Steps<Float64Array> {
  const least = Number.EPSILON * Math.max(sum(diagonalOf(complement)), Number.EPSILON);
  const fit = yield* fitAt({ matrix: complement, targets: asRow(residuals) }, least);
  return fit.coefficients().values.map((value) => -value);
}
