import type { Dense } from "../data/dense.js";
import { withArena } from "./arena.js";

/** Math.exp, but the same to the last bit on every engine. */
export function exp(x: number): number {
  return withArena(({ kernels }) => kernels.exp(x));
}

/** Math.log, but the same to the last bit on every engine. */
export function log(x: number): number {
  return withArena(({ kernels }) => kernels.log(x));
}

/** Each row of `inverseTemperature` × scores as probabilities. A row needs one finite score; −Infinity gives 0. */
export function softmax({ rows, columns, values }: Dense, inverseTemperature: number = 1): Dense {
  return withArena((arena) => {
    const scores = arena.put(values);
    arena.kernels.softmaxRows(scores, rows, columns, inverseTemperature);
    return { rows, columns, values: arena.f64(scores, values.length).slice() };
  });
}

/** The sum of the logarithms of positive numbers that are within 1e±100, with few calls of `log`. */
export function logOfProduct(values: Float64Array): number {
  let [total, product] = [0, 1];
  for (let at = 0; at < values.length; at++) {
    product *= values[at];
    if (product < 1e-200 || product > 1e200) [total, product] = [total + log(product), 1];
  }
  return total + log(product);
}
