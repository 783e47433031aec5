import { EvofeatError } from "../../data/errors.js";
import { UnsupervisedEstimator } from "../../data/estimator.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions } from "../../data/options.js";
import type { PictureShape, Shape } from "../../data/shape.js";
import { frozen } from "../../models/base-model.js";
import { GradientsModel, type GradientsOptions, gradientsRules, USUAL_BINS, USUAL_GRIDS } from "./model.js";

/** Describes each picture by histograms of its gradients' directions, on grids of cells. It needs `run.imageSize`. */
export class Gradients extends UnsupervisedEstimator<Required<GradientsOptions>> {
  constructor(options?: GradientsOptions) {
    const { cells = USUAL_GRIDS, bins = USUAL_BINS } = checkOptions("Gradients", options, gradientsRules);
    super("gradients", { cells: frozen([cells].flat()), bins });
  }

  /** Checks the rows and records their shape. It needs no y. */
  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<GradientsModel> {
    const input = await beginUnlabelled(X, y, run);
    return new GradientsModel(factsOf(input, this.options), requirePictures("Gradients", input.shape));
  }
}

export function requirePictures(step: string, shape: Shape): PictureShape {
  if (shape.kind === "picture") return shape;
  throw new EvofeatError(
    "INVALID_OPTION",
    `${step} needs the pictures' width and height. Give them as imageSize, and put no step before it that changes the columns.`,
    { option: "imageSize" },
  );
}
