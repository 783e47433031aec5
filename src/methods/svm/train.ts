import { argmax, type Dense, pickRows, range, rowOf, zeros } from "../../data/dense.js";
import { counted, show } from "../../data/errors.js";
import type { Training } from "../../data/fit.js";
import { countClasses, type Encoded } from "../../data/labels.js";
import type { Steps } from "../../data/steps.js";
import { withOffsets } from "../../heads/head.js";
import { innerFolds } from "../../held-out/folds.js";
import { heldOutOf } from "../../held-out/held-out.js";
import { repeatRow } from "../../held-out/leave-one-out.js";
import type { Solution, Solver } from "../../kernels/svm/dual.js";
import { argmaxOfRows } from "../../linalg/rows.js";
import { classWeights, usualPriors } from "../class-weight.js";
import { calibrateDecisions } from "./calibration.js";
import { classDecisions, machineCount, type SVMRule, scoresOf } from "./machines.js";
import type { SolverSettings } from "./options.js";

/** With this many rows of every class held out, further folds would not move the head. */
const ENOUGH_HELD_OUT = 1000;
/** From this many rows on, three folds fit a head as well as five. */
const ROWS_FOR_THREE_FOLDS = 1000;

/** A machine has given up its class when it puts less than this share of the class's training rows on their own side. */
const LEAST_RECALL = 0.25;

export interface Machines {
  /** Machines × training rows. */
  readonly coefficients: Dense;
  readonly biases: Float64Array;
  readonly rule: SVMRule;
}

/** How many folds give the head its held-out decisions. */
export function foldCountFor(rows: number): number {
  return rows < ROWS_FOR_THREE_FOLDS ? 5 : 3;
}

export function* trainMachines(solver: Solver, training: Training, settings: SolverSettings): Steps<Machines> {
  const { context, warnings } = training;
  const { classes, classOf, counts } = training.target;
  const { C, maxPasses, classWeight } = settings;
  const [rows, count] = [classOf.length, machineCount(classes.length)];
  const budget = {
    seed: settings.seed,
    count: foldCountFor(rows),
    enoughAnswers: ENOUGH_HELD_OUT * classes.length,
  };
  const folds = innerFolds(training, budget);
  const coefficients = zeros(count, rows);
  const biases = new Float64Array(count);
  const [fitted, heldOut] = [zeros(rows, count), zeros(rows, count)];

  let weightOf = classWeights(classWeight, counts);
  const solve = function* (signs: Float64Array, isFold: boolean): Steps<Solution> {
    // The folds only fit the head, and the last digit of a solution costs as much as all the others.
    const tolerance = Math.min(1, (isFold ? 10 : 1) * settings.tolerance);
    const costs = signs.map((sign, row) => C * sign * weightOf[classOf[row]]);
    const solution = yield* solver({ costs, tolerance, maxPasses, isFold });
    if (!solution.converged) {
      warnings.push(
        `The SVM did not converge in ${counted(maxPasses, "pass", "passes")}. Lower C, standardize, or raise maxPasses.`,
      );
    }
    return solution;
  };

  const signsOf = (machine: number): Float64Array =>
    Float64Array.from(classOf, (own) => (own === (count === 1 ? 1 : machine) ? 1 : -1));
  function* solveWhole(): Steps<void> {
    for (let machine = 0; machine < count; machine++) {
      const whole = yield* solve(signsOf(machine), false);
      rowOf(coefficients, machine).set(whole.coefficients);
      biases[machine] = whole.bias;
      for (let row = 0; row < rows; row++) fitted.values[row * count + machine] = whole.decisions[row];
    }
  }

  context.report({ stage: "machines", done: 0, total: count });
  yield* solveWhole();
  if (classWeight === "none" && losesSmallClass(classDecisions(fitted), training.target)) {
    weightOf = classWeights("balanced", counts);
    yield* solveWhole();
  }
  for (let machine = 0; machine < count; machine++) {
    const signs = signsOf(machine);
    for (const { rows: train, test } of folds?.folds ?? []) {
      const trained = new Float64Array(rows);
      for (const row of train) trained[row] = signs[row];
      const { decisions } = yield* solve(trained, true);
      for (const row of test) heldOut.values[row * count + machine] = decisions[row];
    }
    context.report({ stage: "machines", done: machine + 1, total: count });
  }

  const seen = { rows: range(rows), truth: classOf, counts: repeatRow(counts, rows), answers: classDecisions(fitted) };
  const unanswered = folds && heldOutOf(folds, null);
  const held = unanswered && { ...unanswered, answers: classDecisions(pickRows(heldOut, unanswered.rows)) };
  if (held === null)
    warnings.push("No class has the rows or groups to hold any out, so the SVM's probabilities are unreliable.");
  const rule = calibrateDecisions(held ?? seen, { usual: usualPriors(classWeight), counts });

  const winners = argmaxOfRows(withOffsets(scoresOf(seen.answers, rule), rule.head.offsets));
  if (winners.every((winner) => winner === winners[0])) {
    const advice = classWeight === "none" ? 'priors: "equal" in predict, or a larger C' : "a larger C";
    warnings.push(`The SVM gives every training row the class ${show(classes[winners[0]])}. Try ${advice}.`);
  }
  return { coefficients, biases, rule };
}

/**
 * Where a small class overlaps a large one, the hinge loss is least at a flat machine, whose decisions are only rounding
 * and which no head can mend. Equal costs for the classes give it a slope, and the head then puts the priors back.
 */
function losesSmallClass(decisions: Dense, { classOf, counts }: Encoded): boolean {
  const found = countClasses(
    classOf.filter((own, row) => rowOf(decisions, row)[own] > 0),
    counts.length,
  );
  const largest = counts[argmax(counts)];
  return counts.some((rows, own) => 2 * rows <= largest && found[own] < LEAST_RECALL * rows);
}
