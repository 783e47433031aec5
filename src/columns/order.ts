import { asColumn, dot, evenlySpaced, range, sum } from "../data/dense.js";
import type { Steps } from "../data/steps.js";
import { View } from "../data/view.js";
import { classMoments, gapSquares } from "../kernels/algebra/columns.js";
import { multiply } from "../kernels/algebra/product.js";
import { RANK_TOLERANCE } from "../linalg/principal-axes.js";
import { keptColumns } from "./column-map.js";
import { centring, someColumnVaries, varyingColumns } from "./varying-columns.js";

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
  const view = sampleOf(table);
  if (!(yield* someColumnVaries(view))) return false;
  const varying = yield* varyingColumns(view);
  const { length } = varying.kept;
  if (length < LEAST_CURVE_COLUMNS) return false;
  const { scaling: centred, deviations } = yield* centring(view, varying);
  const rows = {
    view: keptColumns(view, varying.kept),
    scaling: { ...centred, factor: deviations.map((size) => 1 / size) },
  };
  const [neighbours, distant] = gapSquares(rows.view, [1, length >> 1], rows.scaling);
  // Standardised columns have a mean square of 1, so the rows' totals tell how much any two columns differ.
  const { values: totals } = yield* multiply(rows, asColumn(centred.factor));
  const anyTwo = 2 * (view.rows * length - dot(totals, totals) / length);
  return (
    sum(neighbours) < MOST_NEIGHBOUR_DIFFERENCE * anyTwo ||
    lowQuantile(neighbours) < MOST_ALIKE_DIFFERENCE * lowQuantile(distant)
  );
}

/** Columns that repeat each other exactly, as linked markers or rare words do, are no sign of a curve. */
function lowQuantile(differences: Float64Array): number {
  const sorted = differences.toSorted();
  const first = sorted.findIndex((total) => total > RANK_TOLERANCE);
  return first < 0 ? Number.NaN : sorted[first + Math.floor(ALIKE_SHARE * (sorted.length - first))];
}

/** The share of the rows' steps from column to column that their mean row holds, less the 1/n that it would by chance. */
export function* alignedShare(table: View): Steps<number> {
  const view = sampleOf(table);

  const { means } = yield* classMoments(view, new Int32Array(view.rows), Int32Array.of(view.rows));
  const [ofMean, ofRows] = [View.of(means), view].map((rows) => sum(gapSquares(rows, [1])[0]) / rows.rows);
  return ofMean / ofRows - 1 / view.rows;
}

function sampleOf(table: View): View {
  const view = table.selectRows(evenlySpaced(table.rows, ROWS_READ));
  const stretches = Math.floor(view.columns / STRETCH);
  if (stretches <= MOST_STRETCHES) return view;
  const picked = evenlySpaced(stretches, MOST_STRETCHES);
  return view.selectColumns(
    range(STRETCH * MOST_STRETCHES).map((at) => STRETCH * picked[Math.floor(at / STRETCH)] + (at % STRETCH)),
  );
}
