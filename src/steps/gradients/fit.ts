import { EvofeatError } from "../../data/errors.js";
import { UnsupervisedEstimator } from "../../data/estimator.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions } from "../../data/options.js";
import { frozen } from "../../models/base-model.js";
import { GradientsModel, type GradientsOptions, gradientsRules } from "./model.js";

/** Describes each picture by histograms of its gradients' directions, on grids of cells. It needs `run.imageSize`. */
export class Gradients extends UnsupervisedEstimator<Required<GradientsOptions>> {
  constructor(options?: GradientsOptions) {
    const { cells = [4, 8], bins = 12 } = checkOptions("Gradients", options, gradientsRules);
    super("gradients", { cells: frozen([cells].flat()), bins });
  }

  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<GradientsModel> {
    const input = await beginUnlabelled(X, y, run);
    if (input.shape.kind !== "picture") {
      throw new EvofeatError(
        "INVALID_OPTION",
        "Gradients needs the pictures' width and height. Give them as imageSize, and put no step before it that changes the columns.",
        { option: "imageSize" },
      );
    }
    return new GradientsModel(factsOf(input, this.options), input.shape);
  }
}
