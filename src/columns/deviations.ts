import type { Steps } from "../data/steps.js";
import type { View } from "../data/view.js";
import { classMoments } from "../kernels/algebra/columns.js";
import type { Scaling } from "../kernels/panel.js";

/** Each column's population deviation, after the scaling if there is one. */
export function* columnDeviations(view: View, scaling?: Scaling): Steps<Float64Array> {
  // Measuring from the first row keeps the digits that a large offset would swallow.
  const centred = scaling ?? {
    rootFrom: null,
    centre: Float64Array.from(view.getRow(0)),
    factor: new Float64Array(view.columns).fill(1),
  };
  const { means, squares } = yield* classMoments(view, new Int32Array(view.rows), Int32Array.of(view.rows), centred);
  return squares.map((total, at) => Math.sqrt(Math.max(0, total / view.rows - means.values[at] * means.values[at])));
}
