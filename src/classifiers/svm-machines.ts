import { type Dense, rowOf, tabulate, zeros } from "../core/dense.js";
import { counted, show } from "../core/errors.js";
import type { Training } from "../core/fit.js";
import { makeFolds, type Split } from "../core/folds.js";
import { Random } from "../core/random.js";
import type { Steps } from "../core/steps.js";

import type { Solution, Solver } from "../kernels/svm-dual.js";
import type { Machines } from "../models/machines.js";
import { machineCount, winnerOf } from "../models/machines.js";
import { classWeights } from "./class-weight.js";
import { fitSigmoid } from "./platt.js";
import type { SolverSettings } from "./svm-options.js";

/** With many rows, three folds fit a sigmoid's two numbers as well as five. */
export function plattFolds(rows: number): number {
  return rows < 1000 ? 5 : 3;
}

export function* trainMachines(solver: Solver, training: Training, settings: SolverSettings): Steps<Machines> {
  const { classes, classOf, groupOf, context, warnings } = training;
  const { C, maxPasses, seed } = settings;
  // The folds only place a sigmoid, and the last digit of a solution costs as much as all the others.
  const foldTolerance = Math.min(1, 10 * settings.tolerance);
  const [rows, count] = [classOf.length, machineCount(classes.length)];
  const folds = makeFolds(classOf, classes.length, groupOf, plattFolds(rows), new Random(seed, "platt"));
  const coefficients = zeros(count, rows);
  const decisions = zeros(count, rows);
  const [biases, slopes, offsets] = [0, 1, 2].map(() => new Float64Array(count));

  const weightOf = classWeights(settings.classWeight, training.counts);
  const weigh = (signs: Float64Array): Float64Array => signs.map((sign, row) => sign * weightOf[classOf[row]]);
  const solve = function* (weights: Float64Array, tolerance: number): Steps<Solution> {
    const solution = yield* solver({ costs: weights.map((weight) => C * weight), tolerance, maxPasses });
    if (!solution.converged) {
      warnings.push(
        `The SVM did not converge in ${counted(maxPasses, "pass", "passes")}. Lower C, standardize, or raise maxPasses.`,
      );
    }
    return solution;
  };

  context.report({ stage: "machines", done: 0, total: count });
  for (let machine = 0; machine < count; machine++) {
    const positive = count === 1 ? 1 : machine;
    const signs = Float64Array.from(classOf, (index) => (index === positive ? 1 : -1));
    const whole = yield* solve(weigh(signs), settings.tolerance);
    rowOf(coefficients, machine).set(whole.coefficients);
    rowOf(decisions, machine).set(whole.decisions);
    biases[machine] = whole.bias;

    const held = yield* holdOut(signs, folds, (chosen) => solve(weigh(chosen), foldTolerance));
    const isUsable = hasBothSides(held.signs);
    if (!isUsable) {
      warnings.push(
        "Some class has too few rows or groups to hold any out, so the SVM's probabilities are optimistic.",
      );
    }
    const { slope, offset } = isUsable
      ? fitSigmoid(held.decisions, weigh(held.signs))
      : fitSigmoid(whole.decisions, weigh(signs));
    [slopes[machine], offsets[machine]] = [slope, offset];
    context.report({ stage: "machines", done: machine + 1, total: count });
  }
  warnIfOneSided(decisions, training);
  return { coefficients, biases, slopes, offsets };
}

/** Each row's decision by a machine that did not see it. Its sign becomes 0 where no such machine could be trained. */
function* holdOut(
  signs: Float64Array,
  folds: readonly Split[],
  solve: (signs: Float64Array) => Steps<Solution>,
): Steps<{ signs: Float64Array; decisions: Float64Array }> {
  const held = { signs: new Float64Array(signs.length), decisions: new Float64Array(signs.length) };
  for (const { test } of folds) {
    const trained = signs.slice();
    for (const row of test) trained[row] = 0;
    if (!hasBothSides(trained)) continue;
    const { decisions } = yield* solve(trained);
    for (const row of test) [held.signs[row], held.decisions[row]] = [signs[row], decisions[row]];
  }
  return held;
}

function hasBothSides(signs: Float64Array): boolean {
  return signs.includes(1) && signs.includes(-1);
}

/** With overlapping classes of unequal size, the hinge loss is often least at w = 0, which ranks rows by noise. */
function warnIfOneSided({ rows, columns, values }: Dense, { classes, warnings }: Training): void {
  const byRow = tabulate(columns, rows, (row, machine) => values[machine * columns + row]);
  const first = winnerOf(rowOf(byRow, 0));
  for (let row = 1; row < byRow.rows; row++) if (winnerOf(rowOf(byRow, row)) !== first) return;
  warnings.push(
    `The SVM gives every training row the class ${show(classes[first])}. Try classWeight: "balanced", or a larger C.`,
  );
}
