import { hasOrderedColumns } from "../../columns/order.js";
import { range, rowOf } from "../../data/dense.js";
import { countClasses, pick, rowsByClass } from "../../data/labels.js";
import { finish } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { gridIn } from "../../io/spectra/grid.js";
import { classMoments } from "../../kernels/algebra/columns.js";
import type { Spectra } from "../findings.js";
import { rounded, type Subject } from "../subject.js";

const FEWEST_COLUMNS = 20;
const MOST_MEANS = 10;

/** Null unless the rows are curves. `view` holds those `rows`, with no missing cell. */
export function describeSpectra(subject: Subject, rows: readonly number[], view: View): Spectra | null {
  const { featureNames, imageSize, series, classes } = subject;
  if (view.columns < FEWEST_COLUMNS || imageSize || series || view.isSparse) return null;
  const grid = gridIn(featureNames ?? []);
  const isAxis = grid?.points.length === view.columns;
  if (!isAxis && !finish(hasOrderedColumns(view))) return null;
  const title = grid?.units.axis === "cm-1" ? "Wavenumber" : "Wavelength";
  const axis = isAxis
    ? {
        axis: Array.from(grid.points),
        axisTitle: `${title}${grid.units.axis ? ` (${grid.units.axis})` : ", as the header gives it"}`,
      }
    : { axis: Array.from(range(view.columns), (column) => column + 1), axisTitle: "Column" };
  return { ...axis, means: meansOf(view, pick(subject.classOf, rows), classes.length) };
}

function meansOf(view: View, classOf: Int32Array, classCount: number): Spectra["means"] {
  const present = rowsByClass(classOf, classCount).flatMap((rows, actual) => (rows.length > 0 ? [actual] : []));
  if (present.length > MOST_MEANS) return [];
  const { means } = finish(classMoments(view, classOf, countClasses(classOf, classCount)));
  return present.map((actual) => ({ actual, values: Array.from(rowOf(means, actual), rounded) }));
}
