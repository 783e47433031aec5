// Bagged ensemble selection, after Caruana, Niculescu-Mizil, Crew and Ksikes (2004).

import { argmax, type Dense, range, rowOf, sum, zeros } from "../../data/dense.js";
import { type Encoded, pick } from "../../data/labels.js";
import type { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";

/** Each bag picks this many members, with replacement. */
const PICKS = 5;
/** A lighter member could hardly change an answer, and would cost as much as any other. */
export const LEAST_WEIGHT = 0.03;

/** A candidate is far ahead where every other's loss is over this many times its own, and a gap more. */
const FAR_RATIO = 1.5;

export interface Bagging {
  readonly bags: number;
  readonly maxMembers: number;
  readonly farGap: number;
  /** The candidates that are in every bag. */
  readonly favoured: readonly number[];
}

/** All that selection needs of the candidates' held-out errors. A unit is a row, or a group of rows. */
export interface Losses {
  readonly count: number;
  /** Pairs of candidates × units: the inner product of the two candidates' errors on the unit's answers. */
  readonly products: Dense;
  /** The answers of each unit. */
  readonly answers: Int32Array;
}

/** The line of `Losses.products` that a pair of candidates has. */
function pairOf(a: number, b: number): number {
  return a > b ? (a * (a + 1)) / 2 + b : (b * (b + 1)) / 2 + a;
}

/** `errors` has a matrix for each candidate, with a line for each answer. `units` encodes each answer's unit. */
export function* lossesOf(errors: readonly Dense[], units: Encoded): Steps<Losses> {
  const products = zeros(pairOf(errors.length, 0), units.counts.length);
  for (const [i, first] of errors.entries()) {
    for (let j = 0; j <= i; j++) addProducts(first, errors[j].values, units.classOf, rowOf(products, pairOf(i, j)));
    yield;
  }
  return { count: errors.length, products, answers: units.counts };
}

function addProducts(
  { columns, values: first }: Dense,
  second: Float64Array,
  unitOf: Int32Array,
  totals: Float64Array,
): void {
  for (let answer = 0, at = 0; answer < unitOf.length; answer++) {
    let total = totals[unitOf[answer]];
    for (const end = at + columns; at < end; at++) total += first[at] * second[at];
    totals[unitOf[answer]] = total;
  }
}

/** One line of the products, summed over some units, which may repeat. */
function sumOver({ columns, values }: Dense, line: number, units: Int32Array): number {
  let total = 0;
  for (let at = 0; at < units.length; at++) total += values[line * columns + units[at]];
  return total;
}

/**
 * Each candidate's weight, by the answers of some units. A bag is a bootstrap sample of those, and a random half of the
 * candidates, so that one which was merely lucky cannot take all the weight. One that is far ahead is in every bag.
 */
export function* baggedWeights(
  { count, products, answers }: Losses,
  units: Int32Array,
  { bags, maxMembers, farGap, favoured }: Bagging,
  random: Random,
): Steps<Float64Array> {
  const answerCount = sum(pick(answers, units));
  const losses = Array.from(range(count), (own) => sumOver(products, pairOf(own, own), units) / answerCount);
  const best = argmax(losses.map((loss) => -loss));
  const isFarAhead = losses.every((loss, at) => at === best || loss > FAR_RATIO * losses[best] + farGap);
  const picks = new Float64Array(count);
  for (let bag = 0; bag < bags; bag++) {
    const drawn = units.map(() => units[random.below(units.length)]);
    // With very few candidates, half of them would be no choice at all.
    const half = random.shuffle(range(count)).subarray(0, Math.max(3, Math.ceil(count / 2)));
    const offered = Int32Array.from(new Set([...favoured, ...(isFarAhead ? [best] : []), ...half]));
    for (const member of pickGreedily(products, drawn, offered)) picks[member]++;
    yield;
  }
  const ranked = range(count).sort((a, b) => picks[b] - picks[a] || a - b);
  const kept = ranked.filter(
    (member, place) => place === 0 || (place < maxMembers && picks[member] >= LEAST_WEIGHT * bags * PICKS),
  );
  const total = sum(Array.from(kept, (member) => picks[member]));
  return picks.map((own, member) => (kept.includes(member) ? own / total : 0));
}

/** Each pick is the one that gives the mean of the picks so far the least loss on the drawn units. */
function pickGreedily(products: Dense, drawn: Int32Array, offered: Int32Array): number[] {
  const gains = Float64Array.from(offered, (own) => -sumOver(products, pairOf(own, own), drawn));
  const picked = [offered[argmax(gains)]];
  // A bag often picks one candidate again.
  const overlaps = new Map<number, Float64Array>();
  while (picked.length < PICKS) {
    const last = picked[picked.length - 1];
    const overlap =
      overlaps.get(last) ?? Float64Array.from(offered, (own) => sumOver(products, pairOf(own, last), drawn));
    overlaps.set(last, overlap);
    for (let at = 0; at < gains.length; at++) gains[at] -= 2 * overlap[at];
    picked.push(offered[argmax(gains)]);
  }
  return picked;
}
