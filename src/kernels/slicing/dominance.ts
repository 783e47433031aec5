import { firstFrom } from "../../data/sparse.js";
import { withArena } from "../arena.js";

/** Each value's rank: how many of the values are lower. */
function ranksOf(values: Float64Array): Int32Array {
  const sorted = values.slice().sort();
  return Int32Array.from(values, (value) => firstFrom(sorted, value));
}

/** How many other points each point dominates. `coordinates` has one array for each dimension. */
export function countDominated(coordinates: readonly Float64Array[]): Int32Array {
  const points = coordinates[0].length;
  return withArena((arena) => {
    const ranks = arena.reserve(4 * points * coordinates.length);
    for (const [at, values] of coordinates.entries()) arena.i32(ranks + 4 * points * at, points).set(ranksOf(values));
    const scratch = arena.reserve(16 * (3 * points + 1));
    const counts = arena.allocate(4 * points);
    for (let first = 0; first < points; first += 128) {
      arena.kernels.countDominated(ranks, points, coordinates.length, first, scratch, counts);
    }
    return arena.i32(counts, points).slice();
  });
}
