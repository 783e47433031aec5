import type { Random } from "../core/random.js";

/** The fitter of two individuals drawn at random, the first among equals. Higher wins. */
export function tournament(fitness: ArrayLike<number>, random: Random): number {
  const first = random.below(fitness.length);
  const second = random.below(fitness.length);
  return fitness[second] > fitness[first] ? second : first;
}
