import { argmax } from "../data/dense.js";
import type { Random } from "../data/random.js";

/**
 * Draws individuals in proportion to their fitness. Where any is negative all are shifted by the least, and where
 * that leaves nothing to go by the draw is uniform. An individual at −Infinity is never drawn.
 */
export function roulette(fitness: ArrayLike<number>, random: Random): () => number {
  let floor = 0;
  for (let i = 0; i < fitness.length; i++) if (Number.isFinite(fitness[i])) floor = Math.min(floor, fitness[i]);
  const uniform = fitness[argmax(fitness)] === floor;
  const wheel = new Float64Array(fitness.length);
  let total = 0;
  for (let i = 0; i < fitness.length; i++) {
    if (Number.isFinite(fitness[i])) total += uniform ? 1 : fitness[i] - floor;
    wheel[i] = total;
  }
  return () => firstAbove(wheel, random.fraction() * total);
}

/** A bisection with no branch, since a random spot would foil the processor's every guess. Gives the last if none is above. */
function firstAbove(wheel: Float64Array, spot: number): number {
  let low = 0;
  for (let count = wheel.length; count > 1; ) {
    const half = count >> 1;
    low += half & -Number(wheel[low + half - 1] <= spot);
    count -= half;
  }
  return low;
}

/**
 * The next generation's parents, two for each child. The first child is the elite: the best individual, twice.
 * A pair that is not to be crossed is its fitter member, twice.
 */
export function chooseParents(fitness: ArrayLike<number>, crossoverRate: number, random: Random): Int32Array {
  const draw = roulette(fitness, random);
  const parents = new Int32Array(2 * fitness.length).fill(argmax(fitness));
  for (let at = 2; at < parents.length; at += 2) {
    const first = draw();
    const second = draw();
    const crossed = random.fraction() < crossoverRate;
    const fitter = fitness[second] > fitness[first] ? second : first;
    parents[at] = crossed ? first : fitter;
    parents[at + 1] = crossed ? second : fitter;
  }
  return parents;
}
