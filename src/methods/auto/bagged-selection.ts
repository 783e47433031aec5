// Bagged ensemble selection, after Caruana, Niculescu-Mizil, Crew and Ksikes (2004).

import { argmax, type Dense, range, sum, zeros } from "../../data/dense.js";
import { encodeLabels } from "../../data/labels.js";
import type { Random } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { squaredLengths } from "../../linalg/rows.js";

/** Each bag picks this many members, with replacement. */
const PICKS = 5;
/** A lighter member could hardly change an answer, and would cost as much as any other. */
const LEAST_WEIGHT = 0.03;

/** A candidate is far ahead where every other's Brier score is over this many times its own, and this much more. */
const [FAR_RATIO, FAR_GAP] = [1.5, 0.05];

export interface Bagging {
  readonly bags: number;
  readonly maxMembers: number;
}

/**
 * Each candidate's weight. A bag is a bootstrap sample of the rows or groups, and a random half of the candidates, so
 * that one which was merely lucky cannot take all the weight. One that is far ahead is in every bag. `errors` has a matrix of held-out answers × classes for
 * each candidate, and `unitOf` gives each answer's row or group.
 */
export function* baggedWeights(
  errors: readonly Dense[],
  unitOf: Int32Array,
  { bags, maxMembers }: Bagging,
  random: Random,
): Steps<Float64Array> {
  const count = errors.length;
  const units = encodeLabels(unitOf);
  const byUnit = errorProducts(errors, units.classOf, units.counts.length);
  const briers = errors.map((own) => sum(squaredLengths(own)) / own.rows);
  const best = argmax(briers.map((brier) => -brier));
  const isFarAhead = briers.every((brier, at) => at === best || brier > FAR_RATIO * briers[best] + FAR_GAP);
  const picks = new Float64Array(count);
  for (let bag = 0; bag < bags; bag++) {
    const products = sumOfDraws(byUnit, random);
    // With very few candidates, half of them would be no choice at all.
    const offered = random.shuffle(range(count)).subarray(0, Math.max(3, Math.ceil(count / 2)));
    if (isFarAhead && !offered.includes(best)) offered[0] = best;
    for (const member of pickGreedily(products, count, offered)) picks[member]++;
    yield;
  }
  const ranked = range(count).sort((a, b) => picks[b] - picks[a] || a - b);
  const kept = ranked.filter(
    (member, place) => place === 0 || (place < maxMembers && picks[member] >= LEAST_WEIGHT * bags * PICKS),
  );
  const total = sum(Array.from(kept, (member) => picks[member]));
  return picks.map((own, member) => (kept.includes(member) ? own / total : 0));
}

/** Units × pairs of candidates: the inner product of the two candidates' errors on the unit's answers. */
function errorProducts(errors: readonly Dense[], unitOf: Int32Array, unitCount: number): Dense {
  const products = zeros(unitCount, errors.length * errors.length);
  const { columns: width, values: totals } = products;
  for (const [i, { columns, values: first }] of errors.entries()) {
    for (let j = 0; j <= i; j++) {
      const second = errors[j].values;
      for (let answer = 0, at = 0; answer < unitOf.length; answer++) {
        const corner = unitOf[answer] * width;
        let total = totals[corner + i * errors.length + j];
        for (const end = at + columns; at < end; at++) total += first[at] * second[at];
        totals[corner + i * errors.length + j] = totals[corner + j * errors.length + i] = total;
      }
    }
  }
  return products;
}

/** The sum of a bootstrap sample of the rows. */
function sumOfDraws({ rows, columns, values }: Dense, random: Random): Float64Array {
  const total = new Float64Array(columns);
  for (let draw = 0; draw < rows; draw++) {
    for (let at = 0, from = random.below(rows) * columns; at < columns; at++) total[at] += values[from++];
  }
  return total;
}

/** Each pick is the one that gives the mean of the picks so far the least Brier score. `products` is count × count. */
function pickGreedily(products: Float64Array, count: number, offered: Int32Array): number[] {
  const picked: number[] = [];
  while (picked.length < PICKS) {
    const gain = (own: number): number =>
      -products[own * count + own] - 2 * sum(picked.map((other) => products[own * count + other]));
    picked.push(offered[argmax(Array.from(offered, gain))]);
  }
  return picked;
}
