import { countClasses, pick, rowsByClass } from "../../data/labels.js";
import type { View } from "../../data/view.js";
import { toBase64 } from "../../saved/base64.js";
import type { HeatMap } from "../findings.js";

/** A row narrower than a pixel could not be seen. */
const MOST_ROWS = 600;

/**
 * Some columns of the data (`view` is rows × those columns), with the rows sorted by class. Values are shown by their
 * rank in their column, so that neither units nor an outlier flatten the rest.
 */
export function heatMapOf(view: View, classOf: Int32Array, classCount: number): HeatMap {
  const stride = Math.ceil(view.rows / MOST_ROWS);
  const drawn = rowsByClass(classOf, classCount).flatMap((rows) => rows.filter((_, at) => at % stride === 0));
  const levels = new Uint8Array(view.columns * drawn.length);
  for (let column = 0; column < view.columns; column++) {
    const { values } = view.selectRows(drawn).selectColumns([column]).toDense();
    const sorted = values.toSorted();
    for (const [at, value] of values.entries()) {
      const rank = (sorted.indexOf(value) + sorted.lastIndexOf(value)) / 2;
      levels[column * drawn.length + at] = Math.round((255 * rank) / (drawn.length - 1));
    }
  }
  return {
    picture: { width: drawn.length, height: view.columns, levels: toBase64(levels) },
    counts: Array.from(countClasses(pick(classOf, drawn), classCount)),
    total: view.rows,
  };
}
