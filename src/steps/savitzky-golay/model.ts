import type { Facts } from "../../data/facts.js";
import { integer, type Rules } from "../../data/options.js";
import { savitzkyGolay } from "../../kernels/representations/savitzky-golay.js";
import type { ColumnFlow, Loader } from "../../models/base-model.js";
import { RepresentationModel, withCheckedOptions } from "../../models/representation-model.js";

/** The options of `SavitzkyGolay`. */
export interface SavitzkyGolayOptions {
  /** The neighbouring columns that each polynomial is fitted to. An odd number, 11 by default. */
  readonly window?: number;
  /** The polynomials' degree, less than `window`. 2 by default. */
  readonly order?: number;
  /** Which derivative to give, up to `order`. The default, 0, only smooths. */
  readonly derivative?: number;
}

/** Higher degrees follow the noise, and the recurrence that builds their polynomials loses digits. */
const MOST_ORDER = 12;

export const savitzkyGolayRules: Rules<SavitzkyGolayOptions> = {
  window: {
    expected: "an odd number of at least 3, so that the window has a middle column",
    accepts: (value) => integer(3).accepts(value) && (value as number) % 2 === 1,
  },
  order: integer(0, MOST_ORDER),
  derivative: integer(0, MOST_ORDER),
};

/** What `SavitzkyGolay` fits. */
export class SavitzkyGolayModel extends RepresentationModel<Required<SavitzkyGolayOptions>> {
  constructor(facts: Facts<Required<SavitzkyGolayOptions>>) {
    const { window, order, derivative } = facts.options;
    super("savitzky-golay", facts, savitzkyGolay(facts.featureCount, window, order, derivative));
  }

  /** @internal */
  override get columnFlow(): ColumnFlow {
    return "same-columns";
  }
}

export const loadSavitzkyGolay: Loader = (state, saved) => {
  const facts = withCheckedOptions(saved, savitzkyGolayRules);
  const { window, order } = facts.options;
  state.require(order < window && window <= facts.featureCount, "of a window above the order and within the columns");
  return new SavitzkyGolayModel(facts);
};
