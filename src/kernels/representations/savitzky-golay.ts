import { type Dense, rowOf, tabulate, zeros } from "../../data/dense.js";
import { allocateRow, type RowMap } from "./row-map.js";

/**
 * The polynomials of degree 0 to `order` that are orthonormal over the window (Gram's), or a derivative of each:
 * (order + 1) × window. They follow b(k+1)·p(k+1) = x·p(k) − b(k)·p(k−1), and its derivatives follow from that.
 */
function gramPolynomials(window: number, order: number, derivative: number): Dense {
  const lower = derivative > 0 ? gramPolynomials(window, order, derivative - 1) : zeros(order + 1, window);
  const b = (k: number): number => (k === 0 ? 0 : (k / 2) * Math.sqrt((window * window - k * k) / (4 * k * k - 1)));
  const result = tabulate(order + 1, window, (k) => (k === 0 && derivative === 0 ? 1 / Math.sqrt(window) : 0));
  for (let k = 0; k < order; k++) {
    const [last, current, next] = [Math.max(0, k - 1), k, k + 1].map((degree) => rowOf(result, degree));
    const [below, back, ahead] = [rowOf(lower, k), b(k), b(k + 1)];
    for (let at = 0; at < window; at++) {
      next[at] = ((at - (window - 1) / 2) * current[at] + derivative * below[at] - back * last[at]) / ahead;
    }
  }
  return result;
}

/**
 * The value or derivative, at each column, of the polynomial that best fits the odd window around it. Near the ends
 * the first or last whole window is used.
 */
export function savitzkyGolay(columns: number, window: number, order: number, derivative: number): RowMap {
  const half = (window - 1) / 2;
  return {
    outputCount: columns,
    cost: 1 + window / 4,
    prepare(arena, input) {
      const { kernels } = arena;
      const fitted = gramPolynomials(window, order, 0);
      const wanted = gramPolynomials(window, order, derivative);
      const weights = new Float64Array(window);
      for (let k = 0; k <= order; k++) {
        for (const [at, value] of rowOf(fitted, k).entries()) weights[at] += value * rowOf(wanted, k)[half];
      }
      const [basis, shapes, taps] = [fitted.values, wanted.values, weights].map((values) => arena.put(values));
      const output = allocateRow(arena, columns);
      const lastWindow = input + 8 * (columns - window);
      return () => {
        // Starting from the first value gives a constant row a derivative of exactly 0, and not rounding noise.
        const [first] = arena.f64(input, 1);
        kernels.shiftRow(input, columns, first, 1);
        kernels.correlate(input, columns - 2 * half, taps, window, 1, output + 8 * half);
        kernels.fitEnd(input, window, order + 1, basis, shapes, half, output);
        kernels.fitEnd(
          lastWindow,
          window,
          order + 1,
          basis,
          shapes + 8 * (half + 1),
          half,
          output + 8 * (columns - half),
        );
        if (derivative === 0) kernels.shiftRow(output, columns, -first, 1);
        return output;
      };
    },
  };
}
