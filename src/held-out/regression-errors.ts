// A regressor's held-out errors: its answers less the truth, for the rows of the folds' sample, in their order.

import { distinctMeasurements } from "../data/copies.js";
import { type Dense, dot, pickValues, rowOf } from "../data/dense.js";
import { type Fold, pick } from "../data/labels.js";
import type { Measured } from "../data/measured.js";
import type { Steps } from "../data/steps.js";
import type { Table } from "../data/table.js";
import { among } from "../linalg/rows.js";
import { type Regression, regressReplicates } from "../ridge/regression.js";
import type { Folds } from "./folds.js";

/** Puts the folds' errors in the order of their rows. Folds of numbers hold every row out once. */
export function inRowOrder({ rows, folds }: Folds, byFold: readonly Float64Array[]): Float64Array {
  const errors = new Float64Array(rows.length);
  for (const [at, { test }] of folds.entries())
    for (const [place, row] of test.entries()) errors[row] = byFold[at][place];
  return errors;
}

/** In closed form, from a fit of the folds' sample or, with `isOfTable`, of the whole table that it was drawn from. */
export function* closedFormErrors(
  { errorsWithout }: Pick<Regression, "errorsWithout">,
  folds: Folds,
  isOfTable: boolean = false,
): Steps<Float64Array> {
  return inRowOrder(
    folds,
    yield* errorsWithout(folds.folds.map(({ test }) => (isOfTable ? pick(folds.rows, test) : test))),
  );
}

/** Whether a fit of the whole table can leave the folds out. It cannot if a sampled row's group may have rows outside the sample. */
export function canLeaveOut({ view, groupOf }: Table, { rows }: Folds): boolean {
  return groupOf === null || rows.length === view.rows;
}

/** The errors of one fold's held-out rows, from the inner products of all rows and a fit of its training rows alone. */
export function* refittedErrors(products: Dense, table: Table<Measured>, { rows, test }: Fold): Steps<Float64Array> {
  const { values } = table.target;
  const { coefficients, intercept } = yield* regressReplicates(
    among(products, rows),
    pickValues(values, rows),
    distinctMeasurements(table, rows),
  );
  return Float64Array.from(
    test,
    (row) => intercept + dot(pickValues(rowOf(products, row), rows), coefficients) - values[row],
  );
}
