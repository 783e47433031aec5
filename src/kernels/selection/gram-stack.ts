import { type Dense, dot } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { takeSymmetric } from "../algebra/padded.js";
import { roundUp, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { logOfProduct } from "../math.js";

/** The Gram matrices of some runs of columns, kept in Wasm memory while their weights are sought. */
export interface GramStack {
  /** Σ weights[k]·G_k */
  mix(weights: Float64Array): Dense;

  /** tr(G_k·A) and xᵀ·G_k·x for each k, among some rows, where A is symmetric. */
  traces(a: Dense, x: Float64Array, rows: Int32Array): { traces: Float64Array; forms: Float64Array };
  /** tᵀ·A⁻¹·t and log det A, for A = Σ weights[k]·G_k + ridge·I. The sum and its Cholesky factor never leave Wasm memory. */
  measure(weights: Float64Array, ridge: number, target: Float64Array): { square: number; logDeterminant: number };
}

/** Lends a stack of `count` matrices of one side, which `gramAt` makes in turn. */
export function withGramStack<T>(
  count: number,
  side: number,
  gramAt: (at: number) => Steps<Dense>,
  work: (stack: GramStack) => Steps<T>,
): Steps<T> {
  return withArenaSteps(function* (arena) {
    const kernels = fittingKernels(arena);
    const [cells, stride] = [(side * (side + 1)) / 2, roundUp(side + 1, 4)];
    const [stack, square, vector, list] = [count * cells, stride * stride, side, 2 * count].map((length) =>
      arena.allocate(8 * length),
    );
    for (let at = 0; at < count; at++) {
      const { values } = yield* gramAt(at);
      const triangle = arena.f64(stack + 8 * at * cells, cells);
      for (let i = 0; i < side; i++) triangle.set(values.subarray(i * side, i * side + i + 1), (i * (i + 1)) / 2);
    }
    const [matrix, numbers] = [arena.f64(square, stride * stride), arena.f64(list, count)];
    return yield* work({
      mix(weights) {
        numbers.set(weights);
        kernels.mixStack(stack, count, side, list, square, side);
        return takeSymmetric(arena, square, side, side);
      },
      traces(a, x, rows) {
        placeLower(a, rows, matrix.fill(0), side);
        const whole = arena.f64(vector, side).fill(0);
        for (let at = 0; at < rows.length; at++) whole[rows[at]] = x[at];
        kernels.traceStack(stack, count, side, square, side, vector, list);
        const pairs = arena.f64(list, 2 * count);
        return { traces: pairs.filter((_, at) => at % 2 === 0), forms: pairs.filter((_, at) => at % 2 === 1) };
      },
      measure(weights, ridge, target) {
        numbers.set(weights);
        kernels.mixStack(stack, count, side, list, square, stride);
        for (let i = 0; i < side; i++) matrix[i * (stride + 1)] += ridge;
        // With the target as one more row of the matrix, that row of the factor is L⁻¹·t.
        matrix.fill(0, side * stride).set(target, side * stride);
        for (let first = 0; first < stride; first += 4) arena.kernels.factorRows(square, stride, first, ridge);
        const solved = matrix.subarray(side * stride, side * stride + side);
        return {
          square: dot(solved, solved),
          logDeterminant: 2 * logOfProduct(target.map((_, i) => matrix[i * (stride + 1)])),
        };
      },
    });
  });
}

/** Puts a symmetric matrix among some `rows` into the lower triangle of one among all `side` rows. */
function placeLower({ values }: Dense, rows: Int32Array, whole: Float64Array, side: number): void {
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0; j <= i; j++)
      whole[Math.max(rows[i], rows[j]) * side + Math.min(rows[i], rows[j])] = values[i * rows.length + j];
  }
}
