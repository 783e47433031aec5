// A cell that cannot be a measurement, such as −999 for "missing", is replaced before any step mixes it with others.

import { indicesWhere, range } from "../../data/dense.js";
import type { Label, Labels, PredictOptions } from "../../data/interfaces.js";
import type { Guard, Profile, Ranges } from "../../data/profile.js";
import { compressLine, isSparseLine } from "../../data/sparse.js";
import { finish } from "../../data/steps.js";
import { type Line, View } from "../../data/view.js";
import { columnRanges } from "../../kernels/algebra/columns.js";
import { extentOf, profiledColumns } from "./profile.js";
import { areOffSpan, areRarelySoFar } from "./span.js";

/** A wild cell lies this many times as far outside its column's range as held-out rows' cells reach… */
const WILD = 10;
/** …which counts as at least this many widths of the range. */
export const LEAST_REACH = 0.5;
/** Where no training value was negative, a negative one needs only this part of that. */
const NEGATIVE_PART = 0.25;
/** With this many columns, the range of the whole table is a limit too, however heavy the columns' tails. */
const COLUMNS_FOR_TABLE_LIMIT = 20;
/** A cell belongs to a peak, or to a shifted row, where the cells about it have moved by this part of its own move. */
const COMPANY = 0.2;
/** A code repeats itself. More different far values than this, and than this share of the columns, are measurements. */
const [MOST_DISTINCT, MOST_DISTINCT_SHARE] = [2, 0.02];

/** More rows than this are cleared sooner by their ranges, which a kernel finds. */
const FEW_ROWS = 8;

const knownLimits = new WeakMap<Profile, Ranges>();

/** The values of each column past which a cell may be wild. */
function limitsOf(profile: Profile): Ranges {
  let limits = knownLimits.get(profile);
  if (limits !== undefined) return limits;
  const { low, high, usual } = profile;
  const { least, greatest, width } = extentOf(profile);
  const [below, above] = [usual.below, usual.above].map((reach) => WILD * Math.max(LEAST_REACH, reach));
  const whole = WILD * LEAST_REACH * (greatest - least);
  const most = low.length >= COLUMNS_FOR_TABLE_LIMIT ? whole : Number.POSITIVE_INFINITY;
  limits = { low: low.slice(), high: high.slice() };
  for (let at = 0; at < low.length; at++) {
    const own = high[at] - low[at] || whole;
    // A nearly empty column, such as a picture's corner, may take a value that the other columns take.
    const lent = Math.max(own, width);
    const floor = Math.min(low[at] - below * own, Math.max(least, low[at] - below * lent));
    limits.low[at] = Math.max(least - most, floor, least >= 0 ? -NEGATIVE_PART * below * own : floor);
    const ceiling = Math.max(high[at] + above * own, Math.min(greatest, high[at] + above * lent));
    limits.high[at] = Math.min(greatest + most, ceiling);
  }
  knownLimits.set(profile, limits);
  return limits;
}

/** The places of the cells that lie past their limits, in a row of the profile's columns. */
export function farCells(row: Float64Array, profile: Profile): number[] {
  const { low, high } = limitsOf(profile);
  const far = [];
  for (let at = 0; at < row.length; at++) if (row[at] < low[at] || row[at] > high[at]) far.push(at);
  return far;
}

/** Of a row's far cells, those that are wild, each with the value to put in its place. */
function repairs(row: Float64Array, far: readonly number[], { centre, isOrdered }: Guard): [number, number][] {
  const values = new Set(far.map((at) => row[at]));
  if (2 * far.length >= row.length || values.size > Math.max(MOST_DISTINCT, MOST_DISTINCT_SHARE * row.length))
    return [];
  const moves = row.map((value, at) => value - centre[at]);
  const isFar = new Set(far);
  const common = moves.filter((move, at) => !isFar.has(at) && !Number.isNaN(move)).sort();
  const shift = common[common.length >> 1] ?? 0;
  return far.flatMap((at): [number, number][] => {
    // The nearest cell on each side that is neither missing nor the same code.
    const [left, right] = [-1, 1].map((step) => {
      let next = at + step;
      while (row[next] === row[at] || Number.isNaN(row[next]) || moves[next] / moves[at] < -COMPANY) next += step;
      return next;
    });
    const [before, after] = [moves[left] ?? moves[right] ?? 0, moves[right] ?? moves[left] ?? 0];
    if (!isOrdered)
      return shift / moves[at] > COMPANY && row.length >= COLUMNS_FOR_TABLE_LIMIT ? [] : [[at, centre[at]]];
    if (Math.max(before / moves[at], after / moves[at]) > COMPANY) return [];
    return [[at, centre[at] + before + ((after - before) * (at - left)) / (right - left)]];
  });
}

