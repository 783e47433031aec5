import { sum } from "../../data/dense.js";
import type { Facts } from "../../data/facts.js";
import { integer, type Rules, seed } from "../../data/options.js";
import {
  type FilterGroup,
  pooledFilters,
  TAPS,
  THRESHOLDS_PER_FILTER,
} from "../../kernels/representations/convolutions.js";
import type { Loader } from "../../models/base-model.js";
import { RepresentationModel, withCheckedOptions } from "../../models/representation-model.js";
import type { Saved } from "../../saved/load.js";

/** The options of `Convolutions`. */
export interface ConvolutionsOptions {
  /** The features to make. 2,000 by default. */
  readonly count?: number;
  /** Draws the filters and their thresholds. Default 0. */
  readonly seed?: number;
}

export const convolutionsRules: Rules<ConvolutionsOptions> = { count: integer(1, 100_000), seed };

/** What `Convolutions` fits. */
export class ConvolutionsModel extends RepresentationModel<Required<ConvolutionsOptions>> {
  constructor(facts: Facts<Required<ConvolutionsOptions>>, groups: readonly FilterGroup[]) {
    super("convolutions", facts, pooledFilters(facts.featureCount, groups, facts.options.count), { groups });
  }
}

export function loadFilterGroup(saved: Saved, columns: number): FilterGroup {
  const dilation = saved.field("dilation").integer(1, columns);
  const from = saved.field("from").integer(0, columns - 1);
  const to = saved.field("to").integer(from + 1, columns);
  const taps = saved.field("taps").bytes();
  saved.field("taps").require(taps.length % 3 === 0 && taps.every((tap) => tap < TAPS), `triples below ${TAPS}`);
  const thresholds = saved.field("thresholds").floats((taps.length / 3) * THRESHOLDS_PER_FILTER);
  return { dilation, from, to, taps, thresholds };
}

export const loadConvolutions: Loader = (state, saved) => {
  const facts = withCheckedOptions(saved, convolutionsRules);
  const list = state.field("groups");
  const groups = list.list().map((group) => loadFilterGroup(group, facts.featureCount));
  const filters = Math.ceil(facts.options.count / THRESHOLDS_PER_FILTER);
  list.require(sum(groups.map(({ taps }) => taps.length / 3)) === filters, `of ${filters} filters in all`);
  return new ConvolutionsModel(facts, groups);
};
