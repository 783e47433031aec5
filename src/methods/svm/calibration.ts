import { type Dense, pickRows } from "../../data/dense.js";
import { countClasses } from "../../data/labels.js";
import { fitHead, headOf, heldOutProbabilities, sizesOf } from "../../heads/fit-head.js";
import { applyHead } from "../../heads/head.js";
import type { KnownPriors } from "../../heads/priors.js";
import { answersToJudge, type HeldOut, someAnswers } from "../../held-out/held-out.js";
import { log } from "../../kernels/math.js";
import { argmaxOfRows, meanRow } from "../../linalg/rows.js";
import { type SVMRule, scoresOf } from "./machines.js";

/** Shifts for every class must get this share of the held-out rows more right. */
const LEAST_GAIN = 0.05;
/** They are found by iterative scaling, with this many log-odds to a margin. */
const MARGIN_ODDS = 3;
const SCALING_ROUNDS = 12;

/** The rule for a model with these priors. The held-out answers are decisions, rows × classes. */
export function calibrateDecisions(all: HeldOut<Dense>, priors: KnownPriors): SVMRule {
  const places = answersToJudge(all);
  const held = someAnswers(all, places, pickRows(all.answers, places));
  const ruleWith = (shifts: Float64Array): SVMRule & { right: number } => {
    const scores = { ...held, answers: scoresOf(held.answers, { slope: 1, shifts }) };
    const calibration = fitHead(scores);
    const winners = argmaxOfRows(heldOutProbabilities(scores, calibration, "training"));
    const right = winners.filter((winner, row) => winner === held.truth[row]).length;
    return { slope: 1, shifts, head: headOf(calibration, priors), right };
  };
  const classCount = priors.counts.length;
  const { right, ...plain } = ruleWith(new Float64Array(classCount));
  if (classCount === 2) return plain;
  // No plane parts a class that lies between two others from the rest, so its machine is flat and rarely wins. A
  // shift for each class mends that. It must gain more rows than it has free numbers, or it may only fit their luck.
  const { right: rightWithShifts, ...shifted } = ruleWith(matchingShifts(held));
  return rightWithShifts - right >= Math.max(classCount, LEAST_GAIN * places.length) ? shifted : plain;
}

/** Shifts of the decisions under which, with the priors, each class is expected as often as it occurs. */
function matchingShifts(held: HeldOut<Dense>): Float64Array {
  const { answers, truth } = held;
  const found = countClasses(truth, answers.columns);
  const { logPriors } = sizesOf(held);
  let shifts = new Float64Array(answers.columns);
  for (let round = 0; round < SCALING_ROUNDS; round++) {
    const offsets = shifts.map((shift, own) => shift + logPriors[own] / MARGIN_ODDS);
    const shares = meanRow(applyHead(answers, { inverseTemperature: MARGIN_ODDS, offsets }));
    shifts = shifts.map((shift, own) => shift + log((found[own] + 1) / (shares[own] * answers.rows + 1)) / MARGIN_ODDS);
  }
  return shifts;
}
