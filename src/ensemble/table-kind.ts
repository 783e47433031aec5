import { range, rowOf, sum } from "../core/dense.js";
import type { Unlabelled } from "../core/fit.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { columnRanges, scaleRows } from "../kernels/columns.js";
import { keptColumns } from "../models/column-map.js";
import { standardizeColumns } from "../preprocess/standardize.js";
import { LEAST_RANGE } from "../preprocess/varying-columns.js";
import type { TableKind } from "./recipes.js";

/** Smaller pictures have no gradients to speak of, and shorter rows no shapes. */
const LEAST_PICTURE_SIDE = 4;
const LEAST_CURVE_COLUMNS = 16;
const ROWS_READ = 32;
/** In a curve, neighbours differ by less than this part of what any two columns do. */
const MOST_NEIGHBOUR_DIFFERENCE = 0.35;

export function* kindOfTable({ view, imageSize }: Unlabelled): Steps<TableKind> {
  if (imageSize !== null && Math.min(imageSize.width, imageSize.height) >= LEAST_PICTURE_SIDE) return "pictures";
  return (yield* hasOrderedColumns(view)) ? "curves" : "unordered";
}

/** Compares the mean squared difference of neighbouring standardised columns with that of any two. */
function* hasOrderedColumns(table: View): Steps<boolean> {
  const count = Math.min(table.rows, ROWS_READ);
  const view = table.selectRows(range(count).map((at) => Math.floor((at * table.rows) / count)));
  const { low, high } = yield* columnRanges(view);
  if (low.filter((value, column) => high[column] - value >= LEAST_RANGE).length < LEAST_CURVE_COLUMNS) return false;
  const { kept, scaling } = yield* standardizeColumns(view);
  const scaled = scaleRows(keptColumns(view, kept), scaling);
  let [neighbours, anyTwo] = [0, 0];
  for (let row = 0; row < count; row++) {
    const line = rowOf(scaled, row);
    const mean = sum(line) / line.length;
    for (let j = 0; j < line.length; j++) {
      if (j > 0) neighbours += (line[j] - line[j - 1]) * (line[j] - line[j - 1]);
      anyTwo += 2 * (line[j] - mean) * (line[j] - mean);
    }
  }
  return neighbours < MOST_NEIGHBOUR_DIFFERENCE * anyTwo;
}
