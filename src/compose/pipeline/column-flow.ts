// Follows columns through the steps of a pipeline. A step may be a model of the user's own.
import { type Dense, range, rowOf, tabulate, zeros } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import { finish } from "../../data/steps.js";
import { multiply } from "../../kernels/algebra/product.js";
import { BaseModel, type ColumnFlow } from "../../models/base-model.js";

export function flowOf(step: object): ColumnFlow {
  return step instanceof BaseModel ? step.columnFlow : "new-features";
}

export function keepsColumns(step: object): boolean {
  return flowOf(step) !== "new-features";
}

/** The input column that each of a step's output columns stands for, or null where it makes new features. */
export function originsOf(step: object): readonly number[] | null {
  if (keepsColumns(step)) return Array.from(range((step as BaseModel).featureCount));
  const { selected } = step as { selected?: ArrayLike<number> };
  if (selected?.length) return Array.from(selected);
  const parts = partsOf(step).map(originsOf);
  if (parts.length === 0) return null;
  return parts.reduce((earlier, later) => (earlier && later ? later.map((column) => earlier[column]) : null));
}

/** The input columns of a step on which some of its outputs depend. Null stands for all, on either side. */
export function columnsBehind(outputs: Int32Array | null, step: object): Int32Array | null {
  if (!(step instanceof BaseModel)) return null;
  if (outputs === null) return step.requiredIndex;
  if (partsOf(step).length > 0) return partsOf(step).reduceRight(columnsBehind, outputs);
  if (step.columnFlow === "each-column") return outputs;
  const origins = step.columnFlow === "same-columns" ? null : originsOf(step);
  return origins === null ? step.requiredIndex : outputs.map((column) => origins[column]);
}

/** A step whose features are linear in its scaled columns. */
interface Projecting {
  /** Input columns × features: the change in each feature for one training deviation of each column. */
  featureEffects(): Dense;
}

/** True for a projection, and for a pipeline that ends in one. */
export function projects(step: object): boolean {
  return "featureEffects" in step || partsOf(step).slice(-1).some(projects);
}

/**
 * The effects of a step's input columns, from those of its outputs. Each is columns × classes, for one deviation of a
 * column. `deviations` are those of the outputs, where the step is a projection.
 */
export function effectsThrough(step: object, effects: Dense, deviations: Float64Array | null): Dense {
  const origins = originsOf(step);
  if (step instanceof BaseModel && origins?.length === effects.rows) {
    const traced = zeros(step.featureCount, effects.columns);
    for (const [output, column] of origins.entries()) rowOf(traced, column).set(rowOf(effects, output));
    return traced;
  }
  const features = deviations && (step as Partial<Projecting>).featureEffects?.();
  if (features?.columns === effects.rows && deviations) {
    const perUnit = tabulate(effects.rows, effects.columns, (feature, at) =>
      deviations[feature] > 0 ? rowOf(effects, feature)[at] / deviations[feature] : 0,
    );
    return finish(multiply(features, perUnit));
  }
  const name = step instanceof BaseModel ? `its ${step.method} step` : "a step of your own";
  throw new EvofeatError(
    "UNSUPPORTED",
    `This pipeline has no importance for its input columns, because they cannot be traced through ${name}. ` +
      "Call importance() on its last step for the features, or use columnStatistics.",
  );
}

/** The steps of a step that is itself a pipeline. */
export function partsOf(step: object): readonly object[] {
  return (step instanceof BaseModel && (step as { steps?: readonly object[] }).steps) || [];
}
