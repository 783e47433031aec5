import * as Plot from "@observablehq/plot";
import type { NamedBand, SeriesReport, Spectra } from "../../../findings/findings.js";
import { chart, extent, titled, verticalAxis } from "./chart.js";
import { ACCENT, colourOf, FAINT, INK, SOFT } from "./colours.js";

const HEIGHT = 230;

/** Every column's weight along the axis. A panel's few columns are marked on the mean rows. */
export function profilePlot(
  weights: readonly number[],
  isPanel: boolean,
  spectra: Spectra,
  width: number,
): SVGSVGElement {
  const { axis, means } = spectra;
  if (isPanel) {
    const values = means.length > 0 ? means.flatMap((mean) => mean.values) : [0, 1];
    const lines = means.map((mean) => Plot.line(along(axis, mean.values), { stroke: FAINT }));
    const picked = axis.filter((_, column) => weights[column] !== 0);
    return chart(frame(spectra, "Means", values, [...lines, Plot.ruleX(picked, { stroke: ACCENT })], width));
  }
  const marks = [Plot.ruleY([0], { stroke: SOFT }), Plot.line(along(axis, weights), { stroke: ACCENT })];
  return chart(frame(spectra, "Weight", [0, ...weights], marks, width));
}

export function meansPlot(spectra: Spectra, classes: readonly string[], width: number): SVGSVGElement {
  const { axis, means } = spectra;
  const marks = means.map(({ actual, values }) => Plot.line(along(axis, values), { stroke: colourOf(actual) }));
  const legend = means.map(({ actual }) => ({ label: classes[actual], colour: colourOf(actual) }));
  const values = means.flatMap((mean) => mean.values);
  return chart(frame(spectra, "Mean", values, marks, width), { legend });
}

/** The mean of all rows, from the classes' means and `sizes`, with some runs of columns shaded. */
export function bandPlot(
  bands: readonly NamedBand[],
  spectra: Spectra,
  sizes: readonly number[],
  width: number,
): SVGSVGElement {
  const { axis, means } = spectra;
  const rows = means.reduce((total, { actual }) => total + sizes[actual], 0);
  const mean = axis.map((_, column) =>
    means.reduce((total, { actual, values }) => total + (sizes[actual] * values[column]) / rows, 0),
  );
  const edge = (column: number, step: number): number => (axis[column] + (axis[column + step] ?? axis[column])) / 2;
  const shades = Plot.rectX(bands, {
    x1: ({ from }) => edge(from, -1),
    x2: ({ to }) => edge(to, 1),
    fill: ACCENT,
    fillOpacity: 0.25,
    title: "name",
  });
  return chart(frame(spectra, "Mean", mean, [shades, Plot.line(along(axis, mean), { stroke: INK })], width));
}

/** One channel. `highlighted` is a place among the lines, and the others are then faint. */
export function seriesPlot(
  axis: readonly number[],
  lines: SeriesReport["channels"][number],
  classes: readonly string[],
  highlighted: number | null,
  width: number,
): SVGSVGElement {
  const isLit = (at: number): boolean => highlighted === null || at === highlighted;
  const marks = lines.flatMap(({ actual, mean, rows }, at) => [
    ...(isLit(at) ? rows : []).map((values) =>
      Plot.line(along(axis, values), { stroke: colourOf(actual), strokeWidth: 0.7, strokeOpacity: 0.5 }),
    ),
    Plot.line(along(axis, mean), { stroke: isLit(at) ? colourOf(actual) : FAINT, strokeWidth: 2 }),
  ]);
  const legend = lines
    .filter((_, at) => isLit(at))
    .map(({ actual }) => ({ label: classes[actual], colour: colourOf(actual) }));
  const values = lines.flatMap(({ mean, rows }) => [mean, ...rows].flat());
  return chart(frame({ axis, axisTitle: "Place in the series" }, "Value", values, marks, width), { legend });
}

function along(axis: readonly number[], values: readonly number[]): number[][] {
  return values.map((value, column) => [axis[column], value]);
}

function frame(
  { axis, axisTitle }: Omit<Spectra, "means">,
  up: string,
  values: readonly number[],
  marks: readonly Plot.Markish[],
  width: number,
): Parameters<typeof chart>[0] {
  const { title, ...vertical } = verticalAxis(up, values, { grid: true });
  // Wavenumbers are written from high to low, and are drawn as they were written.
  const x = { ...titled(axisTitle), domain: extent(axis), reverse: axis[0] > axis[1], ticks: width / 110 };
  return { width, height: HEIGHT, marginRight: 22, ...vertical, x, marks: [title, ...marks] };
}
