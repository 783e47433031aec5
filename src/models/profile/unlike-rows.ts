// Every limit comes from what held-out training rows did, so it adapts to heavy tails and to few rows. Limits for one
// row are wide, because a warning that ordinary rows draw is soon ignored. A batch can show a milder shift.

import { EvofeatError, show } from "../../data/errors.js";
import type { PredictOptions, Regressor } from "../../data/interfaces.js";
import type { Departure, Profile } from "../../data/profile.js";
import { finish } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { areOutsideRange } from "../../heads/interval.js";
import { compareRows } from "../../kernels/algebra/compare-rows.js";
import type { BaseModel } from "../base-model.js";
import { extentOf, profiledColumns } from "./profile.js";
import { areOffSpan } from "./span.js";
import { farCells } from "./wild-cells.js";

/** With fewer columns, a row's shape and spread are mostly chance. */
const LEAST_COLUMNS = 20;
/** One row is reported at this many times the distance from the span, or the ratio of spreads, that held-out rows had. */
const MARGIN = 3;
/** A batch is shifted where most rows would be rejected at this rate. */
const BATCH_RATE = 0.05;
/** A prediction is outside the calibration where its interval at this rate of error is. */
const EXTRAPOLATION_RATE = 0.01;
/** With fewer rows, a mild departure that most of them share may be chance. */
const LEAST_BATCH = 8;

/** One way in which a row can be unlike the training rows. */
interface Symptom {
  isIn(departure: Departure, row: number): boolean;
  /** Completes "In 3 of the 20 rows, …". */
  describe(firstRow: number): string;
}

/** Sentences on how these rows differ from the model's training rows. A row counts under its first symptom alone. */
export function warningsAgainst(model: BaseModel, profile: Profile | undefined, view: View): string[] {
  if (profile === undefined) return [];
  const rows = profiledColumns(view, profile.columns);
  const departures = finish(compareRows(rows, profile));
  const symptoms = symptomsOf(profile, view, model.featureNames);
  const found = departures.map((departure, row) => symptoms.find((symptom) => symptom.isIn(departure, row)));
  const warnings = symptoms
    .filter((symptom) => found.includes(symptom))
    .map((symptom) => {
      const [first, count] = [found.indexOf(symptom), found.filter((other) => other === symptom).length];
      return `In ${nameRows(count, first, rows.rows)}, ${symptom.describe(first)}`;
    });
  warnings.push(...extrapolationWarnings(model, view, found));
  if (rows.rows < LEAST_BATCH) return warnings;
  const [strays, rejected] = [areOffSpan(view, profile), areRejected(model, view, BATCH_RATE)];
  const shifted = departures.filter(
    (own, row) => !found[row] && (strays[row] || rejected[row] || isShifted(own, profile)),
  );
  // Half of the rows, and a deviation of that count.
  if (2 * shifted.length > rows.rows + Math.sqrt(rows.rows)) {
    warnings.push(
      `In ${shifted.length} of the ${rows.rows} rows, the values differ in range, scale or shape from those of the training rows. ` +
        "Check for a batch effect, or for a change in how the rows were measured.",
    );
  }
  return warnings;
}

/** Of the rows that have no other symptom, names those which a regressor puts clearly outside its training targets' range. */
function extrapolationWarnings(model: BaseModel, view: View, found: readonly unknown[]): string[] {
  const head = model.intervals;
  if (head === undefined || found.every(Boolean)) return [];
  const predictions = (model as BaseModel & Regressor).predict(view);
  const outside = areOutsideRange(predictions, head, EXTRAPOLATION_RATE).map((is, row) => is && !found[row]);
  const first = outside.indexOf(true);
  if (first < 0) return [];
  const [value, from, to] = [predictions[first], head.low, head.high].map(rounded);
  return [
    `In ${nameRows(outside.filter(Boolean).length, first, view.rows)}, the prediction lies outside the training targets, which ran from ${from} to ${to}: ${value}. ` +
      "Its interval was not measured there. Add training rows that cover it.",
  ];
}

function rounded(value: number): number {
  return Number(value.toPrecision(4));
}