/** The rows that may have a far cell, where the others can be cleared without reading each. */
function suspectRows(rows: View, profile: Profile): Int32Array {
  const { low, high } = limitsOf(profile);
  if (rows.isSparse && low.every((least, at) => least <= 0 && high[at] >= 0)) {
    const isFar = Array.from(rows.entries(), ({ indices, values }) =>
      values.some((value, at) => value < low[indices[at]] || value > high[indices[at]]),
    );
    return indicesWhere(rows.rows, (row) => isFar[row]);
  }
  if (rows.rows <= FEW_ROWS || !rows.complete) return range(rows.rows);
  const found = finish(columnRanges(rows));
  return range(farCells(found.low, profile).length + farCells(found.high, profile).length === 0 ? 0 : rows.rows);
}

/**
 * The rows with their wild cells replaced, or the very same view where there are none. A row that `isNew` may be of a
 * class which the profile has not met, and differ from the others in one column. Only the whole table limits it.
 */
export function guarded(view: View, profile: Profile | undefined, isNew?: (row: number) => boolean): View {
  if (profile?.guard === undefined) return view;
  const { columns, guard } = profile;
  const { least, greatest } = extentOf(profile);
  const isBeyondAll = (value: number): boolean =>
    Math.max(least - value, value - greatest) > WILD * WILD * LEAST_REACH * (greatest - least);
  const rows = profiledColumns(view, columns);
  const suspects = suspectRows(rows, profile);
  if (suspects.length === 0) return view;
  const cells = new Float64Array(rows.columns);
  let lines: Line[] | undefined;
  for (const row of suspects) {
    rows.read({ row, rows: 1, column: 0, columns: rows.columns }, cells);
    const far = farCells(cells, profile).filter((at) => !isNew?.(row) || isBeyondAll(cells[at]));
    const found = far.length > 0 ? repairs(cells, far, guard) : [];
    if (found.length === 0) continue;
    const given = view.lines[row];
    const line = new View({ ...view, lines: [given], columns: given.length, columnIndex: null }).toDense().values;
    for (const [at, value] of found) line[rows.columnIndex?.[at] ?? at] = value;
    lines ??= [...view.lines];
    lines[row] = isSparseLine(given) ? compressLine(line) : line;
  }
  return lines ? new View({ ...view, lines }) : view;
}

/** The same for rows that are to join a model with these classes. */
export function guardedExamples(
  view: View,
  y: Labels,
  { profile, classes }: { readonly profile: Profile | undefined; readonly classes?: readonly Label[] },
): View {
  const known = new Set(classes);
  return guarded(view, profile, (row) => !known.has(y?.[row]));
}

/** Answers for rows, from their guarded form. A row is still rejected by how it came, since its far cell may be real. */
export function predictGuarded<L>(
  view: View,
  profile: Profile | undefined,
  { reject, maxDistance }: PredictOptions = {},
  predict: (rows: View) => (L | null)[],
): (L | null)[] {
  const rows = guarded(view, profile);
  const labels = predict(rows);
  const asGiven = rows !== view && (reject !== undefined || maxDistance !== undefined) ? predict(view) : labels;
  const [strays, rare] = reject ? [areOffSpan(view, profile), areRarelySoFar(view, profile, reject)] : [[], []];
  return labels.map((label, row) => (asGiven[row] === null || strays[row] || rare[row] ? null : label));
}
