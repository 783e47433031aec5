// Inner products under (S_w + ridge·I)⁻¹, through a Cholesky factor of the smaller of two matrices.
import { type Dense, diagonalOf, pickRows, sum, zeros } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { View } from "../../data/view.js";
import { cholesky, solveRows } from "../../kernels/algebra/cholesky.js";
import { scaleRows } from "../../kernels/algebra/columns.js";
import { multiply } from "../../kernels/algebra/product.js";
import { coordinates, squaredLengths } from "../../linalg/rows.js";
import {
  absorb,
  type Example,
  indicesIn,
  labelOf,
  type Memory,
  measuredFrom,
  operandOf,
  type Sums,
} from "./examples.js";

/** Some rows' products, all measured from one point that the metric chose. */
export interface Products {
  /** Rows × classes: each row's product with each class mean. */
  readonly toMeans: Dense;
  /** Each row's product with itself. */
  readonly squares: Float64Array;
}

export interface Metric {
  /** Classes × classes: the products among the means. */
  readonly among: Dense;
  ofRows(view: View): Steps<Products>;
  /** For one or more of the memory's own examples. */
  ofExamples(examples: readonly Example[]): Steps<Products>;
}

export function metricOf(memory: Memory, shrinkage: number): Steps<Metric> {
  return memory.sums === null ? byExamples(memory, shrinkage) : byColumns(memory.sums, shrinkage);
}

/**
 * The factor of S_w + ρ·u·I or its dual, where ρ = shrinkage / (1 − shrinkage) and u is S_w's mean eigenvalue. The ridge
 * stays well above the rounding in `squares`, the sum of squares that the scatter was worked out from.
 */
function* factorOf(scatter: Dense, freedom: number, squares: number, shrinkage: number): Steps<[Dense, number]> {
  const unit = sum(diagonalOf(scatter)) / Math.min(freedom, scatter.rows) || 0;
  const ratio = Math.min(Math.max(shrinkage / (1 - shrinkage), 1e-6), 1e9);
  const ridge = Math.max(ratio * unit, 1e-10 * squares) || 1;
  return [yield* cholesky(scatter, ridge), ridge];
}

/** With L·Lᵀ = S_w + ridge·I, a product is (L⁻¹·a)·(L⁻¹·b). */
function* byColumns({ means, scatter, freedom }: Sums, shrinkage: number): Steps<Metric> {
  const origin = means.values.subarray(0, means.columns);
  const scaling = measuredFrom(origin);
  const shifted = scaleRows(View.of(means), scaling);
  const [factor] = yield* factorOf(scatter, freedom, sum(squaredLengths(shifted)), shrinkage);
  const whitenedMeans = yield* solveRows(factor, shifted);
  function* ofRows(view: View): Steps<Products> {
    const whitened = yield* solveRows(factor, scaleRows(view, scaling));
    return { toMeans: yield* coordinates(whitened, whitenedMeans), squares: squaredLengths(whitened) };
  }
  return {
    among: yield* coordinates(whitenedMeans, whitenedMeans),
    ofRows,
    ofExamples: (examples) => ofRows(operandOf(examples, origin).view),
  };
}

/**
 * With the contrasts Z as rows, S_w = Zᵀ·Z. By Woodbury's identity, with L·Lᵀ = Z·Zᵀ + ridge·I, a product is
 * (a·b − (L⁻¹·Z·a)·(L⁻¹·Z·b)) / ridge. Means and contrasts are sums of examples, so products with those give it all.
 */
function* byExamples({ classes, examples, products }: Memory, shrinkage: number): Steps<Metric> {
  const classOf = indicesIn(classes, examples.map(labelOf));
  const known = operandOf(examples, examples[0].values);
  /** From examples × rows, the rows' products with the contrasts and with the means, each with a line for each row. */
  const split = (byExample: Dense): [Dense, Dense] => {
    const means = zeros(classes.length, byExample.columns);
    return [transpose(absorb(byExample, classOf, means, new Int32Array(classes.length))), transpose(means)];
  };
  const [toContrasts, toMeans] = split(products);
  const [meansToContrasts, among] = split(toMeans);
  const scatter = absorb(
    toContrasts,
    classOf,
    zeros(classes.length, toContrasts.columns),
    new Int32Array(classes.length),
  );
  const squares = diagonalOf(products);
  const [factor, ridge] = yield* factorOf(scatter, scatter.rows, sum(squares), shrinkage);
  const solvedMeans = yield* solveRows(factor, meansToContrasts);

  const less = (plain: Float64Array, part: Float64Array): Float64Array => {
    for (let at = 0; at < plain.length; at++) part[at] = (plain[at] - part[at]) / ridge;
    return part;
  };
  function* whiten(contrasts: Dense, means: Dense, lengths: Float64Array): Steps<Products> {
    const solved = yield* solveRows(factor, contrasts);
    const { values } = solved.columns > 0 ? yield* coordinates(solved, solvedMeans) : zeros(means.rows, means.columns);
    return {
      toMeans: { ...means, values: less(means.values, values) },
      squares: less(lengths, squaredLengths(solved)),
    };
  }
  return {
    among: (yield* whiten(meansToContrasts, among, diagonalOf(among))).toMeans,
    *ofRows(view): Steps<Products> {
      const rows = scaleRows(view, known.scaling);
      return yield* whiten(...split(yield* multiply(known, transpose(rows))), squaredLengths(rows));
    },
    ofExamples(some): Steps<Products> {
      const rows = some.map((example) => examples.indexOf(example));
      const lengths = Float64Array.from(rows, (row) => squares[row]);
      return whiten(pickRows(toContrasts, rows), pickRows(toMeans, rows), lengths);
    },
  };
}

function transpose({ rows, columns, values }: Dense): Dense {
  const result = zeros(columns, rows);
  for (let i = 0, at = 0; i < rows; i++) for (let j = 0; j < columns; j++) result.values[j * rows + i] = values[at++];
  return result;
}
