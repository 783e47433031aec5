import { columnDeviations } from "../../columns/deviations.js";
import { LEAST_RANGE } from "../../columns/varying-columns.js";
import { evenlySpaced, sum } from "../../data/dense.js";
import { centred, rootMeanSquare } from "../../data/measured.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { classMoments } from "../../kernels/algebra/columns.js";
import type { Levels } from "../../kernels/representations/pictures.js";

/** Brings a window to a mean of 0, and divides it by √(variance + floor), in place, as the kernels do. */
export function normaliseWindow(window: Float64Array, floor: number): void {
  const mean = sum(window) / window.length;
  let squares = 0;
  for (let at = 0; at < window.length; at++) squares += (window[at] - mean) * (window[at] - mean);
  const scale = 1 / Math.sqrt(squares / window.length + floor);
  for (let at = 0; at < window.length; at++) window[at] = (window[at] - mean) * scale;
}

/** Some rows that pieces are drawn from: up to 256, and fewer where they are very long. */
export function sourceRows(view: View): View {
  return view.selectRows(evenlySpaced(view.rows, Math.min(256, Math.max(8, Math.floor((1 << 22) / view.columns)))));
}

/** What brings all the values of some columns, taken together, to a mean of 0 and a deviation of 1. */
export function* commonScale(view: View): Steps<Levels> {
  const deviations = yield* columnDeviations(view);
  const { means } = yield* classMoments(view, new Int32Array(view.rows), Int32Array.of(view.rows));
  const [within, between] = [rootMeanSquare(deviations), rootMeanSquare(centred(means.values))];
  const centre = sum(means.values) / view.columns;
  const deviation = Math.sqrt(within * within + between * between);
  return { centre, factor: deviation > LEAST_RANGE + Number.EPSILON * Math.abs(centre) * 16 ? 1 / deviation : 0 };
}
