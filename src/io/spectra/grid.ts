// The places at which a spectrum was measured, and how rows move from one such grid to another.

import { indicesWhere, pickValues } from "../../data/dense.js";
import { counted, type EvofeatError } from "../../data/errors.js";
import type { Units } from "../dataset.js";
import { badFile } from "../refusals.js";
import { WAVELENGTH } from "../table/headings.js";
import { intervalOf, splineAt } from "./spline.js";

export interface Grid {
  /** They only rise, or only fall. */
  readonly points: Float64Array;
  readonly units: Units;
}

/** Fewer numbers in order are as likely to be doses or days. */
export const LEAST_POINTS = 8;
/** Whole numbers that count up from below this are the columns' own numbers. No wavelength in nm is so short. */
const LEAST_COUNTED_START = 100;
/** Points are the same if they lie within this part of a step, as after rounding. */
const SAME = 0.01;
/** A step this many times the usual one about it is a region that was cut out. */
const GAP = 3;

const UNIT_NAMES: readonly (readonly [RegExp, string])[] = [
  [/1\s*\/\s*cm|cm\s*\^?\s*(-1|⁻¹)|wavenumber|raman shift/i, "cm-1"],
  [/\bnm\b|nanomet/i, "nm"],
  [/(\b|(?=[µμ]))[uµμ]m\b|micro(met|n)/i, "µm"],
  [/\bppm\b/i, "ppm"],
  [/\bhz\b|hertz/i, "Hz"],
  [/\bev\b/i, "eV"],
];
const QUANTITY_NAMES: readonly (readonly [RegExp, string])[] = [
  [/absorb|\babs\b|log\s*\(?\s*1\s*\/\s*[rt]/i, "absorbance"],
  [/transm|%\s*t\b/i, "transmittance"],
  [/reflect|%\s*r\b/i, "reflectance"],
  [/kubelka/i, "Kubelka-Munk"],
];

/** The units that a file's own words state, in one spelling. Others, such as "arbitrary", count as unknown. */
export function unitsIn(axisWords: string = "", valueWords: string = ""): Units {
  const axis = UNIT_NAMES.find(([pattern]) => pattern.test(axisWords))?.[1];
  const values = QUANTITY_NAMES.find(([pattern]) => pattern.test(valueWords))?.[1];
  return { ...(axis && { axis }), ...(values && { values }) };
}

/** The first place at which the points stop rising or falling, or −1. */
export function firstTurn(points: Float64Array): number {
  const direction = points[points.length - 1] - points[0];
  return points.findIndex((point, at) => at > 0 && !(direction * (point - points[at - 1]) > 0));
}

/** Whether numbers are an instrument's axis: in order and at smoothly changing steps, as the numbers of genes are not. */
export function isAxis({ points, units }: Grid): boolean {
  if (points.length < LEAST_POINTS || firstTurn(points) >= 0) return false;
  const steps = points.slice(1).map((next, at) => Math.abs(next - points[at]));
  const isCount =
    points[0] < LEAST_COUNTED_START &&
    points.every(Number.isInteger) &&
    steps.filter((step) => step === 1).length > steps.length / 2;
  // Rounded names make steps of 1 and 2 out of steps of 1.3.
  const jumps = steps.filter(
    (step, at) => at > 0 && Math.max(step / steps[at - 1], steps[at - 1] / step) > 2.01,
  ).length;
  return (!isCount || units.axis !== undefined) && jumps <= steps.length / 20;
}

/** The places of the names that are numbers, and their grid. Undefined where those are no axis. */
export function gridIn(
  names: readonly string[],
  known: Units = {},
): (Grid & { readonly places: Int32Array }) | undefined {
  const parts = names.map((name) => WAVELENGTH.exec(name.trim()));
  const places = indicesWhere(names.length, (at) => parts[at] !== null);
  const points = Float64Array.from(places, (at) => Number(parts[at]?.[1].replace(",", ".")));
  const grid = { places, points, units: { ...unitsIn(names[places[0]]?.replace(/[\d_]+/, " ")), ...known } };
  return isAxis(grid) ? grid : undefined;
}

/** Eight digits tell any instrument's points apart, and leave out the rounding of first + i·step. */
export function namesOf({ points }: Grid): string[] {
  const size = Math.max(Math.abs(points[0]), Math.abs(points[points.length - 1]));
  const decimals = Math.max(0, Math.min(20, 7 - Math.floor(Math.log10(size || 1))));
  return Array.from(points, (point) => String(Number(point.toFixed(decimals))));
}

/** Such as "700 points from 1100 to 2498 nm". */
export function describeGrid({ points, units }: Grid): string {
  const [from, to] = [points[0], points[points.length - 1]].map((point) => Number(point.toPrecision(6)));
  return `${counted(points.length, "point")} from ${from} to ${to}${units.axis ? ` ${units.axis}` : ""}`;
}

export function isSameGrid({ points: first }: Grid, { points: second }: Grid): boolean {
  return (
    first.length === second.length &&
    first.every(
      (point, at) => Math.abs(point - second[at]) <= SAME * Math.abs(point - (first[at + 1] ?? first[at - 1] ?? point)),
    )
  );
}

/** Refuses rows that were measured in other units. `owner` is whose grid `to` is, such as "the training rows". */
export function requireSameUnits(from: Grid, to: Grid, owner: string): void {
  const part = (["axis", "values"] as const).find(
    (name) => from.units[name] && to.units[name] && from.units[name] !== to.units[name],
  );
  if (part === undefined) return;
  const [own, wanted] = [from, to].map(
    (grid) => describeGrid(grid) + (part === "values" ? ` in ${grid.units.values}` : ""),
  );
  throw badFile(`It has ${own}, but ${owner} have ${wanted}. Export all spectra in the same units.`);
}

export function shortGrid(from: Grid, to: Grid, owner: string): EvofeatError {
  return badFile(
    `It has ${describeGrid(from)}, which do not cover those of ${owner}: ${describeGrid(to)}. Export the whole range in the same units, or cut all spectra to the range that they share.`,
  );
}

/** Gives rows on one grid at the points of another. */
export type Regrid = (values: Float64Array) => Float64Array;

/** A cubic spline keeps a peak's height, where straight lines would flatten it. "short" and "gap" say why there can be none. */
export function regridding(from: Grid, to: Grid): Regrid | "short" | "gap" {
  const falls = from.points[0] > from.points[1];
  const ascending = (values: Float64Array): Float64Array => (falls ? values.toReversed() : values);
  const [x, wanted] = [ascending(from.points), to.points.toSorted()];
  const stepAt = (points: Float64Array, at: number): number => points[at + 1] - points[at];
  const [start, end] = [
    Math.max(stepAt(x, 0), stepAt(wanted, 0)),
    Math.max(stepAt(x, x.length - 2), stepAt(wanted, wanted.length - 2)),
  ];
  if (!(x[0] - wanted[0] <= (1 + SAME) * start && wanted[wanted.length - 1] - x[x.length - 1] <= (1 + SAME) * end))
    return "short";
  const known = new Set(wanted);
  const isInGap = (point: number): boolean => {
    const at = intervalOf(x, point);
    const [first, last] = [Math.max(0, at - 2), Math.min(x.length - 1, at + 3)];
    const times = stepAt(x, at) / ((x[last] - x[first] - stepAt(x, at)) / (last - first - 1));
    // On the very same grid, even one missing point is a column that the file lacks.
    const isDropped = times > 1.5 && known.has(x[at]) && known.has(x[at + 1]);
    return Math.min(point - x[at], x[at + 1] - point) > SAME * stepAt(x, at) && (times > GAP || isDropped);
  };
  if (wanted.some(isInGap)) return "gap";
  return (given) => {
    const y = ascending(given);
    const present = indicesWhere(y.length, (at) => Number.isFinite(y[at]));
    if (present.length === y.length) return splineAt(x, y, to.points);
    // A point beside a missing cell is missing too.
    const filled = present.length < 2 ? to.points : splineAt(pickValues(x, present), pickValues(y, present), to.points);
    return filled.map((value, at) => {
      const below = intervalOf(x, to.points[at]);
      return Number.isFinite(y[below] + y[below + 1]) ? value : Number.NaN;
    });
  };
}

export function regridNote(from: Grid, to: Grid, subject: string, owner: string): string {
  return `${subject} ${describeGrid(from)}, and were interpolated by a cubic spline to those of ${owner}: ${describeGrid(to)}.`;
}
