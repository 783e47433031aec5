import type { View } from "../../data/view.js";
import { type Arena, withArena } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { wordsFor } from "../information/states.js";
import { type Binned, SURVEY_PARTS, takeBinned } from "../information/survey.js";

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

/** Each entry is one version of a heavy-tailed column. `cuts` are the version's, and `planes` the column's own states under them. */
export interface Recut extends Binned {
  readonly columns: readonly number[];
  readonly values: readonly Float64Array[];
}

/** Cuts what `winsorizer` gives for each column of a view that is small enough to copy whole, in order. */
export function recutColumns(view: View, byWidth: boolean, bins: number): Recut {
  return withArena((arena) => {
    const { surveyPanel, cutColumns } = fittingKernels(arena);
    const { rows, columns: width } = view;
    const [words, most] = [wordsFor(rows), WINSORIZINGS.length * width * (bins - 1)];
    const [cells, line, survey, far] = [rows * width, rows + 3, 4 * SURVEY_PARTS, 1].map((n) => arena.reserve(8 * n));
    const [cuts, bits, winsorize] = [
      arena.reserve(8 * most),
      arena.allocate(8 * words * most),
      winsorizer(arena, rows),
    ];
    const [table, own] = [arena.f64(cells, rows * width), arena.f64(line, rows)];
    view.read({ row: 0, rows, column: 0, columns: width }, table);
    const [columns, values]: [number[], Float64Array[]] = [[], []];
    for (let column = 0; column < width; column++) {
      for (const version of winsorize(cells + 8 * column, width)) {
        const offset = 8 * columns.length * (bins - 1);
        own.set(version);
        surveyPanel(line, rows, 1, survey, 8 * 4, true);
        cutColumns(survey, 8 * 4, rows, 1, byWidth, bins, cuts + offset, far);
        for (let row = 0; row < rows; row++) own[row] = table[row * width + column];
        arena.kernels.packPanel(line, rows, 1, cuts + offset, bins, bits + offset * words, words);
        columns.push(column);
        values.push(version);
      }
    }
    return { columns, values, ...takeBinned(arena, { rows, columns: columns.length }, bins, cuts, bits) };
  });
}
