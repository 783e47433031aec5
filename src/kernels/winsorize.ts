import { range } from "../core/dense.js";
import type { View } from "../core/view.js";
import { type Arena, withArena } from "./arena.js";
import { fittingKernels } from "./fitting.js";

/**
 * Two ways to pull in a column's tails: the `share` of the values at each end that moves, and the `fence`, in median
 * absolute deviations from the median. The firm way also tames a skewed column. The gentle one spares a small class.
 */
const WINSORIZINGS = [
  { share: 0.1, fence: 5 },
  { share: 0.02, fence: Number.POSITIVE_INFINITY },
] as const;

/**
 * Gives a function that takes the address of a column of `rows` f64, in a row-major table `width` wide. It gives the
 * column under each of `WINSORIZINGS` that shrinks its deviation by a third: none, unless its tails are heavy.
 */
export function winsorizer(arena: Arena, rows: number): (address: number, width: number) => Float64Array[] {
  const { winsorizeColumn } = fittingKernels(arena);
  const out = arena.reserve(16 * rows);
  return (address, width) => {
    const versions = [];
    for (const { share, fence } of WINSORIZINGS) {
      const tail = Math.min(Math.ceil(share * rows), (rows - 1) >> 1);
      // Where the firm way shrinks the column too little, so does the gentle one.
      if (!winsorizeColumn(address, 8 * width, rows, tail, fence, out)) break;
      versions.push(arena.f64(out, rows).slice());
    }
    return versions;
  };
}

/** A heavy-tailed column with its tails pulled in. */
export interface Winsorized {
  readonly column: number;
  readonly values: Float64Array;
}

/** What `winsorizer` gives for each column of a view that is small enough to copy whole, in order. */
export function winsorizeColumns(view: View): Winsorized[] {
  return withArena((arena) => {
    const { rows, columns } = view;
    const [cells, winsorize] = [arena.reserve(8 * rows * columns), winsorizer(arena, rows)];
    view.read({ row: 0, rows, column: 0, columns }, arena.f64(cells, rows * columns));
    const versionsOf = (column: number): Winsorized[] =>
      winsorize(cells + 8 * column, columns).map((values) => ({ column, values }));
    return Array.from(range(columns)).flatMap(versionsOf);
  });
}
