import { Matrix } from "ml-matrix";
import { asRow, fromMatrix, range } from "../data/dense.js";
import { pictureShape } from "../data/shape.js";
import { finish } from "../data/steps.js";
import { View } from "../data/view.js";
import { onChannels } from "../kernels/representations/channels.js";
import {
  colourHistograms,
  FILTER_BLOCK,
  inGrey,
  LUMINANCE,
  onShrunkPlanes,
  PATCH_FLOOR,
  patchLayout,
  patchResponses,
  RESPONSE_THRESHOLD,
  shrunkShape,
} from "../kernels/representations/pictures.js";
import { mapAll, type RowMap, unchanged } from "../kernels/representations/row-map.js";
import {
  BLOCK,
  MOST_QUANTILES,
  onChannelSum,
  quantilesOfIntervals,
  shapeletMatches,
  WINDOW_FLOOR,
} from "../kernels/representations/series.js";
import * as plainPictures from "../reference/pictures.js";
import * as plainSeries from "../reference/series.js";
import {
  checksOf,
  distanceToRange,
  F32_TOLERANCE,
  F64_TOLERANCE,
  type KernelCheck,
  randomMatrix,
  relativeError,
  type Sample,
} from "./check.js";

// The kernels of series and of pictures. A sample's rows are a series' channels, or a picture's lines.

function mapOne(row: readonly number[], map: RowMap): Float64Array {
  return finish(mapAll(View.of(asRow(Float64Array.from(row))), map)).values;
}

/** The sample as one series with at least four values a channel, which the kernels get interleaved, at another level and scale. */
function seriesOf({ matrix }: Sample): { channels: number[][]; length: number; apply(map: RowMap): Float64Array } {
  const channels = matrix
    .to2DArray()
    .slice(0, 5)
    .map((row) => (row.length < 4 ? [...row, ...row.map((value) => value / 2)] : row));
  const [length, centres] = [channels[0].length, Float64Array.from(channels.keys())];
  const row = new Matrix(channels)
    .mul(4)
    .addColumnVector([...centres])
    .transpose()
    .to1DArray();
  const layout = { length, interleaved: true, centres, factors: centres.map(() => 1 / 4) };
  return { channels, length, apply: (map) => mapOne(row, onChannels(layout, map)) };
}

function intervalsError(sample: Sample): number {
  const { channels, length, apply } = seriesOf(sample);
  const [picked, levels] = [Int32Array.of(0, channels.length - 1), 1 + sample.random.below(6)];
  const expected = [...picked].flatMap((at) => {
    const slope = plainSeries.differences(channels[at]);
    const views = [channels[at], slope, plainSeries.differences(slope), plainSeries.spectrum(channels[at])];
    return views.flatMap((view) => plainSeries.intervalQuantiles(view, levels, MOST_QUANTILES));
  });
  const total = channels[0].map((value, at) => value + channels[channels.length - 1][at]);
  return Math.max(
    relativeError(apply(quantilesOfIntervals(length, picked, levels)), expected, 1),
    relativeError(apply(onChannelSum(length, { channels: picked, differenced: false }, unchanged(length))), total, 1),
  );
}

// In f32 two places may tie, and a distance may fall on either side of the near one.
function shapeletsError(sample: Sample): number {
  const { random } = sample;
  const { channels, length, apply } = seriesOf(sample);
  const [taps, normalised] = [2 + random.below(Math.min(10, length - 1)), random.below(2) === 0];
  const picked = random
    .shuffle(range(channels.length))
    .slice(0, 1 + random.below(2))
    .sort();
  const pieces = Array.from(range(2 * BLOCK), () => randomMatrix(picked.length, taps, random).center("row"));
  const near = Float64Array.from(pieces, () => 2 * taps * random.fraction());
  const dilation = 1 + random.below(Math.floor((length - 1) / (taps - 1)));
  const group = {
    channels: picked,
    taps,
    normalised,
    dilation,
    near,
    pieces: fromMatrix(new Matrix(pieces.map((piece) => piece.to1DArray()))),
  };
  const found = apply(shapeletMatches(channels.length, length, [group]));
  return Math.max(
    ...pieces.map((piece, own) => {
      const distances = plainSeries.shapeletDistances(
        Array.from(picked, (at) => channels[at]),
        piece.to2DArray(),
        dilation,
        normalised ? WINDOW_FLOOR : null,
      );
      const [least, place, count] = [0, 1, 2].map(
        (part) => found[3 * (own - (own % BLOCK)) + BLOCK * part + (own % BLOCK)],
      );
      const [size, below] = [
        picked.length * taps,
        (limit: number): number => distances.filter((distance) => distance < limit).length,
      ];
      return Math.max(
        relativeError([least * least, distances[place]], Array(2).fill(Math.min(...distances)), 10 * size),
        distanceToRange(count, [below(near[own] - 1e-3 * size), below(near[own] + 1e-3 * size)]),
      );
    }),
  );
}

// Squares are compared, since the last root magnifies the rounding in a cell that is nearly empty.
function picturesError({ matrix, random }: Sample): number {
  const shape = pictureShape({ width: matrix.columns, height: matrix.rows, channels: random.below(2) === 0 ? 1 : 3 });
  const given = [matrix, Matrix.pow(matrix, 2), matrix.clone().flipRows()].slice(0, shape.channels);
  const row = new Matrix(given.map((plane) => plane.to1DArray())).transpose().to1DArray();
  const small = shrunkShape(shape);
  const planes = given.map((plane) => plainPictures.shrunk(Matrix.add(plane, 1).mul(1.5), small.width, small.height));
  const squaresOf = (map: RowMap): Float64Array =>
    mapOne(row, onShrunkPlanes(shape, { centre: -1, factor: 1.5 }, map)).map((value) => value * value);

  const weights = randomMatrix(FILTER_BLOCK, patchLayout(small).offsets.length, random).center("row");
  const filters = weights.addColumn(0, randomMatrix(1, FILTER_BLOCK, random).getRow(0));
  const responses = filters.to2DArray().map((filter) => plainPictures.patchResponses(planes, filter, PATCH_FLOOR));
  const sums = Array.from(range(2 * FILTER_BLOCK), (at) => {
    const signed = Matrix.mul(responses[4 * (at >> 3) + (at & 3)], at & 4 ? -1 : 1).sub(RESPONSE_THRESHOLD);
    return plainPictures.pooled(Matrix.max(signed, Matrix.zeros(signed.rows, signed.columns)));
  });
  const ofPatches = relativeError(
    squaresOf(patchResponses(small, fromMatrix(filters))),
    new Matrix(sums).transpose(),
    1,
  );
  if (shape.channels === 1) return ofPatches;
  const colours = Array.from(range(64), (colour) => plainPictures.pooled(plainPictures.colourShares(planes, colour)));
  const grey = given.reduce(
    (total, plane, at) => total.add(Matrix.mul(plane, LUMINANCE[at])),
    Matrix.zeros(matrix.rows, matrix.columns),
  );
  return Math.max(
    ofPatches,
    relativeError(squaresOf(colourHistograms(small, 0, 3)), new Matrix(colours).transpose(), 1),
    relativeError(mapOne(row, inGrey(shape, unchanged(matrix.size))), grey, 1),
  );
}

export const shapeChecks: readonly KernelCheck[] = [
  ...checksOf({ "quantiles of intervals": intervalsError }, F64_TOLERANCE),
  ...checksOf({ shapelets: shapeletsError, "patches and colours": picturesError }, F32_TOLERANCE),
];
