import { UnsupervisedEstimator } from "../../data/estimator.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions } from "../../data/options.js";
import { RepresentationModel } from "../../models/representation-model.js";
import { NormalizeModel, type NormalizeOptions, normalizeRules } from "./model.js";

/**
 * Scales or ranks each row by itself, so that its overall size no longer counts. A row of zeros stays as it is, but for
 * its ranks.
 */
export class Normalize extends UnsupervisedEstimator<Required<NormalizeOptions>> {
  constructor(options?: NormalizeOptions) {
    super("normalize", { by: "length", ...checkOptions("Normalize", options, normalizeRules) });
  }

  /** Checks the rows and records their shape. It needs no y. */
  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<NormalizeModel> {
    const input = await beginUnlabelled(X, y, run);
    const model = new NormalizeModel(factsOf(input, this.options));
    if (this.options.by === "sum") await input.context.run(RepresentationModel.rehearse(model, input.view));
    return model;
  }
}
