// Each limit below is a margin over what the training rows did among themselves, so it adapts to heavy tails and to
// few rows. The margins are wide, because a warning that ordinary rows draw is soon ignored.
import { show } from "../data/errors.js";
import type { Departure, Profile } from "../data/profile.js";
import { finish } from "../data/steps.js";
import type { View } from "../data/view.js";
import { compareRows } from "../kernels/algebra/compare-rows.js";
import type { BaseModel } from "./base-model.js";
import { profiledColumns } from "./profile.js";

/** With fewer columns, a row's shape and spread are mostly chance. */
const LEAST_COLUMNS = 20;
const SPREAD_RATIO = 20;
/** With fewer rows, a mild departure that most of them share may be chance. */
const LEAST_BATCH = 8;

/** One way in which a row can be unlike the training rows. */
interface Symptom {
  isIn(departure: Departure, row: number): boolean;
  /** Completes "In 3 of the 20 rows, …". */
  describe(firstRow: number): string;
}

/** Sentences on how these rows differ from the model's training rows. A row counts under its first symptom alone. */
export function warningsAgainst({ profile, featureNames }: BaseModel, view: View): string[] {
  if (profile === undefined) return [];
  const rows = profiledColumns(view, profile.columns);
  const departures = finish(compareRows(rows, profile));
  const symptoms = symptomsOf(profile, rows, featureNames);
  const found = departures.map((departure, row) => symptoms.find((symptom) => symptom.isIn(departure, row)));
  const warnings = symptoms
    .filter((symptom) => found.includes(symptom))
    .map((symptom) => {
      const [first, count] = [found.indexOf(symptom), found.filter((other) => other === symptom).length];
      return `In ${nameRows(count, first, rows.rows)}, ${symptom.describe(first)}`;
    });
  const shifted = departures.filter((departure, row) => !found[row] && isShifted(departure, profile));
  if (rows.rows >= LEAST_BATCH && 2 * shifted.length > rows.rows) {
    warnings.push(
      `In ${shifted.length} of the ${rows.rows} rows, the values differ in range, scale or shape from those of every training row. ` +
        "Check for a batch effect, or for a change in how the rows were measured.",
    );
  }
  return warnings;
}

/** A departure too mild to mention for one row, which is telling when most rows share it. */
function isShifted({ outside, spread, shape }: Departure, { low, usual, leastSpread }: Profile): boolean {
  if (outside > 0.1 + usual.outside) return true;
  return (
    low.length >= LEAST_COLUMNS && (spread > 2 * usual.spread || 2 * spread < leastSpread || shape > 0.2 + usual.shape)
  );
}

function symptomsOf(profile: Profile, rows: View, names: readonly string[] | null): Symptom[] {
  const { low, high, usual, leastSpread } = profile;
  const twoCells = 2 / rows.columns;
  const isWide = rows.columns >= LEAST_COLUMNS;
  const [least, greatest] = [low.reduce((a, b) => Math.min(a, b)), high.reduce((a, b) => Math.max(a, b))];

  // Measurements such as counts have long tails upwards. And a nearly empty column, such as a picture's corner, may
  // take any value that the other columns take.
  const [belowLimit, aboveLimit] = [3 + 2 * usual.below, 30 + 4 * usual.above];
  const wildColumn = (row: number): number =>
    rows.getRow(row).findIndex((value, at) => {
      const width = (high[at] - low[at]) * (value >= least && value <= greatest ? 20 : 1);
      return low[at] - value > belowLimit * width || value - high[at] > aboveLimit * width;
    });
  const describeCell = (row: number): string => {
    const at = wildColumn(row);
    const column = profile.columns?.[at] ?? at;
    const name = names === null ? `the ${ordinal(column)} column` : `column ${show(names[column])}`;
    const [value, from, to] = [rows.getRow(row)[at], low[at], high[at]].map((number) => Number(number.toPrecision(4)));
    return `${value} in ${name}, which ran from ${from} to ${to}`;
  };

  const preparation = "Check that the rows have the units and the preparation of the training rows.";
  return [
    {
      isIn: ({ missing }) => missing > 0.5 + usual.missing,
      describe: () => "most values are missing, so the answer rests on the values that were filled in.",
    },
    {
      isIn: ({ far }) => far > 0.3 + usual.far + twoCells,
      describe: () => `many values lie far outside their columns' training ranges. ${preparation}`,
    },
    {
      isIn: ({ below, above }, row) => (below > belowLimit || above > aboveLimit) && wildColumn(row) >= 0,
      describe: (row) =>
        `a value lies far outside its column's training range: ${describeCell(row)}. ` +
        "Check for wrong units, and for codes that stand for a missing value.",
    },
    {
      isIn: ({ negative }) => least >= 0 && negative > 0.05 + twoCells,
      describe: () => `many values are negative, and no training value was. ${preparation}`,
    },
    {
      isIn: ({ spread }) => isWide && (spread > SPREAD_RATIO * usual.spread || SPREAD_RATIO * spread < leastSpread),
      describe: () => `the values vary on another scale than those of any training row. ${preparation}`,
    },
    {
      isIn: ({ shape }) => isWide && shape > 0.6 + usual.shape,
      describe: () =>
        "the values rise and fall across the columns unlike those of any training row. " +
        "Check the order of the columns, and that the same quantity was measured.",
    },
  ];
}

export function nameRows(count: number, first: number, total: number): string {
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
