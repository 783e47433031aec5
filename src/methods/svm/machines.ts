import { type Dense, rowOf, sum, tabulate } from "../../data/dense.js";
import type { Head } from "../../heads/head.js";
import { softmax } from "../../kernels/math.js";

/** An SVM has one two-class machine for each class against the rest, or with two classes just the second's. */
export function machineCount(classCount: number): number {
  return classCount === 2 ? 1 : classCount;
}

/** Rows × machines as rows × classes. */
export function classDecisions(decisions: Dense): Dense {
  const { rows, columns, values } = decisions;
  return columns > 1 ? decisions : tabulate(rows, 2, (row, side) => (2 * side - 1) * values[row]);
}

/** A class's score is slope·decision + its shift. */
export interface SVMRule {
  readonly slope: number;
  readonly shifts: Float64Array;
  readonly head: Head;
}

/** Both matrices are rows × classes. */
export function scoresOf(decisions: Dense, { slope, shifts }: Omit<SVMRule, "head">): Dense {
  return {
    ...decisions,
    values: decisions.values.map((decision, at) => slope * decision + shifts[at % shifts.length]),
  };
}

/** Platt scaling, which a saved model may have in the place of a rule: 1 / (1 + exp(−slope·decision − offset)) for each machine. */
export interface Sigmoids {
  readonly slopes: Float64Array;
  readonly offsets: Float64Array;
}

/** Rows × classes, from decisions that are rows × machines. No probability underflows to 0. */
export function plattProbabilities({ rows, columns, values }: Dense, { slopes, offsets }: Sigmoids): Dense {
  const logOdds = (at: number): number => slopes[at % columns] * values[at] + offsets[at % columns];
  const sides = softmax(tabulate(values.length, 2, (at, side) => side * Math.max(-700, Math.min(700, logOdds(at)))));
  if (columns === 1) return sides;
  const odds = tabulate(rows, columns, (row, machine) => sides.values[2 * (row * columns + machine) + 1]);
  for (let row = 0; row < rows; row++) {
    const line = rowOf(odds, row);
    const total = sum(line);
    for (let machine = 0; machine < columns; machine++) line[machine] /= total;
  }
  return odds;
}
