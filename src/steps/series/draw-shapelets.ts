// A shapelet starts as a window of one training row. The model must not hold that, so it is averaged with the windows most
// like it in two other rows.
import { addScaled, type Dense, range, rowOf, zeros } from "../../data/dense.js";
import type { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { View } from "../../data/view.js";
import { exp, log } from "../../kernels/math.js";
import { onChannels } from "../../kernels/representations/channels.js";
import { mapAll, type RowMap } from "../../kernels/representations/row-map.js";
import {
  BLOCK,
  placesOf,
  type ShapeletGroup,
  shapeletMatches,
  WINDOW_FLOOR,
} from "../../kernels/representations/series.js";
import { coordinates, squaredLengths } from "../../linalg/rows.js";
import { normaliseWindow } from "../families/windows.js";

const TAPS = 11;
/** The rows in which those windows are sought. */
const PROBES = 6;
const MATES = 2;
/** A place is near a shapelet if it is nearer than this share of a sample of so many training windows. */
const [NEAR_SHARE, SAMPLED_WINDOWS] = [0.075, 40];
/** A window this much nearer than a near one is a copy, and would hide nothing. */
const COPY = 1e-3;

/** Rows × (channels · length), scaled. */
export interface Scaled {
  readonly rows: Dense;
  readonly length: number;
}

type Spacing = Pick<ShapeletGroup, "channels" | "dilation" | "taps" | "normalised">;

/** `width`, from 0 to 1, sets the dilation, from 1 up to that at which a shapelet spans the series. */
export function* drawShapelets(
  scaled: Scaled,
  { channels, normalised }: Pick<Spacing, "channels" | "normalised">,
  width: number,
  count: number,
  random: Random,
): Steps<ShapeletGroup> {
  const { rows, length } = scaled;
  const taps = Math.min(TAPS, Math.ceil(length / 2) + 1);
  const spacing = {
    channels,
    dilation: Math.max(1, Math.floor(exp(width * log((length - 1) / taps)))),
    taps,
    normalised,
  };
  const places = placesOf(length, spacing);
  const drawWindows = (sources: Int32Array): Dense => {
    const windows = zeros(sources.length, channels.length * taps);
    for (const [at, row] of sources.entries())
      readWindow(scaled, spacing, row, random.below(places), rowOf(windows, at));
    return windows;
  };
  const anyRows = (many: number): Int32Array => range(many).map(() => random.below(rows.rows));

  const sources = anyRows(count);
  const [pieces, sample] = [drawWindows(sources), drawWindows(anyRows(SAMPLED_WINDOWS))];
  const first = { ...spacing, pieces, near: yield* nearDistances(pieces, sample) };
  const probes = random.shuffle(range(rows.rows)).subarray(0, PROBES);
  const matches = yield* mapAll(
    View.of(rows).selectRows(probes),
    onScaled(scaled, shapeletMatches(rows.columns / length, length, [first])),
  );
  const mate = new Float64Array(pieces.columns);
  for (let own = 0; own < count; own++) {
    const column = 3 * (own - (own % BLOCK)) + (own % BLOCK);
    const distance = (probe: number): number => rowOf(matches, probe)[column];
    const mates = range(probes.length)
      .filter((probe) => probes[probe] !== sources[own] && distance(probe) * distance(probe) >= COPY * first.near[own])
      .sort((a, b) => distance(a) - distance(b) || a - b)
      .subarray(0, MATES);
    const piece = rowOf(pieces, own);
    for (const probe of mates)
      addScaled(piece, readWindow(scaled, spacing, probes[probe], rowOf(matches, probe)[column + BLOCK], mate));
    for (let tap = 0; tap < piece.length; tap++) piece[tap] /= 1 + mates.length;
  }
  return { ...first, near: yield* nearDistances(pieces, sample) };
}

/** For a map that expects what `onChannels` gives, of rows that are scaled already. */
export function onScaled({ rows, length }: Scaled, inner: RowMap): RowMap {
  const centres = new Float64Array(rows.columns / length);
  return onChannels({ length, interleaved: false, centres, factors: centres.map(() => 1) }, inner);
}

/** Fills `window`, and gives it back. */
function readWindow(
  { rows, length }: Scaled,
  { channels, dilation, taps, normalised }: Spacing,
  row: number,
  place: number,
  window: Float64Array,
): Float64Array {
  for (let at = 0; at < channels.length; at++) {
    const first = row * rows.columns + channels[at] * length + place;
    for (let tap = 0; tap < taps; tap++) window[at * taps + tap] = rows.values[first + tap * dilation];
    if (normalised) normaliseWindow(window.subarray(at * taps, (at + 1) * taps), WINDOW_FLOOR);
  }
  return window;
}

function* nearDistances(pieces: Dense, sample: Dense): Steps<Float64Array> {
  const [products, others] = [yield* coordinates(pieces, sample), squaredLengths(sample)];
  return squaredLengths(pieces).map((square, own) => {
    const distances = rowOf(products, own);
    for (let at = 0; at < distances.length; at++) distances[at] = square - 2 * distances[at] + others[at];
    return Math.max(0, distances.sort()[Math.floor(NEAR_SHARE * sample.rows)]);
  });
}
