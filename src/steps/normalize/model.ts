import type { Facts } from "../../data/facts.js";
import { oneOf, type Rules } from "../../data/options.js";
import type { RowMap } from "../../kernels/representations/row-map.js";
import { perMillion, rowRanks, unitRows } from "../../kernels/representations/row-scaling.js";
import type { ColumnFlow, Loader } from "../../models/base-model.js";
import { RepresentationModel, withCheckedOptions } from "../../models/representation-model.js";

/** The options of `Normalize`. */
export interface NormalizeOptions {
  /**
   * What every row gets: a "length" of 1 (the default); a "sum" of a million, as in counts per million; mean 0 and
   * deviation 1, the standard normal variate ("snv"); or each value's "rank" in the row.
   */
  readonly by?: "length" | "sum" | "snv" | "rank";
}

export const normalizeRules: Rules<NormalizeOptions> = { by: oneOf("length", "sum", "snv", "rank") };

function mapFor({ options: { by }, featureCount }: Facts<Required<NormalizeOptions>>): RowMap {
  if (by === "sum") return perMillion(featureCount);
  if (by === "rank") return rowRanks(featureCount);
  return unitRows(featureCount, by === "snv");
}

/** What `Normalize` fits. */
export class NormalizeModel extends RepresentationModel<Required<NormalizeOptions>> {
  constructor(facts: Facts<Required<NormalizeOptions>>) {
    super("normalize", facts, mapFor(facts));
  }

  /** @internal */
  override get columnFlow(): ColumnFlow {
    return "same-columns";
  }
}

export const loadNormalize: Loader = (_, facts) => new NormalizeModel(withCheckedOptions(facts, normalizeRules));
