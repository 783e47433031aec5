import { sum } from "../../data/dense.js";
import { UnsupervisedEstimator } from "../../data/estimator.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions } from "../../data/options.js";
import { columnSpreads } from "../../kernels/representations/medians.js";
import { SquashModel, type SquashOptions } from "./model.js";

/** Each spread gains this much of the mean spread, so that a column which is nearly always one value is not flattened. */
const FLOOR = 0.1;

/** Centres each column on its median, and draws far values in by asinh. A column that was constant becomes 0. */
export class Squash extends UnsupervisedEstimator<SquashOptions> {
  constructor(options?: SquashOptions) {
    super("squash", checkOptions("Squash", options, {}) as SquashOptions);
  }

  /** Learns from X alone, so y may be left out. */
  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<SquashModel> {
    const input = await beginUnlabelled(X, y, run);
    const { medians, spreads } = await input.context.run(columnSpreads(input.view));
    const floor = (FLOOR * sum(spreads)) / spreads.filter((spread) => spread > 0).length;
    const floored = spreads.map((spread) => (spread > 0 ? spread + floor : 0));
    return new SquashModel(factsOf(input, this.options), { medians, spreads: floored });
  }
}
