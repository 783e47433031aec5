import * as Plot from "@observablehq/plot";
import type { Curve, Report } from "../../report.js";
import { ACCENT, axisTitle, COLOURS, chart, colourOf, FAINT, INK, type LegendEntry } from "./chart.js";

interface Line {
  readonly precision: readonly number[];
  readonly colour: string;
}

/** The mean over classes, one line a method. */
export function methodCurvePlot({ methods }: Report, width: number): SVGSVGElement {
  const lines = methods.map(({ name, curves }, place) => summary(name, meanCurve(curves), colourOf(place)));
  return curvePlot(lines, [], width);
}

/** One line a class. Where there are more classes than colours, they are grey beside their mean and the worst. */
export function classCurvePlot(
  curves: readonly Curve[],
  classes: readonly string[],
  highlighted: number | null,
  width: number,
): SVGSVGElement {
  const named = (curve: Curve, colour: string): Line & LegendEntry => summary(classes[curve.actual], curve, colour);
  if (classes.length <= COLOURS.length && highlighted === null) {
    return curvePlot(
      curves.map((curve) => named(curve, colourOf(curve.actual))),
      [],
      width,
    );
  }
  const worst = curves.reduce((a, b) => (b.averagePrecision < a.averagePrecision ? b : a));
  const chosen =
    highlighted === null
      ? [summary(`worst: ${classes[worst.actual]}`, worst, colourOf(2))]
      : curves.filter(({ actual }) => actual === highlighted).map((curve) => named(curve, ACCENT));
  return curvePlot([summary("mean", meanCurve(curves), INK), ...chosen], curves, width);
}

function summary(name: string, curve: Omit<Curve, "actual">, colour: string): Line & LegendEntry {
  return { label: `${name} (${curve.averagePrecision.toFixed(2)})`, precision: curve.precision, colour };
}

function meanCurve(curves: readonly Curve[]): Omit<Curve, "actual"> {
  const mean = (of: (curve: Curve) => number): number => curves.reduce((sum, c) => sum + of(c), 0) / curves.length;
  return {
    precision: curves[0].precision.map((_, at) => mean(({ precision }) => precision[at])),
    averagePrecision: mean(({ averagePrecision }) => averagePrecision),
  };
}

function curvePlot(lines: readonly (Line & LegendEntry)[], behind: readonly Curve[], width: number): SVGSVGElement {
  const points = (precision: readonly number[]): number[][] =>
    precision.map((value, at) => [at / (precision.length - 1), value]);
  // A gap between curves lets one path hold them all, however many classes there are.
  const faint = behind.flatMap(({ precision }) => [...points(precision), [Number.NaN, Number.NaN]]);
  return chart(
    {
      width,
      height: Math.min(340, 0.85 * width),
      x: { domain: [0, 1], ticks: 5, label: "Recall", labelArrow: false, labelAnchor: "center" },
      y: { domain: [0, 1], ticks: 5, label: null, grid: true },
      marks: [
        axisTitle("Precision"),
        Plot.line(faint, { stroke: FAINT, strokeWidth: 0.7, strokeOpacity: 0.7 }),
        ...lines.map(({ precision, colour }) => Plot.line(points(precision), { stroke: colour, strokeWidth: 2 })),
      ],
    },
    lines,
  );
}
