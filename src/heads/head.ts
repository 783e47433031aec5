// The part of a model that turns features into answers, and how held-out rows set it.
import { type Dense, pickRows, range, sum } from "../data/dense.js";
import type { Distance } from "../kernels/prototypes/distances.js";
import { scaleEachRow, squaredLengths } from "../linalg/rows.js";
import type { NearestRule } from "./nearest-rule.js";
import { rejectionQuantiles } from "./rejection.js";

/** What held-out rows say, in units of the prototypes' size: that of `nearness` and `relativeDistances`. */
export interface Calibrated {
  readonly inverseTemperature: number;
  /** Added to the classes' scores. */
  readonly offsets: Float64Array | null;
  /** As `rejectionQuantiles` gives them. */
  readonly rejection: Float64Array | null;
}

export interface Head {
  /** Classes × features. */
  readonly means: Dense;
  readonly rule: NearestRule;
  readonly rejection?: Float64Array;
}

/** The distance that a relative distance of 1 stands for, among these prototypes (classes × features). */
export function distanceUnit(means: Dense, distance: Distance): number {
  return distance === "cosine" ? 1 : Math.sqrt(sum(squaredLengths(means)) / means.rows);
}

/** The head for these prototypes (classes × features), in the units of their features. */
export function headFor(
  means: Dense,
  distance: Distance,
  { inverseTemperature, offsets, rejection }: Calibrated,
): Head {
  const squared = sum(squaredLengths(means)) / means.rows;
  const scoreUnit = distance === "cosine" ? Math.sqrt(squared) : squared;
  const scaled = inverseTemperature / scoreUnit;
  const unit = distanceUnit(means, distance);
  return {
    means,
    rule: {
      distance,
      inverseTemperature: Number.isFinite(scaled) && scaled > 0 ? scaled : 1,
      offsets: ifFinite(offsets?.map((offset) => offset * scoreUnit)),
    },
    rejection: ifFinite(rejection?.map((limit) => limit * unit)),
  };
}

/** Held-out rows that are hundreds of orders of magnitude from the rest overflow, and then say nothing. */
export function ifFinite(values: Float64Array | undefined): Float64Array | undefined {
  return values?.every(Number.isFinite) ? values : undefined;
}

/** The distances (rows × classes) of those held-out rows whose class had another row to give it a prototype. */
export function genuineRows(distances: Dense, classOf: Int32Array, counts: Int32Array): Dense | null {
  const rows = range(distances.rows).filter((row) => counts[classOf[row]] > 1);
  return rows.length === 0 ? null : pickRows(distances, rows);
}

/**
 * Held-out rows' distances (rows × classes) as they would be to prototypes of all rows. The squared distance to a mean
 * of n rows is in proportion to 1 + 1/n, and a held-out row met a mean of one row fewer. Cosine distance is a square already.
 */
export function toWholeClasses(distances: Dense, classOf: Int32Array, counts: Int32Array, distance: Distance): Dense {
  return scaleEachRow(distances, (row) => {
    const ratio = 1 - 1 / (counts[classOf[row]] * counts[classOf[row]]);
    return distance === "cosine" ? ratio : Math.sqrt(ratio);
  });
}

/** `rejectionQuantiles`, where there may be no rows. */
export function rejectionFrom(distances: Dense | null): Float64Array | null {
  return distances && rejectionQuantiles(distances);
}
