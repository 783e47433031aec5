import type { Random } from "../data/random.js";

/** The fittest of `size` individuals drawn at random, the first among equals. Higher wins. */
export function tournament(fitness: ArrayLike<number>, size: number, random: Random): number {
  let winner = random.below(fitness.length);
  for (let drawn = 1; drawn < size; drawn++) {
    const rival = random.below(fitness.length);
    // With no branch, since the processor would guess it wrong half the time.
    winner += (rival - winner) & -Number(fitness[rival] > fitness[winner]);
  }
  return winner;
}
