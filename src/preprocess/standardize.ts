import { BaseEstimator } from "../core/estimator.js";
import { beginUnlabelled, factsOf } from "../core/fit.js";
import type { Data, Labels, RunOptions } from "../core/interfaces.js";
import { checkOptions } from "../core/options.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { classMoments } from "../kernels/columns.js";
import { type ColumnMap, keptColumns } from "../models/column-map.js";
import type { StandardizeOptions } from "../models/standardize-model.js";
import { StandardizeModel } from "../models/standardize-model.js";
import { centreColumns } from "./varying-columns.js";

/** Gives each column mean 0 and deviation 1. A column that was constant becomes 0. */
export class Standardize extends BaseEstimator<StandardizeOptions> {
  constructor(options?: StandardizeOptions) {
    super("standardize", checkOptions("Standardize", options, {}) as StandardizeOptions);
  }

  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<StandardizeModel> {
    const input = await beginUnlabelled(X, y, run);
    return new StandardizeModel(factsOf(input, this.options), await input.context.run(standardizeColumns(input.view)));
  }
}

/** Keeps the columns that vary, centres them, and divides them by their population deviations. */
export function* standardizeColumns(view: View): Steps<ColumnMap> {
  const { kept, scaling } = yield* centreColumns(view);
  const varying = keptColumns(view, kept);
  const { squares } = yield* classMoments(varying, new Int32Array(view.rows), Int32Array.of(view.rows), scaling);
  return { kept, scaling: { ...scaling, factor: squares.map((total) => 1 / Math.sqrt(total / view.rows)) } };
}
