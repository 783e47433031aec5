import { type Dense, evenlySpaced, indicesWhere, range } from "../../data/dense.js";
import { counted, EvofeatError } from "../../data/errors.js";
import { UnsupervisedEstimator } from "../../data/estimator.js";
import type { Facts } from "../../data/facts.js";
import { beginUnlabelled, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import { pick } from "../../data/labels.js";
import { checkOptions } from "../../data/options.js";
import { DEFAULT_SEED, Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { View } from "../../data/view.js";
import { exp, log } from "../../kernels/math.js";
import { onChannels } from "../../kernels/representations/channels.js";
import { mapAll, unchanged } from "../../kernels/representations/row-map.js";
import {
  type FilterBank,
  onChannelSum,
  quantileCount,
  type ShapeletGroup,
} from "../../kernels/representations/series.js";
import { drawFilters } from "../convolutions/draw-filters.js";
import { balancedModel, type Family } from "../families/balance.js";
import { commonScale, sourceRows } from "../families/windows.js";
import { drawShapelets, type Scaled } from "./draw-shapelets.js";
import {
  LEAST_LENGTH,
  layoutOf,
  MOST_LEVELS,
  SeriesFeaturesModel,
  type SeriesFeaturesOptions,
  type SeriesParts,
  seriesFamilies,
  seriesFeaturesRules,
  seriesMap,
} from "./model.js";

const FILTER_FEATURES = 2560;
const SHAPELETS = 576;
/** Intervals are cut less finely, and at last channels are left out, to stay within this many quantiles. */
const QUANTILE_BUDGET = 4000;
/** Several channels need many sets of them, so filters and shapelets then come in more and smaller groups. */
const [BANKS, SHAPELET_GROUPS] = [
  { one: 2, several: 64 },
  { one: 24, several: 72 },
];
/** A filter or a shapelet reads at most this many channels, and small sets are likelier. */
const MOST_CHANNELS = 9;
/** One group of shapelets in so many compares the values themselves, and not only their shape. */
const PLAIN_EVERY = 4;
const MOST_LENGTH = 1 << 20;

/** Filters, shapelets and quantiles. The quantiles' tight limit does what ranks would, and keeps no training value. */
const FAMILIES: readonly Omit<Family, "count">[] = [
  { share: 0.4, floor: 0.05, limit: 6 },
  { share: 0.4, floor: 0, limit: 6 },
  { share: 0.2, floor: 0, limit: 2 },
];

/**
 * Describes each series in three ways at once: by random dilated filters, after MiniRocket (Dempster, Schmidt and Webb, 2021);
 * by dilated shapelets (Guillaume, Vrain and Elloumi, 2022); and by quantiles of intervals, after QUANT (Dempster and others, 2024).
 */
export class SeriesFeatures extends UnsupervisedEstimator<Required<SeriesFeaturesOptions>> {
  constructor(options?: SeriesFeaturesOptions) {
    super("series-features", { seed: DEFAULT_SEED, ...checkOptions("SeriesFeatures", options, seriesFeaturesRules) });
  }

  /** Learns from X alone, so y may be left out. */
  async fit(X: Data, y?: Labels, run?: RunOptions): Promise<SeriesFeaturesModel> {
    const input = await beginUnlabelled(X, y, run);
    return input.context.run(learn(input.view, factsOf(input, this.options)));
  }
}

function* learn(view: View, facts: Facts<Required<SeriesFeaturesOptions>>): Steps<SeriesFeaturesModel> {
  const layout = layoutOf(facts);
  const { channels: count, length, interleaved } = layout;
  if (length < LEAST_LENGTH || length > MOST_LENGTH) {
    const message = `The series have ${counted(length, "value")} in each channel, and SeriesFeatures takes ${LEAST_LENGTH} to ${MOST_LENGTH}. Check the channels, or set a length in series.`;
    throw new EvofeatError(length > MOST_LENGTH ? "LIMIT_EXCEEDED" : "INVALID_DATA", message);
  }
  const sources = sourceRows(view);
  const [centres, factors] = [new Float64Array(count), new Float64Array(count)];
  for (let channel = 0; channel < count; channel++) {
    const columns = range(length).map((at) => (interleaved ? at * count + channel : channel * length + at));
    ({ centre: centres[channel], factor: factors[channel] } = yield* commonScale(sources.selectColumns(columns)));
  }
  const scaled = {
    length,
    rows: yield* mapAll(sources, onChannels({ length, interleaved, centres, factors }, unchanged(view.columns))),
  };
  const live = factors.some((factor) => factor > 0)
    ? indicesWhere(count, (channel) => factors[channel] > 0)
    : Int32Array.of(0);
  const [random, kind] = [
    new Random(facts.options.seed, "series"),
    live.length === 1 ? ("one" as const) : ("several" as const),
  ];

  const banks: FilterBank[] = [];
  for (let at = 0; at < BANKS[kind]; at++) {
    const source = { channels: someChannels(live, random), differenced: at % 2 === 1 };
    const sums = yield* sumsOf(scaled, source);
    banks.push({
      ...source,
      groups: yield* drawFilters(View.of(sums), FILTER_FEATURES / BANKS[kind], random, random.fraction()),
    });
  }
  const shapelets: ShapeletGroup[] = [];
  for (let at = 0, groups = SHAPELET_GROUPS[kind]; at < groups; at++) {
    const source = { channels: someChannels(live, random), normalised: at % PLAIN_EVERY !== 1 };
    shapelets.push(yield* drawShapelets(scaled, source, (at + 0.5) / groups, SHAPELETS / groups, random));
  }
  const parts = { centres, factors, banks, shapelets, intervals: planIntervals(length, live) };
  const families = seriesFamilies(length, parts).map(({ outputCount }, at) => ({
    ...FAMILIES[at],
    count: outputCount,
  }));
  return yield* balancedModel(
    view,
    seriesMap(layout, parts),
    families,
    (balance) => new SeriesFeaturesModel(facts, parts, balance),
  );
}

/** Of a few of the rows, which are enough for the filters' thresholds. */
function sumsOf({ rows, length }: Scaled, source: Omit<FilterBank, "groups">): Steps<Dense> {
  const view = View.of(rows).selectRows(evenlySpaced(rows.rows, 32));
  return mapAll(view, onChannelSum(length, source, unchanged(length - Number(source.differenced))));
}

/** In ascending order. */
function someChannels(live: Int32Array, random: Random): Int32Array {
  const count = Math.floor(exp(random.fraction() * log(Math.min(live.length, MOST_CHANNELS) + 1)));
  return random.shuffle(live.slice()).slice(0, count).sort();
}

function planIntervals(length: number, live: Int32Array): SeriesParts["intervals"] {
  let levels = MOST_LEVELS;
  while (levels > 1 && live.length * quantileCount(length, levels) > QUANTILE_BUDGET) levels--;
  return {
    channels: pick(live, evenlySpaced(live.length, Math.floor(QUANTILE_BUDGET / quantileCount(length, levels)))),
    levels,
  };
}
