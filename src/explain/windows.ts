// Neighbouring columns stand in for one another, so those of curves and pictures are replaced together, in overlapping windows.
import type { Dense } from "../data/dense.js";
import { addScaled, argmax, asRow, evenlySpaced, pickRows, range, rowOf, stack, sum } from "../data/dense.js";
import type { PictureShape, SeriesShape } from "../data/shape.js";
import type { Probe } from "./replacement.js";
import { effectOf, lossesUnder } from "./replacement.js";

/** The windows along a curve, over all its channels, and across a picture. Each half covers the last. */
const [CURVE_WINDOWS, LEAST_CHANNEL_WINDOWS, PICTURE_WINDOWS] = [32, 3, 6];
/** The rows are thinned to keep to about this many answers in all. */
const MOST_ANSWERS = 400;
const LEAST_ROWS = 4;

interface Window {
  readonly columns: Int32Array;
  /** The part of a row that it takes away, for each of its columns. */
  taken(row: Float64Array): Float64Array;
  /** How much of its effect each column gets, given what the rows lost there and their `losses`. */
  shares(taken: Dense, losses: Float64Array): Float64Array;
}

/** The first place and the last of each of about `count` windows. */
function spansOf(length: number, count: number): [number, number][] {
  const hop = Math.max(1, (length - 1) / (count + 1));
  return Array.from({ length: Math.max(1, Math.round((length - 1) / hop) - 1) }, (_, at) => [
    Math.round(at * hop),
    Math.min(length - 1, Math.round((at + 2) * hop)),
  ]);
}

/** A stretch gets the mean curve's shape, between its own ends. The mean's level would make a step that no real curve has. */
function curveWindows(
  { channels, length, interleaved }: Omit<SeriesShape, "kind" | "resampled">,
  centre: Float64Array,
): Window[] {
  const spans = spansOf(length, Math.max(LEAST_CHANNEL_WINDOWS, Math.ceil(CURVE_WINDOWS / channels)));
  return Array.from(range(channels)).flatMap((channel) =>
    spans.map(([from, to]): Window => {
      const columns = range(to - from + 1).map((at) =>
        interleaved ? (from + at) * channels + channel : channel * length + from + at,
      );
      return {
        columns,
        taken(row): Float64Array {
          const moves = Float64Array.from(columns, (column) => row[column] - centre[column]);
          const [first, last] = [moves[0], moves[to - from]];
          return moves.map((move, at) => move - first - ((last - first) * at) / (to - from || 1));
        },
        // Within the window, the columns whose loss went with the answer's.
        shares(taken, losses): Float64Array {
          const pattern = new Float64Array(columns.length);
          for (const [row, loss] of losses.entries()) addScaled(pattern, rowOf(taken, row), loss);
          const sizes = pattern.map(Math.abs);
          const largest = sizes[argmax(sizes)] || 1;
          return sizes.map((size) => size / largest);
        },
      };
    }),
  );
}

/** A patch fades into the mean picture, most at its middle. */
function pictureWindows({ width, height, channels }: PictureShape, centre: Float64Array): Window[] {
  const taperOf = (from: number, to: number): [number, number][] =>
    Array.from(range(to - from + 1), (at) => [
      from + at,
      Math.min(1, (3 * Math.min(at + 1, to - from + 1 - at)) / (to - from + 2)),
    ]);
  const [across, down] = [width, height].map((side) =>
    spansOf(side, PICTURE_WINDOWS).map(([from, to]) => taperOf(from, to)),
  );
  return down.flatMap((lines) =>
    across.map((pixels): Window => {
      const cells = lines.flatMap(([y, first]) =>
        pixels.flatMap(([x, second]) =>
          Array.from(range(channels), (own) => [(y * width + x) * channels + own, first * second]),
        ),
      );
      const [columns, taper] = [
        Int32Array.from(cells, ([column]) => column),
        Float64Array.from(cells, ([, share]) => share),
      ];
      return {
        columns,
        taken: (row) => taper.map((share, at) => share * (row[columns[at]] - centre[columns[at]])),
        shares: () => taper,
      };
    }),
  );
}

/** Each column gets the largest effect that a window gives it. */
export function windowReplacements(
  given: Probe,
  shape: PictureShape | Omit<SeriesShape, "kind" | "resampled">,
): Float64Array {
  const windows = "width" in shape ? pictureWindows(shape, given.centre) : curveWindows(shape, given.centre);
  const some = evenlySpaced(given.rows.rows, Math.max(LEAST_ROWS, Math.floor(MOST_ANSWERS / windows.length)));
  const probe = { ...given, rows: pickRows(given.rows, some), contrasts: pickRows(given.contrasts, some) };
  const losses = lossesUnder(
    probe,
    windows.map(({ columns, taken }) => (row) => {
      const part = taken(row);
      for (let at = 0; at < columns.length; at++) row[columns[at]] -= part[at];
    }),
  );
  const effects = new Float64Array(probe.rows.columns);
  for (const [place, window] of windows.entries()) {
    const taken = stack(Array.from(some, (_, row) => asRow(window.taken(rowOf(probe.rows, row)))));
    const effect = effectOf(
      probe,
      rowOf(losses, place),
      Float64Array.from(some, (_, row) => sum(rowOf(taken, row))),
    );
    for (const [at, share] of window.shares(taken, rowOf(losses, place)).entries()) {
      if (Math.abs(effect * share) > Math.abs(effects[window.columns[at]]))
        effects[window.columns[at]] = effect * share;
    }
  }
  return effects;
}
