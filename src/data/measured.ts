// Numbers as a target. To all that deals in classes, such as folds, copies and landmarks, the rows are then of one class.

import { sum } from "./dense.js";
import { EvofeatError, show } from "./errors.js";
import { type Encoded, requireOnePerRow } from "./labels.js";

/** The number that is to be predicted for each row. */
export interface Measured extends Encoded<number> {
  readonly values: Float64Array;
}

/** Squared errors and their sums must neither overflow nor vanish. */
const [LEAST_SPREAD, LARGEST_TARGET] = [1e-100, 1e100];

export function measuredOf(values: Float64Array): Measured {
  return { classes: [0], classOf: new Int32Array(values.length), counts: Int32Array.of(values.length), values };
}

/** Null for classes. */
export function numbersOf(target: unknown): Float64Array | null {
  return (target as Partial<Measured> | null)?.values ?? null;
}

/** Checks and copies a list of numbers, one for each of `rows`. `name` is what the caller knows it as. */
export function checkNumbers(y: unknown, rows?: number, name: string = "y"): Float64Array {
  requireOnePerRow(y, rows, name);
  return Float64Array.from(y, (value, row) => {
    if (typeof value === "number" && Math.abs(value) <= LARGEST_TARGET) return value;
    const isMissing = value === null || value === undefined || Number.isNaN(value);
    const advice = isMissing
      ? "Leave out the rows that have no measurement."
      : typeof value === "number"
        ? `Values must be finite and at most ${LARGEST_TARGET} in size.`
        : "A regression needs a number in each row. For classes, use a classifier such as AutoClassifier.";
    throw new EvofeatError("INVALID_LABELS", `${name} has ${show(value)} at row ${row}. ${advice}`);
  });
}

/** Encodes numbers that a regressor can learn from. */
export function encodeMeasured(y: unknown, rows: number): Measured {
  const values = checkNumbers(y, rows);
  if (values.some((value) => Math.abs(value - values[0]) >= LEAST_SPREAD)) return measuredOf(values);
  throw new EvofeatError(
    "INVALID_LABELS",
    `y is ${values[0]} in every row, from row 0 to row ${rows - 1}, so there is nothing to predict. Check how y was filled.`,
  );
}

/** The values less their mean. */
export function centred(values: Float64Array): Float64Array {
  const mean = sum(values) / values.length;
  return values.map((value) => value - mean);
}

/** The root mean square. */
export function rootMeanSquare(values: Float64Array): number {
  return Math.sqrt(sum(values.map((value) => value * value)) / values.length);
}
