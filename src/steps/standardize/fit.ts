import { boundingLowVarianceOnly, withBounds } from "../../columns/bounds.js";
import { type ColumnMap, keptColumns } from "../../columns/column-map.js";
import { centring, varyingColumns } from "../../columns/varying-columns.js";
import { UnsupervisedEstimator } from "../../data/estimator.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions } from "../../data/options.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { classMoments } from "../../kernels/algebra/columns.js";
import { StandardizeModel, type StandardizeOptions } from "./model.js";

/** Gives each column mean 0 and deviation 1. A column that was constant becomes 0. */
export class Standardize extends UnsupervisedEstimator<StandardizeOptions> {
  constructor(options?: StandardizeOptions) {
    super("standardize", checkOptions("Standardize", options, {}) as StandardizeOptions);
  }

  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<StandardizeModel> {
    const input = await beginUnlabelled(X, y, run);
    const { kept, scaling } = await input.context.run(standardizeColumns(input.view));
    return new StandardizeModel(factsOf(input, this.options), { kept, scaling: boundingLowVarianceOnly(scaling) });
  }
}

/** Keeps the columns that vary, centres them, divides them by their population deviations, and sets their bounds. */
export function* standardizeColumns(view: View): Steps<ColumnMap> {
  const varying = yield* varyingColumns(view);
  const { kept } = varying;
  const { scaling: centred } = yield* centring(view, varying);
  const oneClass = [new Int32Array(view.rows), Int32Array.of(view.rows)] as const;
  const { squares } = yield* classMoments(keptColumns(view, kept), ...oneClass, centred);
  const factor = squares.map((total) => 1 / Math.sqrt(total / view.rows));
  return { kept, scaling: withBounds({ ...centred, factor }, varying, view.rows) };
}
