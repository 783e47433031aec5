import type { Dense } from "../../data/dense.js";
import { withArena } from "../arena.js";
import { withResidents } from "../resident.js";

export type Distance = "euclidean" | "cosine";

/** Each row's distance to each prototype. The prototypes stay in memory from one call to the next. */
export function prototypeDistances(rows: Dense, prototypes: Dense, distance: Distance): Dense {
  return withResidents([{ key: prototypes, place: (arena) => arena.put(prototypes.values) }], (arena, [placed]) => {
    const count = prototypes.rows;
    const input = arena.put(rows.values);
    const lengths = arena.reserve(8 * count);
    const output = arena.reserve(8 * rows.rows * count);
    arena.kernels.prototypeDistances(
      input,
      rows.rows,
      placed,
      count,
      rows.columns,
      distance === "cosine",
      lengths,
      output,
    );
    return { rows: rows.rows, columns: count, values: arena.f64(output, rows.rows * count).slice() };
  });
}

/** The mean Brier score of softmax(β · 2^t · scores), for each t below `doublings`. */
export function brierScores(
  scores: Dense,
  classOf: Int32Array,
  inverseTemperature: number,
  doublings: number,
): Float64Array {
  return withArena((arena) => {
    const { rows, columns } = scores;
    const [input, classes] = [arena.put(scores.values), arena.put(classOf)];
    const odds = arena.reserve(8 * (columns + 1));
    const totals = arena.allocate(8 * doublings);
    arena.kernels.addBrierScores(input, rows, columns, classes, inverseTemperature, doublings, odds, totals);
    return arena.f64(totals, doublings).map((total) => total / rows);
  });
}
