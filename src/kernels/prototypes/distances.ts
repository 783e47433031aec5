import type { Dense } from "../../data/dense.js";
import { withResidents } from "../resident.js";

export const DISTANCES = ["euclidean", "cosine"] as const;
export type Distance = (typeof DISTANCES)[number];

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
