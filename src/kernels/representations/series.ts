// Maps of the rows that `onChannels` gives.

import { type Dense, dot, range, rowOf, sum } from "../../data/dense.js";
import { singlesAfter } from "./channels.js";
import { type FilterGroup, pooledFilters } from "./convolutions.js";
import { allocateRow, OVERRUN, type RowMap } from "./row-map.js";

/** Shapelets are matched this many at a time. */
export const BLOCK = 8;
/** What a window's variance gains before it divides, so that a flat stretch stays flat. */
export const WINDOW_FLOOR = 1e-6;
/** Of one interval. */
export const MOST_QUANTILES = 8;

/** Filters on the sum of some channels, or on its steps. */
export interface FilterBank {
  readonly channels: Int32Array;
  readonly differenced: boolean;
  readonly groups: readonly FilterGroup[];
}

/** The sum of some channels, or its steps. `inner` maps that in turn. */
export function onChannelSum(
  length: number,
  { channels, differenced }: Omit<FilterBank, "groups">,
  inner: RowMap,
): RowMap {
  return {
    ...inner,
    prepare(arena, input) {
      const [offsets, total] = [arena.put(channels.map((channel) => 8 * channel * length)), allocateRow(arena, length)];
      const apply = inner.prepare(arena, total);
      return (row) => {
        arena.kernels.sumChannels(input, offsets, channels.length, length, differenced, total);
        return apply(row);
      };
    },
  };
}

export function bankShares(length: number, bank: FilterBank): RowMap {
  const count = sum(bank.groups.map(({ thresholds }) => thresholds.length));
  return onChannelSum(length, bank, pooledFilters(length - Number(bank.differenced), bank.groups, count));
}

/** Shapelets that share their channels and their spacing. */
export interface ShapeletGroup {
  readonly channels: Int32Array;
  readonly dilation: number;
  readonly taps: number;
  /** Whether windows are brought to a mean of 0 and a deviation of 1 before they are compared. */
  readonly normalised: boolean;
  /** Shapelets × (channels · taps), a multiple of BLOCK of them. */
  readonly pieces: Dense;
  /** For each, the squared distance below which a place counts as near. */
  readonly near: Float64Array;
}

/** The places at which a group's window fits. */
export function placesOf(length: number, { taps, dilation }: Pick<ShapeletGroup, "taps" | "dilation">): number {
  return length - (taps - 1) * dilation;
}

/** The blocks of `matchShapelets`. */
function packShapelets({ pieces, near }: ShapeletGroup): Float32Array {
  const size = BLOCK * (2 + pieces.columns);
  const blocks = new Float32Array((size * pieces.rows) / BLOCK);
  for (let own = 0; own < pieces.rows; own++) {
    const first = size * Math.floor(own / BLOCK) + (own % BLOCK);
    [blocks[first], blocks[first + BLOCK]] = [dot(rowOf(pieces, own), rowOf(pieces, own)), near[own]];
    for (let tap = 0; tap < pieces.columns; tap++)
      blocks[first + BLOCK * (2 + tap)] = -2 * pieces.values[own * pieces.columns + tap];
  }
  return blocks;
}

/** For each block of shapelets: their least distances to the row, the places of those, and how many places are near. */
export function shapeletMatches(channelCount: number, length: number, groups: readonly ShapeletGroup[]): RowMap {
  const [cells, outputCount] = [channelCount * length, 3 * sum(groups.map(({ near }) => near.length))];
  return {
    outputCount,
    cost: outputCount / 3,
    prepare(arena, input) {
      const { kernels } = arena;
      const values = singlesAfter(input, cells);
      const [scales, squares] = [0, 1].map(() => arena.allocate(4 * (cells + OVERRUN)));
      const placed = groups.map((group) => ({
        blocks: arena.put(packShapelets(group)),
        channels: arena.put(group.channels.map((channel) => 4 * channel * length)),
        offsets: arena.put(range(group.taps).map((tap) => 4 * tap * group.dilation)),
      }));
      const output = allocateRow(arena, outputCount);
      return () => {
        for (let at = 0, target = output; at < groups.length; at++) {
          const [group, { blocks, channels, offsets }] = [groups[at], placed[at]];
          const { dilation, taps, normalised, pieces } = group;
          const places = placesOf(length, group);
          // In the order of the channels, so that none is spoilt by what is written past the end of another.
          for (const channel of group.channels) {
            const first = 4 * channel * length;
            kernels.describeWindows(
              values + first,
              places,
              offsets,
              taps,
              normalised ? WINDOW_FLOOR : 0,
              scales + first,
              squares + first,
            );
          }
          for (let own = 0; own < pieces.rows; own += BLOCK, target += 24 * BLOCK) {
            const block = blocks + 4 * own * (2 + pieces.columns);
            kernels.matchShapelets(
              values,
              scales,
              squares,
              channels,
              group.channels.length,
              places,
              dilation,
              taps,
              block,
              target,
            );
          }
        }
        return output;
      };
    },
  };
}

/** The power of 2 that a series is padded to for its spectrum. */
function paddedLength(length: number): number {
  return 1 << (32 - Math.clz32(length - 1));
}

/** Of a series of at least four values: its own length, those of its two differences, and its spectrum's. */
function viewLengths(length: number): number[] {
  return [length, length - 1, length - 2, paddedLength(length) / 2];
}

/** Up to `levels`, but no part is empty. */
function levelsFor(length: number, levels: number): number {
  return Math.min(levels, 31 - Math.clz32(length));
}

/** The quantiles that one channel gives. */
export function quantileCount(length: number, levels: number): number {
  let count = 0;
  for (const own of viewLengths(length)) {
    for (let level = 1; level <= levelsFor(own, levels); level++) {
      for (let k = 0; k + 2 <= 1 << level; k++)
        count += Math.min(MOST_QUANTILES, ((((k + 2) * own) >> level) - ((k * own) >> level) + 3) >> 2);
    }
  }
  return count;
}

/** Quantiles in half-overlapping intervals of each of some channels, of its two differences and of its spectrum. */
export function quantilesOfIntervals(length: number, channels: Int32Array, levels: number): RowMap {
  const outputCount = channels.length * quantileCount(length, levels);
  const [lengths, size] = [viewLengths(length), paddedLength(length)];
  return {
    outputCount,
    cost: 40 + 16 * levels,
    prepare(arena, input) {
      const { kernels } = arena;
      const [slope, bend, spectrum, copy, ranks] = [0, 1, 2, 3, 4].map(() => allocateRow(arena, length));
      const [only, work, output] = [
        arena.allocate(4),
        arena.reserve(48 * length + 160),
        allocateRow(arena, outputCount),
      ];
      return () => {
        let target = output;
        for (const channel of channels) {
          const values = input + 8 * channel * length;
          kernels.sumChannels(values, only, 1, length, true, slope);
          kernels.sumChannels(slope, only, 1, length - 1, true, bend);
          kernels.spectrumOf(values, length, size, work, spectrum);
          for (const [at, view] of [values, slope, bend, spectrum].entries()) {
            arena.copy(view, 8 * lengths[at], copy);
            kernels.rankRow(copy, lengths[at], ranks, work);
            target =
              kernels.intervalQuantiles(
                view,
                ranks,
                lengths[at],
                levelsFor(lengths[at], levels),
                MOST_QUANTILES,
                work,
                target,
              ) >>> 0;
          }
        }
        return output;
      };
    },
  };
}
