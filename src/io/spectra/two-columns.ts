// A spectrum as instruments export it: remarks of any kind, and among them lines of a place and a value.

import { range } from "../../data/dense.js";
import { counted } from "../../data/errors.js";
import { columnRange } from "../../linalg/rows.js";
import { readCsv } from "../csv/read-csv.js";
import type { Settings } from "../read-log.js";
import { ReadLog } from "../read-log.js";
import { badFile, option } from "../refusals.js";
import { decoderFor, sourceOf } from "../source.js";
import { LEAST_POINTS, unitsIn } from "./grid.js";
import type { Spectrum } from "./spectrum.js";
import { checkedSpectrum, checkPoints } from "./spectrum.js";

/** Two numbers in any spelling, the second of which may be missing. */
const PAIR = /^[\s",;|]*[-+−]?[.,]?\d[\d.,]*(e[-+]?\d+)?[\s",;|]+([-+−]?[.,]?\d|na|n\/a|-?inf|#)/i;

/** The number that starts a line, where a separator follows it. NaN for any other line. */
function placeOf(line: string = ""): number {
  return Number(/^[\s"]*(-?\d+(?:\.\d+|,\d+(?="?[\s;|]))?)"?[\s,;|]/.exec(line)?.[1].replace(",", "."));
}

/** The lines of numbers, and those above them. */
export interface Pairs {
  readonly above: readonly string[];
  readonly lines: readonly string[];
}

/** Undefined where the file has too few such lines. Only remarks could have characters that the encoding spoils. */
export function findPairs(bytes: Uint8Array, encoding?: string): Pairs | undefined {
  const all = decoderFor(encoding ?? "utf-8", false)
    .decode(bytes)
    .split(/\r\n?|\n/);
  const isPair = all.map((text) => PAIR.test(text.slice(0, 100).normalize("NFKC")));
  const isBlank = (at: number): boolean => !/[^\s",;|]/.test(all[at]);
  // A remark may be two numbers too, so the table is from the first long run of them to the last.
  const filled = [...all.keys()].filter((at) => !isBlank(at));
  const inRun = (at: number, step: number): boolean =>
    range(LEAST_POINTS).every((next) => isPair[filled[at + step * next]]);
  const [first, last] = [filled.findIndex((_, at) => inRun(at, 1)), filled.findLastIndex((_, at) => inRun(at, -1))];
  if (first < 0) return undefined;
  // Stray lines of numbers close by belong to the table, so that a fault near an end is met and not cut off.
  const reach = (from: number, step: number): number =>
    isPair[filled[from + 2 * step]] && isPair[filled[from + 3 * step]]
      ? reach(from + 3 * step, step)
      : isPair[filled[from + step]]
        ? reach(from + step, step)
        : from;
  // So does a line with the axis's next place, whatever stands for its value.
  const extend = (end: number, step: number): number => {
    const [inner, edge, next] = [-step, 0, step].map((by) => placeOf(all[filled[end + by]]));
    return Math.abs(next - edge - (edge - inner)) < Math.abs(edge - inner) / 2 ? end + step : end;
  };
  const [from, to] = [filled[extend(reach(first, -1), -1)], filled[extend(reach(last, 1), 1)]];
  return { above: all.slice(0, from), lines: all.slice(from, to + 1) };
}

/** The lines are laid out and read as any table is. */
export function readPairs({ above, lines }: Pairs, { separator, decimal, allowMissing }: Settings): Spectrum {
  checkPoints(lines.length);
  const source = sourceOf(new TextEncoder().encode("\n".repeat(above.length) + lines.join("\n")));
  const settings = {
    separator,
    decimal,
    allowMissing,
    header: false,
    label: false,
    series: true,
    log: new ReadLog({}),
  } as const;
  const { X } = readCsv(source, settings, { format: "csv" });
  if (X.columns !== 2)
    throw badFile(
      `Its lines have ${counted(X.columns, "number")}, and a spectrum's have two: a place and a value. Export just those or, for a table with a column for each sample, name the file itself and set ${option("transpose")}.`,
    );
  const [points, values] = [0, 1].map((side) => columnRange(X, side, side + 1).values);
  const heading = above.findLast((text) => text.trim() !== "") ?? "";
  const stated = (name: string): string => above.find((text) => text.toUpperCase().startsWith(name)) ?? heading;
  return checkedSpectrum({ points, values, units: unitsIn(stated("XUNITS"), stated("YUNITS")) });
}
