import { argmax, type Dense, pickRows, range, rowOf, sum } from "../../data/dense.js";
import { countClasses, pick, rowsByClass } from "../../data/labels.js";
import { calibrate, thin } from "../../heads/calibrate.js";
import { log, softmax } from "../../kernels/math.js";
import { meanRow } from "../../linalg/rows.js";
import type { ClassWeight } from "../class-weight.js";
import { logitsOf, type SoftmaxRule } from "./machines.js";

/** A class is small when another has this many times its rows. */
const IMBALANCE = 1.5;
/** Offsets for every class must get this share of the held-out rows more right. */
const LEAST_GAIN = 0.05;
/** They are found by iterative scaling, with this many log-odds to a margin. */
const MARGIN_ODDS = 3;
const SCALING_ROUNDS = 12;

/** Rows with known classes, and their decisions (rows × classes). */
export interface Decided {
  readonly decisions: Dense;
  readonly classOf: Int32Array;
}

/** For each class, whether it is small beside the largest. */
export function smallClasses(counts: Int32Array): boolean[] {
  const most = counts[argmax(counts)];
  return Array.from(counts, (count) => IMBALANCE * count <= most);
}

/** Each row's class under a rule. */
export function winnersUnder(decisions: Dense, rule: SoftmaxRule): Int32Array {
  const logits = logitsOf(decisions, rule);
  return range(logits.rows).map((row) => argmax(rowOf(logits, row)));
}

/** The rule that turns decisions into probabilities, from held-out rows. `counts` are the classes' training rows. */
export function calibrateDecisions(held: Decided, counts: Int32Array, classWeight: ClassWeight): SoftmaxRule {
  const rule = ruleForSizes(held, counts, classWeight);
  const { classOf } = held;
  if (counts.length === 2) return rule;
  // No plane parts a class that lies between two others from the rest, so its machine is flat and rarely wins. An
  // offset for each class mends that. It must gain more rows than it has free numbers, or it may only fit their luck.
  const rows =
    classWeight === "balanced"
      ? equalShares(rowsByClass(classOf, counts.length))
      : thin(range(classOf.length), counts.length);
  const free = softmaxFor(held, rows, matchingShifts(pickRows(held.decisions, rows), pick(classOf, rows)));
  const gain = rightUnder(held, free, rows) - rightUnder(held, rule, rows);
  return gain >= Math.max(counts.length, LEAST_GAIN * rows.length) ? free : rule;
}

/** How many of the given rows a rule gets right. */
function rightUnder({ decisions, classOf }: Decided, rule: SoftmaxRule, rows: Int32Array): number {
  const winners = winnersUnder(decisions, rule);
  return rows.filter((row) => winners[row] === classOf[row]).length;
}

/** Shifts of the decisions (rows × classes) under which each class is expected as often as it occurs. */
function matchingShifts(decisions: Dense, classOf: Int32Array): Float64Array {
  const found = countClasses(classOf, decisions.columns);
  let offsets = new Float64Array(decisions.columns);
  for (let round = 0; round < SCALING_ROUNDS; round++) {
    const shares = meanRow(softmax(logitsOf(decisions, { inverseTemperature: MARGIN_ODDS, offsets })));
    offsets = offsets.map((offset, own) => offset + log((found[own] + 1) / (shares[own] * decisions.rows + 1)));
  }
  return offsets.map((offset) => offset / MARGIN_ODDS);
}

/**
 * One temperature for all classes leaves the largest decision the winner. That fails a small class on wide data: the
 * margins fit the training rows, and new rows all fall on the large class's side. Offsets mend it. They are kept if the
 * classes are to count equally, or if they get more held-out rows right.
 */
function ruleForSizes(held: Decided, counts: Int32Array, classWeight: ClassWeight): SoftmaxRule {
  const { decisions, classOf } = held;
  const members = rowsByClass(classOf, counts.length);
  const plain = (): SoftmaxRule => softmaxFor(held, thin(range(classOf.length), counts.length));
  if (!smallClasses(counts).includes(true)) return plain();

  const logCounts = Float64Array.from(counts, log);
  const shifted = softmaxFor(held, equalShares(members), cutShifts(decisions, members, logCounts));
  if (classWeight === "balanced") return shifted;
  const withPriors = { ...shifted, offsets: shifted.offsets.map((offset, at) => offset + logCounts[at]) };
  const [first, second] = [plain(), withPriors].map((rule) => ({
    rule,
    right: rightUnder(held, rule, range(classOf.length)),
  }));
  return (second.right > first.right ? second : first).rule;
}

/** The temperature of least Brier score on some of the rows, for decisions plus `shifts`. */
function softmaxFor(
  { decisions, classOf }: Decided,
  rows: Int32Array,
  shifts: Float64Array = new Float64Array(decisions.columns),
): SoftmaxRule {
  const scores = logitsOf(pickRows(decisions, rows), { inverseTemperature: 1, offsets: shifts });
  let squares = 0;
  for (let row = 0; row < scores.rows; row++) {
    const line = rowOf(scores, row);
    const mean = sum(line) / line.length;
    for (const score of line) squares += (score - mean) * (score - mean);
  }
  // A small C gives tiny decisions, so the temperature is sought in units of their spread.
  const unit = Math.sqrt(squares / scores.values.length) || 1;
  const found = calibrate({ ...scores, values: scores.values.map((score) => score / unit) }, pick(classOf, rows));
  const inverseTemperature = found.inverseTemperature / unit;
  return { inverseTemperature, offsets: shifts.map((shift) => inverseTemperature * shift) };
}

/** Rows in which every class that has any appears equally often, by repeating or skipping some. */
function equalShares(members: readonly number[][]): Int32Array {
  const most = members.reduce((longest, rows) => Math.max(longest, rows.length), 0);
  const each = thin(range(most), members.length * members.length).length;
  const spread = (rows: number[]): number[] =>
    Array.from(range(each), (at) => rows[Math.floor((at * rows.length) / each)]);
  return Int32Array.from(members.filter((rows) => rows.length > 0).flatMap(spread));
}

/**
 * What to add to each class's decision so that its cut lies midway between its own rows and the other classes'.
 * A few rows place a cut poorly, so the shifts are smoothed to a line in the logarithm of the classes' sizes.
 */
function cutShifts(decisions: Dense, members: readonly number[][], logCounts: Float64Array): Float64Array {
  const seen = [...members.keys()].filter((index) => members[index].length > 0);
  const means = seen.map((index) => meanRow(pickRows(decisions, members[index])));
  const centre = sum(seen.map((index) => logCounts[index])) / seen.length;
  let [products, squares] = [0, 0];
  for (const [at, index] of seen.entries()) {
    const own = means[at][index];
    const others = (sum(means.map((mean) => mean[index])) - own) / (seen.length - 1);
    products += ((logCounts[index] - centre) * (own + others)) / 2;
    squares += (logCounts[index] - centre) * (logCounts[index] - centre);
  }
  const slope = squares > 1e-12 ? products / squares : 0;
  return logCounts.map((logCount) => slope * (centre - logCount));
}
