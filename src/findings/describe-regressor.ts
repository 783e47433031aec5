import { Pipeline } from "../compose/pipeline/fit.js";
import type { FitContext } from "../data/context.js";
import { evenlySpaced, sum } from "../data/dense.js";
import { fitNested } from "../data/fit.js";
import type { Estimator } from "../data/interfaces.js";
import type { Compared } from "../evaluation/compare.js";
import { summarizeErrors } from "../evaluation/error-summary.js";
import { selectionOf } from "../evaluation/model-steps.js";
import { bandsOf } from "../methods/regression/band-model.js";
import { BandSelection } from "../methods/regression/band-selection.js";
import { Impute } from "../steps/impute/fit.js";
import type { Errors, NamedBand, Predicted } from "./findings.js";
import { groupsOf, type Subject } from "./subject.js";

/** A browser takes about a second to draw this many. */
const MOST_POINTS = 10_000;
const MOST_WORST = 10;

/** What a regressor's held-out answers show. */
export function describeErrors({ rows, predictions, folds }: Compared, subject: Subject): Errors {
  const answers = new Map<number, number[]>();
  for (const [at, row] of rows.entries()) answers.set(row, [...(answers.get(row) ?? []), predictions[at] as number]);
  const all = Array.from(answers, ([row, own]) => ({
    name: subject.rowName(row),
    measured: subject.y[row] as number,
    predicted: sum(own) / own.length,
  }));
  const size = ({ measured, predicted }: Predicted): number => Math.abs(predicted - measured);
  return {
    ...summarizeErrors(folds),
    points: Array.from(evenlySpaced(all.length, MOST_POINTS), (at) => all[at]),
    worst: all.toSorted((a, b) => size(b) - size(a)).slice(0, MOST_WORST),
  };
}

/** The bands that BandSelection keeps, from the `rows` that may be learned from. */
export async function findBands(
  subject: Subject,
  rows: readonly number[],
  seed: number,
  context: FitContext,
): Promise<NamedBand[]> {
  const search = new BandSelection({ seed });
  const estimator: Estimator = subject.view.complete ? search : new Pipeline([new Impute(), search]);
  const y = rows.map((row) => subject.y[row]);
  const model = await fitNested(estimator, subject.view.selectRows(rows), y, context, {
    groups: groupsOf(subject, rows),
  });
  return bandsOf(selectionOf(model)?.selected ?? [], subject.columnName) as NamedBand[];
}
