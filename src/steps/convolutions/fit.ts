import { counted, EvofeatError } from "../../data/errors.js";
import { UnsupervisedEstimator } from "../../data/estimator.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions } from "../../data/options.js";
import { DEFAULT_SEED, Random } from "../../data/random.js";
import { TAPS } from "../../kernels/representations/convolutions.js";
import { drawFilters } from "./draw-filters.js";
import { ConvolutionsModel, type ConvolutionsOptions, convolutionsRules } from "./model.js";

/**
 * Describes each curve by how often random dilated filters rise above thresholds drawn from the training rows, after
 * MiniRocket (Dempster, Schmidt and Webb, 2021). Rows need nine columns or more, in order. A row's level does not
 * count, but its scale does.
 */
export class Convolutions extends UnsupervisedEstimator<Required<ConvolutionsOptions>> {
  constructor(options?: ConvolutionsOptions) {
    super("convolutions", {
      count: 2000,
      seed: DEFAULT_SEED,
      ...checkOptions("Convolutions", options, convolutionsRules),
    });
  }

  /** Learns from X alone, so y may be left out. */
  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<ConvolutionsModel> {
    const input = await beginUnlabelled(X, y, run);
    const { view, context } = input;
    if (view.columns < TAPS) {
      const message = `X has only ${counted(view.columns, "column")}, and the filters of Convolutions span at least ${TAPS}. Leave this step out for rows so short.`;
      throw new EvofeatError("INVALID_DATA", message);
    }
    const groups = await context.run(drawFilters(view, this.options.count, new Random(this.options.seed, "filters")));
    return new ConvolutionsModel(factsOf(input, this.options), groups);
  }
}
