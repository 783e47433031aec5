import { boundingLowVarianceOnly } from "../../columns/bounds.js";
import { standardizeColumns } from "../../columns/varying-columns.js";
import { UnsupervisedEstimator } from "../../data/estimator.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions } from "../../data/options.js";
import { StandardizeModel, type StandardizeOptions } from "./model.js";

/** Gives each column mean 0 and deviation 1. A column that was constant becomes 0. */
export class Standardize extends UnsupervisedEstimator<StandardizeOptions> {
  constructor(options?: StandardizeOptions) {
    super("standardize", checkOptions("Standardize", options, {}) as StandardizeOptions);
  }

  /** Learns from X alone, so y may be left out. */
  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<StandardizeModel> {
    const input = await beginUnlabelled(X, y, run);
    const { kept, scaling } = await input.context.run(standardizeColumns(input.view));
    return new StandardizeModel(factsOf(input, this.options), { kept, scaling: boundingLowVarianceOnly(scaling) });
  }
}
