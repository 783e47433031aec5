import { type Dense, pickRows, range, rowOf, zeros } from "../../data/dense.js";
import { counted, show } from "../../data/errors.js";
import type { Training } from "../../data/fit.js";
import { countClasses, pick } from "../../data/labels.js";
import { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { makeFolds, type Split } from "../../held-out/folds.js";
import type { Solution, Solver } from "../../kernels/svm/dual.js";
import { classWeights } from "../class-weight.js";
import { calibrateDecisions, type Decided, smallClasses, winnersUnder } from "./calibration.js";
import { classDecisions, machineCount, type SoftmaxRule } from "./machines.js";
import type { SolverSettings } from "./options.js";

/** With this many rows of every class held out, further folds would not move the temperature. */
const ENOUGH_HELD_OUT = 1000;
/** A small class draws a warning when less than this share of its held-out rows is found. */
const LEAST_RECALL = 0.25;

export interface Machines {
  /** Machines × training rows. */
  readonly coefficients: Dense;
  readonly biases: Float64Array;
  readonly rule: SoftmaxRule;
}

/** With many rows, three folds find a temperature as well as five. */
export function calibrationFolds(rows: number): number {
  return rows < 1000 ? 5 : 3;
}

export function* trainMachines(solver: Solver, training: Training, settings: SolverSettings): Steps<Machines> {
  const { classes, classOf, counts, context, warnings } = training;
  const { C, maxPasses, classWeight } = settings;
  const [rows, count] = [classOf.length, machineCount(classes.length)];
  const folds = foldsFor(training, settings.seed);
  const coefficients = zeros(count, rows);
  const biases = new Float64Array(count);
  const [fitted, heldOut] = [zeros(rows, count), zeros(rows, count)];
  // A machine whose class lies wholly in the fold answers as its margin on the other side does.
  heldOut.values.fill(-1);

  const weightOf = classWeights(classWeight, counts);
  const solve = function* (signs: Float64Array, isFold: boolean): Steps<Solution> {
    // The folds only set a temperature, and the last digit of a solution costs as much as all the others.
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

  context.report({ stage: "machines", done: 0, total: count });
  for (let machine = 0; machine < count; machine++) {
    const positive = count === 1 ? 1 : machine;
    const signs = Float64Array.from(classOf, (index) => (index === positive ? 1 : -1));
    const whole = yield* solve(signs, false);
    rowOf(coefficients, machine).set(whole.coefficients);
    biases[machine] = whole.bias;
    for (let row = 0; row < rows; row++) fitted.values[row * count + machine] = whole.decisions[row];

    for (const { train, test } of folds) {
      const trained = new Float64Array(rows);
      for (const row of train) trained[row] = signs[row];
      if (!trained.includes(1)) continue;
      const { decisions } = yield* solve(trained, true);
      for (const row of test) heldOut.values[row * count + machine] = decisions[row];
    }
    context.report({ stage: "machines", done: machine + 1, total: count });
  }

  const tested = folds.flatMap(({ test }) => test);
  const held = { decisions: classDecisions(pickRows(heldOut, tested)), classOf: pick(classOf, tested) };
  const seen = { decisions: classDecisions(fitted), classOf };
  const heldClasses = new Set(held.classOf).size;
  if (heldClasses < classes.length) {
    warnings.push("Some class has too few rows or groups to hold any out, so the SVM's probabilities are unreliable.");
  }
  const rule = calibrateDecisions(heldClasses > 1 ? held : seen, counts, classWeight);
  warnings.push(...lostClassWarnings(seen, held, rule, training, settings));
  return { coefficients, biases, rule };
}

/** Folds that train on two classes or more. Each tests only rows of the classes that it trains on. */
function foldsFor({ classOf, counts, groupOf }: Training, seed: number): Split[] {
  const folds = makeFolds(classOf, counts.length, groupOf, calibrationFolds(classOf.length), new Random(seed, "platt"));
  const fewest = counts.reduce((least, count) => Math.min(least, count));
  const needed = groupOf === null ? Math.ceil((folds.length * ENOUGH_HELD_OUT) / fewest) : folds.length;
  return folds.slice(0, needed).flatMap(({ train, test }) => {
    const known = new Set(pick(classOf, train));
    return known.size > 1 ? [{ train, test: test.filter((row) => known.has(classOf[row])) }] : [];
  });
}

/** With overlapping classes of unequal size, the hinge loss is often least where a small class is never predicted. */
function lostClassWarnings(
  seen: Decided,
  held: Decided,
  rule: SoftmaxRule,
  { classes, counts }: Training,
  { classWeight }: SolverSettings,
): string[] {
  const winners = winnersUnder(seen.decisions, rule);
  if (winners.every((winner) => winner === winners[0])) {
    const advice = classWeight === "none" ? 'classWeight: "balanced", or a larger C' : "a larger C";
    return [`The SVM gives every training row the class ${show(classes[winners[0]])}. Try ${advice}.`];
  }
  if (classWeight === "balanced") return [];
  const right = winnersUnder(held.decisions, rule).filter((winner, row) => winner === held.classOf[row]);
  const [found, tested] = [right, held.classOf].map((classOf) => countClasses(classOf, classes.length));
  const isSmall = smallClasses(counts);
  const lost = range(classes.length).find((index) => isSmall[index] && found[index] < LEAST_RECALL * tested[index]);
  if (lost === undefined) return [];
  return [
    `The SVM found ${found[lost]} of ${counted(tested[lost], "held-out row")} of the small class ${show(classes[lost])}, ` +
      (found[lost] === 0 ? "and may never predict it. " : "and will seldom predict it. ") +
      'To make the classes count equally, use classWeight: "balanced".',
  ];
}