/** For each row, whether the model's own `reject` takes it. None is, for a model that cannot tell. */
export function areRejected(model: BaseModel, view: View, reject: number): boolean[] {
  if (model.priors === undefined && model.intervals === undefined) return [];
  try {
    const { predict } = model as BaseModel & { predict(X: View, options: PredictOptions): unknown[] };
    return predict.call(model, view, { reject }).map((label) => label === null);
  } catch (error) {
    if (error instanceof EvofeatError) return [];
    throw error;
  }
}

/** Past every held-out row: too mild to mention for one row, and telling when most rows share it. */
function isShifted({ outside, spread, shape }: Departure, { low, usual, leastSpread }: Profile): boolean {
  const isWide = low.length >= LEAST_COLUMNS;
  return outside > usual.outside || (isWide && (spread > usual.spread || spread < leastSpread || shape > usual.shape));
}

function symptomsOf(profile: Profile, view: View, names: readonly string[] | null): Symptom[] {
  const { low, high, usual, leastSpread } = profile;
  const rows = profiledColumns(view, profile.columns);
  const isWide = rows.columns >= LEAST_COLUMNS;
  /** Halfway from the most that a held-out row had to 1, which a row of junk has. */
  const isNearerJunk = (departure: Departure, name: keyof Departure): boolean =>
    departure[name] > (1 + usual[name]) / 2;
  const spreadRatio = (MARGIN * usual.spread) / leastSpread;
  const strays = areOffSpan(view, profile, MARGIN);
  const wildColumn = (row: number): number => farCells(rows.selectRows([row]).toDense().values, profile)[0] ?? -1;
  const describeCell = (row: number): string => {
    const at = wildColumn(row);
    const column = profile.columns?.[at] ?? at;
    const name = names === null ? `the ${ordinal(column)} column` : `column ${show(names[column])}`;
    const [value, from, to] = [rows.getRow(row)[at], low[at], high[at]].map(rounded);
    return `${value} in ${name}, which ran from ${from} to ${to}`;
  };

  const preparation = "Check that the rows have the units and the preparation of the training rows.";
  return [
    {
      isIn: ({ missing }) => missing === 1,
      describe: () => "every value that the model reads is missing, so there is no answer.",
    },
    {
      isIn: (departure) => isNearerJunk(departure, "missing"),
      describe: () => "most values are missing, so the answer rests on the values that were filled in.",
    },
    {
      isIn: (departure) => isNearerJunk(departure, "far") && departure.far * rows.columns > 2,
      describe: () => `many values lie far outside their columns' training ranges. ${preparation}`,
    },
    {
      isIn: (_, row) => wildColumn(row) >= 0,
      describe: (row) =>
        `a value lies far outside its column's training range: ${describeCell(row)}. ` +
        "Check for wrong units, and for codes that stand for a missing value.",
    },
    {
      isIn: ({ negative }) => extentOf(profile).least >= 0 && negative > usual.outside + 2 / rows.columns,
      describe: () => `many values are negative, and no training value was. ${preparation}`,
    },
    {
      isIn: ({ spread }) => isWide && (spread > spreadRatio * usual.spread || spreadRatio * spread < leastSpread),
      describe: () => `the values vary on another scale than those of any training row. ${preparation}`,
    },
    {
      isIn: (departure) => isWide && isNearerJunk(departure, "shape") && departure.shape > MARGIN * usual.shape,
      describe: () =>
        "the values rise and fall across the columns unlike those of any training row. " +
        "Check the order of the columns, and that the same quantity was measured.",
    },
    {
      isIn: (_, row) => strays[row],
      describe: () => `the values combine unlike those of any training row. ${preparation}`,
    },
  ];
}

function nameRows(count: number, first: number, total: number): string {
  if (total === 1) return "this row";
  if (count === 1) return `the ${ordinal(first)} of the ${total} rows`;
  return count === total ? `all ${total} rows` : `${count} of the ${total} rows, starting with the ${ordinal(first)}`;
}

/** "1st" for the index 0, which reads the same whether the reader counts from 0 or from 1. */
function ordinal(index: number): string {
  const place = index + 1;
  const isTeen = place % 100 > 10 && place % 100 < 14;
  return `${place}${(!isTeen && ["", "st", "nd", "rd"][place % 10]) || "th"}`;
}
