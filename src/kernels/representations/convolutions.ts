import { allocateRow, OVERRUN, type RowMap } from "./row-map.js";

/** A filter's taps lie up to this many dilations to each side of its centre. */
export const REACH = 4;
export const TAPS = 2 * REACH + 1;
export const THRESHOLDS_PER_FILTER = 4;

/** Filters that share a dilation, and the columns on which they are centred. Past a row's ends, its end values repeat. */
export interface FilterGroup {
  readonly dilation: number;
  /** The first column, and the one after the last. */
  readonly from: number;
  readonly to: number;
  /** Filters × 3: the taps whose weight is 2. The other six have −1. */
  readonly taps: Uint8Array;
  /** Filters × THRESHOLDS_PER_FILTER. */
  readonly thresholds: Float64Array;
}

/** For each of the groups' first `count` thresholds, the share of its filter's outputs that lie above it. */
export function pooledFilters(columns: number, groups: readonly FilterGroup[], count: number): RowMap {
  return {
    outputCount: count,
    cost: 2 + count / 16,
    prepare(arena, input) {
      const { kernels } = arena;
      const padding = REACH * groups.reduce((most, { dilation }) => Math.max(most, dilation), 0);
      const [levels, tripled, totals] = [0, 1, 2].map(() => arena.allocate(4 * (columns + 2 * padding + OVERRUN)));
      const placed = groups.map(({ taps, thresholds }) => [arena.put(taps), arena.put(thresholds)]);
      const output = allocateRow(arena, count);
      return () => {
        const scale = kernels.quantizeRow(input, columns, padding, levels, tripled);
        let shares = output;
        for (let at = 0; at < groups.length; at++) {
          const { dilation, from, to, taps, thresholds } = groups[at];
          const first = 4 * (padding + from - REACH * dilation);
          const filters = taps.length / 3;
          kernels.poolFilters(
            levels + first,
            tripled + first,
            scale,
            to - from,
            dilation,
            filters,
            placed[at][0],
            placed[at][1],
            totals,
            shares,
          );
          shares += thresholds.byteLength;
        }
        return output;
      };
    },
  };
}
