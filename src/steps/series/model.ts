import type { Facts } from "../../data/facts.js";
import { flag, type Rules, seed } from "../../data/options.js";
import type { SeriesShape } from "../../data/shape.js";
import { type Channels, onChannels } from "../../kernels/representations/channels.js";
import { type RowMap, sideBySide } from "../../kernels/representations/row-map.js";
import {
  BLOCK,
  bankShares,
  type FilterBank,
  quantilesOfIntervals,
  type ShapeletGroup,
  shapeletMatches,
} from "../../kernels/representations/series.js";
import type { Loader } from "../../models/base-model.js";
import { RepresentationModel, withCheckedOptions } from "../../models/representation-model.js";
import type { Saved } from "../../saved/load.js";
import { loadFilterGroup } from "../convolutions/model.js";
import { type Balance, balancedMap, loadBalance } from "../families/balance.js";

/** The options of `SeriesFeatures`. */
export interface SeriesFeaturesOptions {
  /** Draws the filters and the shapelets. Default 0. */
  readonly seed?: number;
}

export const seriesFeaturesRules: Rules<SeriesFeaturesOptions> = { seed };

/** A shorter series has no second difference to speak of. */
export const LEAST_LENGTH = 4;
export const MOST_LEVELS = 6;

/** What a fit drew from its rows. */
export interface SeriesParts extends Pick<Channels, "centres" | "factors"> {
  readonly banks: readonly FilterBank[];
  readonly shapelets: readonly ShapeletGroup[];
  readonly intervals: { readonly channels: Int32Array; readonly levels: number };
}

/** Any row that is not said to be a series is taken for one channel. */
export function layoutOf({
  shape,
  featureCount,
}: Pick<Facts, "shape" | "featureCount">): Pick<SeriesShape, "channels" | "length" | "interleaved"> {
  return shape?.kind === "series" ? shape : { channels: 1, length: featureCount, interleaved: false };
}

/** The three families of features, before they are balanced. */
export function seriesFamilies(length: number, { centres, banks, shapelets, intervals }: SeriesParts): RowMap[] {
  return [
    sideBySide(banks.map((bank) => bankShares(length, bank))),
    shapeletMatches(centres.length, length, shapelets),
    quantilesOfIntervals(length, intervals.channels, intervals.levels),
  ];
}

export function seriesMap(
  { length, interleaved }: Pick<SeriesShape, "length" | "interleaved">,
  parts: SeriesParts,
): RowMap {
  return onChannels({ ...parts, length, interleaved }, sideBySide(seriesFamilies(length, parts)));
}

/** What `SeriesFeatures` fits. */
export class SeriesFeaturesModel extends RepresentationModel<Required<SeriesFeaturesOptions>> {
  constructor(facts: Facts<Required<SeriesFeaturesOptions>>, parts: SeriesParts, balance: Balance) {
    super("series-features", facts, balancedMap(seriesMap(layoutOf(facts), parts), balance), { ...parts, balance });
  }
}

export const loadSeriesFeatures: Loader = (state, saved) => {
  const facts = withCheckedOptions(saved, seriesFeaturesRules);
  const layout = layoutOf(facts);
  const { channels: count, length } = layout;
  state.require(length >= LEAST_LENGTH, `of a series of ${LEAST_LENGTH} values or more`);
  const channelsIn = (holder: Saved): Int32Array => {
    const channels = holder.field("channels").indices(count);
    holder.require(
      channels.length > 0 && channels.every((own, at) => own > (channels[at - 1] ?? -1)),
      "of some channels, in ascending order",
    );
    return channels;
  };
  const banks = state
    .field("banks")
    .list()
    .map((bank) => {
      const differenced = bank.field("differenced").matching<boolean>(flag);
      const groups = bank
        .field("groups")
        .list()
        .map((group) => loadFilterGroup(group, length - Number(differenced)));
      return { channels: channelsIn(bank), differenced, groups };
    });
  const shapelets = state
    .field("shapelets")
    .list()
    .map((group) => {
      const [channels, taps] = [channelsIn(group), group.field("taps").integer(2, length)];
      const pieces = group.field("pieces").dense({ columns: channels.length * taps });
      group.require(
        pieces.rows % BLOCK === 0 && pieces.values.every((value) => Math.abs(value) < 1e6),
        `blocks of ${BLOCK} scaled pieces`,
      );
      return {
        channels,
        dilation: group.field("dilation").integer(1, Math.floor((length - 1) / (taps - 1))),
        taps,
        normalised: group.field("normalised").matching<boolean>(flag),
        pieces,
        near: group.field("near").floats(pieces.rows),
      };
    });
  const intervals = state.field("intervals");
  const parts = {
    centres: state.field("centres").floats(count),
    factors: state.field("factors").floats(count),
    banks,
    shapelets,
    intervals: { channels: channelsIn(intervals), levels: intervals.field("levels").integer(1, MOST_LEVELS) },
  };
  return new SeriesFeaturesModel(
    facts,
    parts,
    loadBalance(state.field("balance"), seriesMap(layout, parts).outputCount),
  );
};
