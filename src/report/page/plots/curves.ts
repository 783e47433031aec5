import * as Plot from "@observablehq/plot";
import type { Curve, Curves, Findings } from "../../../findings/findings.js";
import { chart, type LegendEntry, titled, verticalAxis } from "./chart.js";
import { ACCENT, COLOURS, colourOf, FAINT, INK, SOFT } from "./colours.js";

export interface CurveKind {
  readonly key: "roc" | "precisionRecall";
  readonly title: string;
  readonly caption: string;
  readonly across: string;
  readonly up: string;
}

export const CURVES: readonly CurveKind[] = [
  { key: "roc", title: "ROC curves", caption: "The AUC is in brackets.", across: "1 − specificity", up: "Sensitivity" },
  {
    key: "precisionRecall",
    title: "Precision and recall",
    caption: "Average precision is in brackets.",
    across: "Recall (sensitivity)",
    up: "Precision",
  },
];

interface Line extends LegendEntry {
  readonly curve: Curve;
}

/** One line a method: the mean of its curves. */
export function methodCurvePlot({ methods, tested }: Findings, kind: CurveKind, width: number): SVGSVGElement {
  const lines = methods.map(({ name, curves }, place) => line(name, meanCurve(curves, kind), colourOf(place)));
  const [{ curves, rates }] = methods;
  const drawn = rates.filter(({ actual }) => curves.some((curve) => curve.actual === actual));
  const prevalence = drawn.reduce((sum, { answers }) => sum + answers, 0) / drawn.length / tested.answers;
  return curvePlot(kind, lines, { chance: kind.key === "roc" ? [0, 1] : [prevalence, prevalence] }, width);
}

/** One line a class. Where there are more classes than colours, they are grey beside their mean and the worst. */
export function classCurvePlot(
  curves: readonly Curves[],
  classes: readonly string[],
  kind: CurveKind,
  highlighted: number | null,
  width: number,
): SVGSVGElement {
  const { key } = kind;
  const chance = key === "roc" ? [0, 1] : undefined;
  if (classes.length <= COLOURS.length && highlighted === null) {
    const lines = curves.map((each) => line(classes[each.actual], each[key], colourOf(each.actual)));
    return curvePlot(kind, lines, { chance }, width);
  }
  const worst = curves.reduce((a, b) => (b[key].area < a[key].area ? b : a));
  const chosen =
    highlighted === null
      ? [line(`worst: ${classes[worst.actual]}`, worst[key], colourOf(2))]
      : curves
          .filter(({ actual }) => actual === highlighted)
          .map((each) => line(classes[each.actual], each[key], ACCENT));
  const behind = curves.map((each) => each[key]);
  return curvePlot(kind, [line("mean", meanCurve(curves, kind), INK), ...chosen], { chance, behind }, width);
}

function line(name: string, curve: Curve, colour: string): Line {
  return { label: `${name} (${curve.area.toFixed(2)})`, curve, colour };
}

function meanCurve(curves: readonly Curves[], { key }: CurveKind): Curve {
  const mean = (of: (curve: Curve) => number): number =>
    curves.reduce((sum, each) => sum + of(each[key]), 0) / curves.length;
  return {
    heights: curves[0][key].heights.map((_, at) => mean(({ heights }) => heights[at])),
    area: mean(({ area }) => area),
  };
}

/** `chance` gives the heights of a guess at the two ends, and `behind` are drawn in grey. */
function curvePlot(
  { key, across, up }: CurveKind,
  lines: readonly Line[],
  { chance = [], behind = [] }: { chance?: readonly number[]; behind?: readonly Curve[] },
  width: number,
): SVGSVGElement {
  const spaced = (heights: readonly number[]): number[][] => heights.map((y, at) => [at / (heights.length - 1), y]);
  const points = ({ heights }: Curve): number[][] => [...(key === "roc" ? [[0, 0]] : []), ...spaced(heights)];
  // A gap between curves lets one path hold them all, however many classes there are.
  const faint = behind.flatMap((curve) => [...points(curve), [Number.NaN, Number.NaN]]);
  const { title, ...axis } = verticalAxis(up, [0, 1], { grid: true });
  const legend = [
    ...lines,
    ...(behind.length > 0 ? [{ label: "each class", colour: FAINT }] : []),
    ...(chance.length > 0 ? [{ label: "chance, dashed", colour: SOFT, hollow: true }] : []),
  ];
  return chart(
    {
      width,
      height: Math.min(340, 0.85 * width),
      ...axis,
      x: { ...titled(across), domain: [0, 1], ticks: 5 },
      marks: [
        title,
        Plot.line(faint, { stroke: FAINT, strokeWidth: 0.7, strokeOpacity: 0.7 }),
        Plot.line(spaced(chance), { stroke: SOFT, strokeDasharray: "4 3", strokeWidth: 1 }),
        // The best method is first, and is drawn over the others.
        ...lines.toReversed().map(({ curve, colour }) => Plot.line(points(curve), { stroke: colour, strokeWidth: 2 })),
      ],
    },
    { legend },
  );
}
