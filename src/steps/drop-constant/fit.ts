import { varyingColumns } from "../../columns/varying-columns.js";
import { UnsupervisedEstimator } from "../../data/estimator.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions } from "../../data/options.js";
import { SelectorModel } from "../../models/selector-model.js";

type NoOptions = Record<string, never>;
/** What `DropConstant` fits. */
export type DropConstantModel = SelectorModel<NoOptions>;

/** Keeps the columns that vary, so that no other can sway a step that mixes columns. Its `scores` are their ranges. */
export class DropConstant extends UnsupervisedEstimator<NoOptions> {
  constructor(options?: NoOptions) {
    super("drop-constant", checkOptions("DropConstant", options, {}) as NoOptions);
  }

  /** Learns from X alone, so y may be left out. */
  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<DropConstantModel> {
    const input = await beginUnlabelled(X, y, run);
    const { kept, low, high } = await input.context.run(varyingColumns(input.view));
    const selection = { selected: Array.from(kept), scores: Array.from(high, (value, at) => value - low[at]) };
    return new SelectorModel(this.method, factsOf(input, this.options), selection);
  }
}
