import { range, sum } from "../../data/dense.js";
import type { Arena } from "../arena.js";
import { exp } from "../math.js";
import { allocateRow, OVERRUN, type RowMap } from "./row-map.js";

/** The blur's deviation is one pixel in a picture of this side, and grows with the picture. */
const SIDE_PER_DEVIATION = 96;

/** A Gaussian, cut off at three deviations. */
function blurTaps(deviation: number): Float64Array {
  const radius = Math.round(3 * deviation);
  const distances = Float64Array.from(range(2 * radius + 1), (at) => (at - radius) / deviation);
  const taps = distances.map((distance) => exp((-distance * distance) / 2));
  const total = sum(taps);
  return taps.map((tap) => tap / total);
}

/** The pixel for each place along a side that is mirrored `margin` past both ends: 1 0 | 0 1 2 | 2 1. */
function mirrored(side: number, margin: number): Int32Array {
  return range(side + 2 * margin).map((at) => {
    const place = (at + (2 * side - 1) * margin) % (2 * side);
    return Math.min(place, 2 * side - 1 - place);
  });
}

/** The table of `poolDirections` for columns, or with `down` for lines. Patch k lies between cell centres k − 1 and k. */
function placePatches(arena: Arena, side: number, cells: number, down: boolean, patchBytes: number): number {
  const table = arena.reserve(32 * side);
  const [weights, offsets] = [arena.f32(table, 8 * side), arena.i32(table, 8 * side)];
  for (let at = 0; at < side; at++) {
    const position = ((at + 0.5) * cells) / side + 0.5;
    const after = position % 1;
    const before = 1 - after;
    weights.set(down ? [before, before, after, after] : [before, after, before, after], 8 * at);
    offsets[8 * at + 4] = Math.floor(position) * patchBytes;
  }
  return table;
}

/** Histograms of gradient directions: grid after grid, its cells line by line, and `bins` values for each cell. */
export function gradientHistograms(width: number, height: number, grids: readonly number[], bins: number): RowMap {
  const outputCount = bins * sum(grids.map((cells) => cells * cells));
  const deviation = Math.max(width, height) / SIDE_PER_DEVIATION;
  return {
    outputCount,
    cost: 16 + 3 * deviation,
    prepare(arena, input) {
      const { kernels } = arena;
      const weights = blurTaps(deviation);
      // The blur uses up all of the margin but one pixel, and the gradient that one.
      const margin = (weights.length + 1) / 2;
      const [stride, lines] = [width + 2 * margin, height + 2 * margin];
      const [taps, columnOf, lineOf] = [weights, mirrored(width, margin), mirrored(height, margin)].map((values) =>
        arena.put(values),
      );
      const [pixels, blurredDown] = [0, 1].map(() => allocateRow(arena, stride * (lines + 1)));
      const [binOf, nearer, further] = [0, 1, 2].map(() => arena.reserve(4 * (stride * height + OVERRUN)));
      const patchBytes = 16 * (bins + 1);
      const tables = grids.map((cells) => {
        const bytes = (cells + 1) * (cells + 1) * patchBytes;
        const across = placePatches(arena, width, cells, false, patchBytes);
        const down = placePatches(arena, height, cells, true, (cells + 1) * patchBytes);
        return { cells, bytes, across, down, patches: arena.reserve(bytes) };
      });
      const output = allocateRow(arena, outputCount);
      return () => {
        const scale = kernels.gatherPixels(input, width, height, columnOf, stride, lineOf, lines, pixels);
        // Each pass takes the picture as one long row. What it makes of the margins is never pooled.
        kernels.correlate(pixels, stride * (height + 2), taps, weights.length, stride, blurredDown);
        kernels.correlate(blurredDown, stride * (height + 2), taps, weights.length, 1, pixels);
        kernels.binDirections(pixels + 8 * (stride + 1), stride * height, stride, scale, bins, binOf, nearer, further);
        let histograms = output;
        for (const { cells, bytes, across, down, patches } of tables) {
          arena.u8(patches, bytes).fill(0);
          kernels.poolDirections(binOf, nearer, further, stride, across, width, down, height, patches);
          kernels.normalizeCells(patches, cells, bins, histograms);
          histograms += 8 * cells * cells * bins;
        }
        return output;
      };
    },
  };
}
