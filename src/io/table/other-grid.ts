// New rows whose columns are a spectrum's, on another grid than the training rows'.
import type { Dense } from "../../data/dense.js";
import { rowOf, zeros } from "../../data/dense.js";
import type { Units } from "../dataset.js";
import type { Settings } from "../read-log.js";
import { gridIn, regridding, regridNote, requireSameUnits, shortGrid } from "../spectra/grid.js";
import { numberKey } from "./names.js";

const OWNER = "the training rows";

/** How to read such a file. */
export interface OtherGrid {
  /** The file's own names to read: its axis, and then the wanted columns that are no part of one. */
  readonly names: string[];
  /** From those columns to the wanted ones. */
  convert(X: Dense): Dense;
}

/** Undefined where columns are to be matched by name alone. */
export function otherGrid(
  found: readonly string[],
  wanted: readonly string[],
  units: Units | undefined,
  settings: Settings,
): OtherGrid | undefined {
  const { allColumns = wanted, like, sharedOnly, log } = settings;
  const to = like && gridIn(allColumns, like.units);
  const from = to && gridIn(found, units);
  if (to === undefined || from === undefined) return undefined;
  requireSameUnits(from, to, OWNER);
  const placeOf = new Map(Array.from(to.places, (place, at) => [allColumns[place], at]));
  const present = new Set(found.map(numberKey));
  const lacking = wanted.filter((name) => placeOf.has(name) && !present.has(numberKey(name)));
  if (lacking.length === 0) return undefined;
  const regrid = regridding(from, to);
  if (typeof regrid === "string") {
    // A part of the same grid is a matter of columns that are lacking.
    const known = new Set(to.points);
    const isPart =
      from.points.filter((point) => known.has(point)).length > Math.min(from.points.length, known.size) / 2;
    if (isPart && (sharedOnly || regrid === "gap")) return undefined;
    throw shortGrid(from, to, OWNER);
  }
  log.note(regridNote(from, to, "The rows have", OWNER));
  const others = wanted.filter((name) => !placeOf.has(name));
  const sources = Int32Array.from(wanted, (name) => placeOf.get(name) ?? -1 - others.indexOf(name));
  const count = from.points.length;
  return {
    names: [...Array.from(from.places, (place) => found[place]), ...others],
    convert(X): Dense {
      const result = zeros(X.rows, wanted.length);
      for (let row = 0; row < X.rows; row++) {
        const line = rowOf(X, row);
        const moved = regrid(line.subarray(0, count));
        result.values.set(
          Float64Array.from(sources, (at) => (at < 0 ? line[count - 1 - at] : moved[at])),
          row * wanted.length,
        );
      }
      return result;
    },
  };
}
