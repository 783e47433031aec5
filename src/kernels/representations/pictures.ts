import { type Dense, range } from "../../data/dense.js";
import type { PictureShape } from "../../data/shape.js";
import type { Arena } from "../arena.js";
import { onChannels, singlesAfter } from "./channels.js";
import { allocateRow, OVERRUN, type RowMap } from "./row-map.js";

/** Patches are filtered this many at a time. */
export const FILTER_BLOCK = 16;
/** What a patch's variance gains before it divides, in the pictures' own variance, so that noise in a flat patch stays faint. */
export const PATCH_FLOOR = 0.0025;
/** A response counts only by how far it is past this. */
export const RESPONSE_THRESHOLD = 0.5;
/** A picture is shrunk to this before its patches are taken. */
const LONGEST_SIDE = 32;
const PATCH_SIDE = 5;
const CELLS = 9;
const COLOURS = 64;
/** The weights of red, green and blue in grey, from ITU-R BT.601. */
export const LUMINANCE = Float64Array.of(0.299, 0.587, 0.114);

/** What brings the pictures' values, of all channels together, to a mean of 0 and a deviation of 1. */
export interface Levels {
  readonly centre: number;
  readonly factor: number;
}

/** Gives `inner` a picture's planes, one after another. */
function onPlanes({ width, height, channels }: PictureShape, { centre, factor }: Levels, inner: RowMap): RowMap {
  const [centres, factors] = [centre, factor].map((value) => new Float64Array(channels).fill(value));
  return onChannels({ length: width * height, interleaved: true, centres, factors }, inner);
}

/** Gives `inner` a picture in grey. */
export function inGrey({ width, height, channels }: PictureShape, inner: RowMap): RowMap {
  if (channels === 1) return inner;
  return {
    ...inner,
    prepare(arena, input) {
      const [weights, grey] = [arena.put(LUMINANCE), allocateRow(arena, 3 * width * height)];
      const apply = inner.prepare(arena, grey);
      const count = width * height;
      return (row) => {
        arena.kernels.correlate(input, 3 * count - 2, weights, 3, 1, grey);
        const values = arena.f64(grey, 3 * count);
        for (let pixel = 1; pixel < count; pixel++) values[pixel] = values[3 * pixel];
        return apply(row);
      };
    },
  };
}

export function shrunkShape(shape: PictureShape): PictureShape {
  const share = Math.min(1, LONGEST_SIDE / Math.max(shape.width, shape.height));
  const [width, height] = [shape.width, shape.height].map((side) => Math.max(1, Math.round(share * side)));
  return { ...shape, width, height };
}

/** Gives `inner` the scaled planes of the shrunk picture, as `onChannels` does. */
export function onShrunkPlanes(shape: PictureShape, levels: Levels, inner: RowMap): RowMap {
  const small = shrunkShape(shape);
  if (small.width === shape.width && small.height === shape.height) return onPlanes(shape, levels, inner);
  const [plane, smallPlane] = [shape.width * shape.height, small.width * small.height];
  const asTheyAre = { centres: new Float64Array(shape.channels), factors: new Float64Array(shape.channels).fill(1) };
  const rest = onChannels({ length: smallPlane, interleaved: false, ...asTheyAre }, inner);
  return onPlanes(shape, levels, {
    ...rest,
    prepare(arena, input) {
      const [turned, planes] = [
        allocateRow(arena, small.width * shape.height),
        allocateRow(arena, shape.channels * smallPlane),
      ];
      const apply = rest.prepare(arena, planes);
      return (row) => {
        for (let channel = 0; channel < shape.channels; channel++) {
          arena.kernels.shrinkLines(input + 8 * channel * plane, shape.height, shape.width, small.width, turned);
          arena.kernels.shrinkLines(turned, small.width, shape.height, small.height, planes + 8 * channel * smallPlane);
        }
        return apply(row);
      };
    },
  });
}

/** Where a patch's values lie among the planes, from its first, and how many patches fit across and down. */
export function patchLayout({ width, height, channels }: PictureShape): {
  offsets: Int32Array;
  across: number;
  down: number;
} {
  const [wide, high] = [Math.min(PATCH_SIDE, width), Math.min(PATCH_SIDE, height)];
  const offsets = range(channels * high * wide).map((at) => {
    const line = Math.floor(at / wide);
    return (Math.floor(line / high) * height + (line % high)) * width + (at % wide);
  });
  return { offsets, across: width - wide + 1, down: height - high + 1 };
}

