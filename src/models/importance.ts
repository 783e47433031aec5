import { type Dense, rowOf, sum } from "../data/dense.js";

/** How much one input column moves a model's answer. */
export interface Importance {
  /** Its index in X. */
  readonly column: number;
  /** Null where the fit was given no `featureNames`. */
  readonly name: string | null;
  /**
   * The effect of one training deviation of the column. For a regressor it is the change in the prediction. With two classes it is the change in the second class's score
   * less the first's, so it has a sign. With more, it is the deviation of the changes in the classes' scores.
   */
  readonly weight: number;
}

/** Every column by the size of its weight, largest first. `effects` is input columns × classes, or × 1 for a regressor. */
export function rankColumns(effects: Dense, names: readonly string[] | null): Importance[] {
  return Array.from({ length: effects.rows }, (_, column) => ({
    column,
    name: names?.[column] ?? null,
    weight: weightOf(rowOf(effects, column)),
  })).sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
}

function weightOf(effects: Float64Array): number {
  if (effects.length === 1) return effects[0];
  if (effects.length === 2) return effects[1] - effects[0];
  const mean = sum(effects) / effects.length;
  return Math.sqrt(sum(effects.map((effect) => (effect - mean) * (effect - mean))) / effects.length);
}
