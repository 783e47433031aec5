import { evenlySpaced, range, rowOf, sum, transpose } from "../../data/dense.js";
import { pick, rowsByClass } from "../../data/labels.js";
import type { SeriesReport } from "../findings.js";
import { rounded, type Subject } from "../subject.js";

const [MOST_CHANNELS, MOST_CLASSES, MOST_PLACES] = [12, 10, 400];
/** A mean hides a shape that comes at any moment, so some of each class's own rows are drawn too. */
const ROWS_EACH = 3;

/** Null unless the rows are series. `rows` are those that may be learned from. A missing value is drawn as its class's mean. */
export function describeSeries(
  { view, series, classOf, classes }: Subject,
  rows: readonly number[],
): SeriesReport | null {
  if (series === undefined) return null;
  const { channels: channelCount = 1 } = series;
  const length = view.columns / channelCount;
  const places = evenlySpaced(length, MOST_PLACES);
  const byClass = rowsByClass(pick(classOf, rows), classes.length).flatMap((own, actual) =>
    own.length > 0 ? [{ actual, own: pick(rows, own) }] : [],
  );
  const channels = Array.from(range(Math.min(channelCount, MOST_CHANNELS)), (channel) =>
    byClass.slice(0, MOST_CLASSES).map(({ actual, own }) => {
      const values = view
        .selectRows(own)
        .selectColumns(places.map((place) => channel * length + place))
        .toDense();
      const byPlace = transpose(values);
      const mean = Array.from(places, (_, at) => {
        const known = rowOf(byPlace, at).filter(Number.isFinite);
        return rounded(sum(known) / known.length || 0);
      });
      const some = Array.from(evenlySpaced(own.length, ROWS_EACH), (row) =>
        Array.from(rowOf(values, row), (value, at) => (Number.isNaN(value) ? mean[at] : rounded(value))),
      );
      return { actual, mean, rows: some };
    }),
  );
  return { channelCount, axis: Array.from(places, (place) => place + 1), channels };
}