/** For each of some places along a side, its weights for three cells, which fall evenly from each cell's middle. */
function placeTents(arena: Arena, places: number): number {
  return arena.put(
    Float32Array.from(range(3 * places), (at) =>
      Math.max(0, 1 - Math.abs((3 * (Math.floor(at / 3) + 0.5)) / places - 0.5 - (at % 3))),
    ),
  );
}

/** The blocks of `respondToPatches`. `filters` is filters × (1 + a patch's values), with the bias first. */
function packFilters({ rows, columns, values }: Dense): Float32Array {
  const blocks = new Float32Array(values.length);
  for (let own = 0; own < rows; own++) {
    const first = (own - (own % FILTER_BLOCK)) * columns + (own % FILTER_BLOCK);
    for (let tap = 0; tap < columns; tap++) blocks[first + FILTER_BLOCK * tap] = values[own * columns + tap];
  }
  return blocks;
}

/** For each block of filters and each of 3 × 3 cells, the roots of the summed responses of both signs. */
export function patchResponses(shape: PictureShape, filters: Dense): RowMap {
  const { width, height, channels } = shape;
  const { offsets, across, down } = patchLayout(shape);
  const [each, outputCount] = [2 * FILTER_BLOCK * CELLS, 2 * CELLS * filters.rows];
  return {
    outputCount,
    cost: 4 * filters.rows,
    prepare(arena, input) {
      const { kernels } = arena;
      const values = singlesAfter(input, channels * width * height);
      const [taps, blocks] = [arena.put(offsets.map((offset) => 4 * offset)), arena.put(packFilters(filters))];
      const [scales, squares] = [0, 1].map(() => arena.allocate(4 * (width * height + OVERRUN)));
      const [columns, lines] = [placeTents(arena, across), placeTents(arena, down)];
      const [responses, sums, output] = [
        arena.reserve(8 * FILTER_BLOCK * across),
        arena.allocate(4 * each),
        allocateRow(arena, outputCount),
      ];
      return () => {
        kernels.describeWindows(
          values,
          (down - 1) * width + across,
          taps,
          offsets.length,
          PATCH_FLOOR,
          scales,
          squares,
        );
        for (let own = 0; own < filters.rows; own += FILTER_BLOCK) {
          const block = blocks + 4 * own * filters.columns;
          for (let y = 0; y < down; y++) {
            kernels.respondToPatches(
              values + 4 * y * width,
              scales + 4 * y * width,
              across,
              taps,
              offsets.length,
              block,
              RESPONSE_THRESHOLD,
              responses,
            );
            kernels.poolLine(responses, across, 2 * FILTER_BLOCK, columns, lines + 12 * y, sums);
          }
          kernels.takeRoots(sums, each, output + 16 * CELLS * own);
        }
        return output;
      };
    },
  };
}

/** For each of 3 × 3 cells, the roots of a soft histogram of 4 × 4 × 4 colours, whose levels run from `low` to `high`. */
export function colourHistograms({ width, height }: PictureShape, low: number, high: number): RowMap {
  return {
    outputCount: CELLS * COLOURS,
    cost: 16,
    prepare(arena, input) {
      const { kernels } = arena;
      const values = singlesAfter(input, 3 * width * height);
      const [columns, lines] = [placeTents(arena, width), placeTents(arena, height)];
      const [shares, sums, output] = [
        arena.reserve(4 * COLOURS * width),
        arena.allocate(4 * CELLS * COLOURS),
        allocateRow(arena, CELLS * COLOURS),
      ];
      return () => {
        for (let y = 0; y < height; y++) {
          kernels.shareColours(values + 4 * y * width, 4 * width * height, width, low, 3 / (high - low), shares);
          kernels.poolLine(shares, width, COLOURS, columns, lines + 12 * y, sums);
        }
        kernels.takeRoots(sums, CELLS * COLOURS, output);
        return output;
      };
    },
  };
}
