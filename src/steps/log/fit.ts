import { UnsupervisedEstimator } from "../../data/estimator.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions } from "../../data/options.js";
import { RepresentationModel } from "../../models/representation-model.js";
import { LogModel, type LogOptions, logRules } from "./model.js";

/** Takes the logarithm of each value plus an offset. A value at or below minus the offset is refused. */
export class Log extends UnsupervisedEstimator<Required<LogOptions>> {
  constructor(options?: LogOptions) {
    super("log", { offset: 1, base: 2, ...checkOptions("Log", options, logRules) });
  }

  /** Checks the rows and records their shape. It needs no y. */
  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<LogModel> {
    const input = await beginUnlabelled(X, y, run);
    const model = new LogModel(factsOf(input, this.options));
    await input.context.run(RepresentationModel.rehearse(model, input.view));
    return model;
  }
}
