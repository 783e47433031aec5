import type { Dense } from "../../data/dense.js";
import { withArena } from "../arena.js";

/** Held-out rows' scores (rows × classes) and classes, and three numbers for each class, as `sumHeadLoss` explains them. */
export interface HeadRows {
  readonly scores: Dense;
  readonly truth: Int32Array;
  readonly noise: Float64Array;
  readonly logPriors: Float64Array;
  readonly floors: Float64Array;
}

/** The seven totals of `sumHeadLoss` at one β and a. The next call overwrites them. */
export type HeadLoss = (beta: number, a: number) => Float64Array;

/** Lends the loss of these rows to a search. They go into memory once for all of its calls. */
export function withHeadLoss<T>(
  { scores, truth, noise, logPriors, floors }: HeadRows,
  search: (loss: HeadLoss) => T,
): T {
  return withArena((arena) => {
    const padded = (values: Float64Array, last: number): number => {
      const address = arena.reserve(8 * (values.length + 1));
      arena
        .f64(address, values.length + 1)
        .fill(last, values.length)
        .set(values);
      return address;
    };
    const [input, v, o, least] = [
      padded(scores.values, 0),
      padded(noise, 0),
      padded(logPriors, -1e300),
      arena.put(floors),
    ];
    const [classOf, work, totals] = [arena.put(truth), arena.reserve(8 * (scores.columns + 1)), arena.reserve(56)];
    const found = arena.f64(totals, 7);
    return search((beta, a) => {
      arena.kernels.sumHeadLoss(input, scores.rows, scores.columns, classOf, v, o, least, beta, a, work, totals);
      return found;
    });
  });
}
