// A row's channels are first put one after another, on one scale. The maps of series and of patches start from that.
import { OVERRUN, type RowMap } from "./row-map.js";

/** Where a row's channels are, and what brings each to a mean of 0 and a deviation of 1. */
export interface Channels {
  readonly length: number;
  readonly interleaved: boolean;
  /** One for each channel. */
  readonly centres: Float64Array;
  readonly factors: Float64Array;
}

/** The address of the f32 copy that follows so many f64 values at `input`. */
export function singlesAfter(input: number, count: number): number {
  return input + 8 * (count + OVERRUN);
}

/** `inner` is given the scaled channels, one after another, as f64 and then again as f32. */
export function onChannels({ length, interleaved, centres, factors }: Channels, inner: RowMap): RowMap {
  const count = centres.length;
  return {
    ...inner,
    prepare(arena, input) {
      const doubles = arena.allocate(12 * (count * length + OVERRUN));
      const singles = singlesAfter(doubles, count * length);
      const apply = inner.prepare(arena, doubles);
      return (row) => {
        for (let at = 0; at < count; at++) {
          const [source, step] = interleaved ? [input + 8 * at, count] : [input + 8 * at * length, 1];
          arena.kernels.gatherChannel(
            source,
            step,
            length,
            centres[at],
            factors[at],
            doubles + 8 * at * length,
            singles + 4 * at * length,
          );
        }
        return apply(row);
      };
    },
  };
}
