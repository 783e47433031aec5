import { sum } from "../data/dense.js";
import type { View } from "../data/view.js";
import { WAVELENGTH } from "../io/table/headings.js";
import type { Spectra } from "./report.js";

const FEWEST_COLUMNS = 20;
const MOST_PAIRS = 200;
/** The median correlation of neighbouring columns, above which rows are curves whatever the columns are called. */
const SMOOTH = 0.9;

/** Where the columns lie along an axis. Null unless the rows are curves. `view` has no missing cell. */
export function axisOf(view: View, names: readonly string[] | null): Omit<Spectra, "means"> | null {
  if (view.columns < FEWEST_COLUMNS) return null;
  const matches = (names ?? []).map((name) => WAVELENGTH.exec(name.trim()));
  const numbers = matches.map((match) => Number(match?.[1].replace(",", ".")));
  const steps = numbers.slice(1).map((value, at) => value - numbers[at]);
  const step = median(steps);
  // Columns that are merely counted, and sorted gene ids, are numbers in order too.
  const isCount = step === 1 && numbers[0] <= 1;
  const isAxis = names !== null && !isCount && steps.every((each) => each / step > 0);
  const isEven = isAxis && steps.filter((each) => Math.abs(each / step - 1) < 0.5).length > 0.9 * steps.length;
  if (!isEven && neighbourCorrelation(view) < SMOOTH) return null;
  return isAxis
    ? { axis: numbers, axisTitle: `Wavelength${matches[0]?.[2] ? ` (${matches[0][2]})` : ", as the header gives it"}` }
    : { axis: Array.from({ length: view.columns }, (_, column) => column + 1), axisTitle: "Column" };
}

/** The median correlation of a column with the next, over a sample of columns. */
function neighbourCorrelation(view: View): number {
  const pairs = Math.min(MOST_PAIRS, view.columns - 1);
  const centred = (column: number): Float64Array => {
    const { values } = view.selectColumns([column]).toDense();
    const mean = sum(values) / values.length;
    return values.map((value) => value - mean);
  };
  const dot = (a: Float64Array, b: Float64Array): number => sum(a.map((value, at) => value * b[at]));
  return median(
    Array.from({ length: pairs }, (_, pair) => {
      const column = Math.floor((pair * (view.columns - 1)) / pairs);
      const [a, b] = [centred(column), centred(column + 1)];
      return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
    }),
  );
}

function median(values: readonly number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}
