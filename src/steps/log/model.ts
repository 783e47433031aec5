import type { Facts } from "../../data/facts.js";
import { between, type Rules } from "../../data/options.js";
import { logarithms } from "../../kernels/representations/row-scaling.js";
import type { ColumnFlow, Loader } from "../../models/base-model.js";
import { RepresentationModel, withCheckedOptions } from "../../models/representation-model.js";

/** The options of `Log`. */
export interface LogOptions {
  /** Added to each value first, so that zeros have a logarithm. 1 by default. */
  readonly offset?: number;
  /** 2 by default. `Math.E` gives natural logarithms. */
  readonly base?: number;
}

export const logRules: Rules<LogOptions> = {
  offset: between(-1e120, 1e120),
  base: { expected: "a number above 1", accepts: (value) => Number.isFinite(value) && (value as number) > 1 },
};

/** What `Log` fits. */
export class LogModel extends RepresentationModel<Required<LogOptions>> {
  constructor(facts: Facts<Required<LogOptions>>) {
    super("log", facts, logarithms(facts.featureCount, facts.options.offset, facts.options.base));
  }

  /** @internal */
  override get columnFlow(): ColumnFlow {
    return "each-column";
  }
}

export const loadLog: Loader = (_, facts) => new LogModel(withCheckedOptions(facts, logRules));
