import { range } from "../../data/dense.js";
import type { Facts } from "../../data/facts.js";
import { type Spreads, squashing } from "../../kernels/representations/row-scaling.js";
import type { ColumnFlow, Loader } from "../../models/base-model.js";
import { RepresentationModel } from "../../models/representation-model.js";

/** `Squash` has no options. */
export type SquashOptions = Record<string, never>;

/** What `Squash` fits. */
export class SquashModel extends RepresentationModel<SquashOptions> {
  constructor(facts: Facts<SquashOptions>, { medians, spreads }: Spreads) {
    super("squash", facts, squashing({ medians, spreads }), { medians, spreads });
  }

  /** @internal */
  override get columnFlow(): ColumnFlow {
    return "each-column";
  }

  protected override columnsRead(): Int32Array {
    const { spreads } = this.state() as { spreads: Float64Array };
    return range(spreads.length).filter((column) => spreads[column] > 0);
  }
}

export const loadSquash: Loader = (state, facts) => {
  const [medians, spreads] = ["medians", "spreads"].map((name) => state.field(name).floats(facts.featureCount));
  return new SquashModel(facts, { medians, spreads });
};
