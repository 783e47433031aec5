import { counted } from "../../data/errors.js";
import { badFile, MOST_COLUMNS, tooLarge } from "../refusals.js";
import type { Grid } from "./grid.js";
import { firstTurn } from "./grid.js";

export interface Spectrum extends Grid {
  readonly values: Float64Array;
}

/** A file of spectra is held whole. */
export const MOST_SPECTRUM_BYTES = 1 << 28;
/** All the spectra of one file may have this many values. A count of repeats could otherwise ask for any number. */
const MOST_VALUES = 50_000_000;

/** Refuses, before they are made, spectra past the limits. `total` counts the values of all those in the file. */
export function checkPoints(points: number, total: number = points): void {
  if (points > MOST_COLUMNS || total > MOST_VALUES)
    throw tooLarge(
      `A spectrum may have ${MOST_COLUMNS} points, and a file ${MOST_VALUES} in all. Export a part of it.`,
    );
}

export function evenPoints(first: number, last: number, count: number): Float64Array {
  return new Float64Array(count).map((_, at) => first + (at * (last - first)) / Math.max(1, count - 1));
}

/** Checks that the points are an axis. */
export function checkedSpectrum(spectrum: Spectrum): Spectrum {
  const { points } = spectrum;
  if (points.length < 2)
    throw badFile(`The spectrum has ${counted(points.length, "point")}. Check that it was saved whole.`);
  const turn = points.every(Number.isFinite) ? firstTurn(points) : points.findIndex((point) => !Number.isFinite(point));
  if (turn < 0) return spectrum;
  throw badFile(
    `Point ${turn + 1} of the spectrum is at ${points[turn]}, after ${points[turn - 1] ?? "none"}. The points must only rise or only fall: remove any that repeat or overlap.`,
  );
}
