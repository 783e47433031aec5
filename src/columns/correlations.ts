import { argmax, type Dense, dot, pickValues, rowOf, zeros } from "../data/dense.js";
import { centred } from "../data/measured.js";
import type { Steps } from "../data/steps.js";
import type { View } from "../data/view.js";
import { multiply } from "../kernels/algebra/product.js";
import { type Scaling, unbounded } from "../kernels/panel.js";
import type { ColumnMap } from "./column-map.js";

/** Sets × columns: each scaled column's product with the centred targets, among each set of rows. */
function* targetProducts(
  view: View,
  scaling: Scaling,
  values: Float64Array,
  sets: readonly Int32Array[],
): Steps<Dense> {
  const targets = zeros(sets.length, view.rows);
  for (const [at, rows] of sets.entries()) {
    const y = centred(pickValues(values, rows));
    const size = Math.sqrt(dot(y, y)) || 1;
    for (const [place, row] of rows.entries()) rowOf(targets, at)[row] = y[place] / size;
  }
  return yield* multiply(targets, { view, scaling });
}

/** A column is left out where its weight is below this part of the largest. */
const NEGLIGIBLE = 0.01;

/**
 * For each set of rows, weights that favour the few columns which follow the targets: the cube of the correlation.
 * Deviations are of all the rows, so that a column which is nearly constant in a set is not magnified.
 */
export function* correlationWeights(
  view: View,
  { scaling, deviations }: ColumnMap,
  values: Float64Array,
  sets: readonly Int32Array[],
): Steps<Float64Array[]> {
  const products = yield* targetProducts(view, unbounded(scaling), values, sets);
  return sets.map((_, at) => {
    const sizes = rowOf(products, at).map(
      (product, column) => Math.abs(product) / (deviations as Float64Array)[column] || 0,
    );
    const largest = sizes[argmax(sizes)];
    return sizes.map((size) => {
      const share = largest > 0 ? size / largest : 1;
      return share * share * share < NEGLIGIBLE ? 0 : share * share * share;
    });
  });
}
