import { type Dense, evenlySpaced, range, rowOf, sum } from "../data/dense.js";
import type { Steps } from "../data/steps.js";
import type { View } from "../data/view.js";
import { scaleRows } from "../kernels/algebra/columns.js";
import { unbounded } from "../kernels/panel.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";
import { keptColumns } from "./column-map.js";
import { someColumnVaries, standardizeColumns } from "./varying-columns.js";

/** Shorter rows have no shape to speak of. */
export const LEAST_CURVE_COLUMNS = 16;
const ROWS_READ = 32;
/** A long row is read in so many stretches of this many columns. */
const MOST_STRETCHES = 16;
const STRETCH = 100;
/** In a curve, neighbours differ by less than this part of what any two columns do. */
const MOST_NEIGHBOUR_DIFFERENCE = 0.35;

/** Most of a spectrum may be noise. So it is enough that this share of the neighbours, the most alike… */
const ALIKE_SHARE = 0.1;
/** …differ by less than this part of what the same share of distant pairs do. */
const MOST_ALIKE_DIFFERENCE = 0.05;

/** Whether each row is a curve: its neighbouring columns are alike. */
export function* hasOrderedColumns(table: View): Steps<boolean> {
  const view = sampleColumns(table).selectRows(evenlySpaced(table.rows, ROWS_READ));
  if (!(yield* someColumnVaries(view))) return false;
  const { kept, scaling } = yield* standardizeColumns(view);
  if (kept.length < LEAST_CURVE_COLUMNS) return false;
  const scaled = scaleRows(keptColumns(view, kept), unbounded(scaling));
  return (
    areNeighboursAlike(scaled) ||
    leastDifferences(scaled, 1) < MOST_ALIKE_DIFFERENCE * leastDifferences(scaled, kept.length >> 1)
  );
}

/** A low quantile, over the pairs of columns that lie `gap` apart, of the pair's summed squared difference. */
function leastDifferences({ rows, columns, values }: Dense, gap: number): number {
  const totals = new Float64Array(columns - gap);
  for (let row = 0; row < rows; row++) {
    for (let j = 0, at = row * columns; j < totals.length; j++, at++) {
      totals[j] += (values[at + gap] - values[at]) * (values[at + gap] - values[at]);
    }
  }
  // Columns that repeat each other exactly, as linked markers or rare words do, are no sign of a curve.
  const sorted = totals.filter((total) => total > RANK_TOLERANCE).sort();
  return sorted[Math.floor(ALIKE_SHARE * sorted.length)];
}

function sampleColumns(view: View): View {
  const stretches = Math.floor(view.columns / STRETCH);
  if (stretches <= MOST_STRETCHES) return view;
  const picked = evenlySpaced(stretches, MOST_STRETCHES);
  return view.selectColumns(
    range(STRETCH * MOST_STRETCHES).map((at) => STRETCH * picked[Math.floor(at / STRETCH)] + (at % STRETCH)),
  );
}

/** Compares the mean squared difference of neighbouring columns with that of any two. `scaled` is rows × standardised columns. */
function areNeighboursAlike(scaled: Dense): boolean {
  let [neighbours, anyTwo] = [0, 0];
  for (let row = 0; row < scaled.rows; row++) {
    const line = rowOf(scaled, row);
    const mean = sum(line) / line.length;
    for (let j = 0; j < line.length; j++) {
      if (j > 0) neighbours += (line[j] - line[j - 1]) * (line[j] - line[j - 1]);
      anyTwo += 2 * (line[j] - mean) * (line[j] - mean);
    }
  }
  return neighbours < MOST_NEIGHBOUR_DIFFERENCE * anyTwo;
}
