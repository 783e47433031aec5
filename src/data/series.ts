// Series as callers give them, nested or flat and of any length, made into rows of one width.

import { isList, range } from "./dense.js";
import { counted, EvofeatError, show } from "./errors.js";
import type { SeriesOptions } from "./interfaces.js";
import { checkOptions, flag, integer, type Rules } from "./options.js";
import { describeShape, type SeriesShape } from "./shape.js";

/** A row's channels, in any form. */
type Channels = readonly ArrayLike<unknown>[];

/** Resampled rows take at most 2 GiB. */
const MOST_CELLS = 1 << 28;

const seriesRules: Rules<SeriesOptions> = { channels: integer(1), interleaved: flag, length: integer(2) };

/** Whether the rows hold lists, and not numbers. */
export function isNested(rows: ArrayLike<unknown>): boolean {
  return isList(rows[0]) && isList(rows[0][0]);
}

/** The shape of some training rows that are series. */
export function seriesShapeOf(rows: ArrayLike<unknown>, options: SeriesOptions = {}): SeriesShape {
  const { interleaved = false, length: named, ...given } = checkOptions("series", options, seriesRules);
  const first = rows[0] as Channels;
  const channels = given.channels ?? (isNested(rows) ? (interleaved ? first[0] : first).length : 1);
  const lengths = Array.from(rows, (row, at) => channelLengths(row, at, { channels, interleaved })).flat();
  const resampled = named !== undefined || lengths.some((own) => own !== lengths[0]);
  return { kind: "series", channels, length: named ?? usualLength(lengths), interleaved, resampled };
}

/** The length that series of these lengths are brought to: the median. */
export function usualLength(lengths: readonly number[]): number {
  return Int32Array.from(lengths).sort()[lengths.length >> 1];
}

/** Refuses a row that does not have the channels. */
function channelLengths(
  row: unknown,
  at: number,
  { channels, interleaved }: Pick<SeriesShape, "channels" | "interleaved">,
): number[] {
  const wanted = counted(channels, "channel");
  if (!isList(row) || row.length === 0)
    throw invalid(`Row ${at} of X is ${isList(row) ? "empty" : show(row)}. Each row must be a series.`);
  if (!isList(row[0])) {
    if (row.length % channels === 0) return [row.length / channels];
    throw invalid(
      `Row ${at} of X has ${counted(row.length, "value")}, which are not ${wanted} of one length. Check the number of channels.`,
    );
  }
  const parts = Array.from(row, (part) => (isList(part) ? part.length : 0));
  if (parts.includes(0))
    throw invalid(
      `Row ${at} of X has ${show(row[parts.indexOf(0)])} at place ${parts.indexOf(0)}, with no values. Each must be an array of numbers.`,
    );
  if (interleaved ? parts.every((count) => count === channels) : parts.length === channels)
    return interleaved ? [parts.length] : parts;
  const [count, length] = interleaved
    ? [parts.find((own) => own !== channels) as number, parts.length]
    : [parts.length, parts[0]];
  const advice =
    length === channels && !interleaved
      ? "If its rows are lists of points, fit with series: { interleaved: true }"
      : "Give every row the same channels";
  throw invalid(
    `Row ${at} of X has ${describeShape({ kind: "series", channels: count, length })}, but the series have ${wanted}. ${advice}.`,
  );
}

/** Each row as one list of numbers, laid out as the shape says. */
export function flatSeries(rows: ArrayLike<unknown>, shape: SeriesShape): ArrayLike<unknown>[] {
  const { channels, length, interleaved, resampled } = shape;
  if (resampled && rows.length * channels * length > MOST_CELLS) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `${rows.length} rows of ${describeShape(shape)} need more than 2 GiB. Set a shorter length in series.`,
    );
  }
  return Array.from(rows as ArrayLike<ArrayLike<unknown>>, (row, at) => {
    const other = lengthsOrRefusal(row, at, shape).find((own) => own !== length);
    if (other === undefined)
      return isList(row[0]) ? Array.from(row as Channels, (part) => Array.from(part)).flat() : row;
    if (!resampled) {
      throw invalid(
        `Row ${at} of X has ${describeShape({ ...shape, length: other })}, but the model was fitted on ${describeShape(shape)}. ` +
          `To have other lengths resampled, fit with series: { length: ${length} }.`,
      );
    }
    const line = new Float64Array(channels * length);
    for (let channel = 0; channel < channels; channel++) {
      const values = resample(channelOf(row, at, channel, shape), length);
      for (let j = 0; j < length; j++) line[interleaved ? j * channels + channel : channel * length + j] = values[j];
    }
    return line;
  });
}

function lengthsOrRefusal(row: unknown, at: number, shape: SeriesShape): number[] {
  try {
    return channelLengths(row, at, shape);
  } catch (error) {
    throw invalid(`${(error as Error).message} The model was fitted on ${describeShape(shape)}.`);
  }
}

/** A missing value is NaN. */
function channelOf(
  row: ArrayLike<unknown>,
  at: number,
  channel: number,
  { channels, interleaved }: SeriesShape,
): Float64Array {
  const count = row.length / channels;
  const cells = isList(row[0])
    ? interleaved
      ? Array.from(row as Channels, (point) => point[channel])
      : (row as Channels)[channel]
    : Array.from(range(count), (j) => row[interleaved ? j * channels + channel : channel * count + j]);
  return Float64Array.from(cells, (value, place) => {
    if (typeof (value ?? 0) === "number" && Math.abs(value as number) !== Number.POSITIVE_INFINITY)
      return (value as number | null) ?? Number.NaN;
    throw invalid(`X has ${show(value)} at row ${at}, channel ${channel}, place ${place}. Use finite numbers.`);
  });
}

/** The same series at another length, from its first value to its last. Values that fall together are averaged. */
export function resample(values: Float64Array, length: number): Float64Array {
  const step = (values.length - 1) / Math.max(1, length - 1);
  const reach = Math.max(1, step);
  return new Float64Array(length).map((_, at) => {
    const place = Math.min(at * step, values.length - 1);
    // Near an end the window shrinks, so that it stays centred.
    const half = Math.max(1, Math.min(reach, place + 1, values.length - place));
    let [total, weights] = [0, 0];
    for (let j = Math.floor(place - half) + 1; j < Math.min(place + half, values.length); j++) {
      const weight = 1 - Math.abs(j - place) / half;
      total += weight * values[j];
      weights += weight;
    }
    return total / weights;
  });
}

function invalid(message: string): EvofeatError {
  return new EvofeatError("INVALID_DATA", message);
}
