import * as Plot from "@observablehq/plot";
import type { FeatureMap, MapPoint } from "../../report.js";
import { measure, shorten } from "../format.js";
import { ACCENT, axisTitle, COLOURS, chart, colourOf, FAINT, INK } from "./chart.js";

const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"];
/** Of the frame. More would hide the rows. */
const MOST_LABELLED_SHARE = 0.1;
const LABEL_WIDTH = 140;

/** Held-out rows by their two features. */
export function mapPlot(
  { points }: FeatureMap,
  classes: readonly string[],
  highlighted: number | null,
  width: number,
): SVGSVGElement {
  const isLit = ({ actual }: MapPoint): boolean => highlighted === null || actual === highlighted;
  const lit = points.filter(isLit);
  const few = classes.length <= COLOURS.length;
  const height = Math.min(560, Math.max(340, 0.6 * width));
  const dots = { x: "x", y: "y", title: ({ name, actual }: MapPoint): string => `${name}: ${classes[actual]}` };
  const legend = few && highlighted === null ? classes.map((label, at) => ({ label, colour: colourOf(at) })) : [];
  return chart(
    {
      width,
      height,
      inset: 14,
      x: { label: "Feature 1", labelArrow: false, labelAnchor: "center" },
      y: { label: null, ticks: 6 },
      marks: [
        Plot.frame({ stroke: FAINT }),
        axisTitle("Feature 2"),
        Plot.dot(
          points.filter((point) => !isLit(point)),
          { ...dots, r: 2.5, fill: FAINT, fillOpacity: 0.6 },
        ),
        Plot.dot(lit, {
          ...dots,
          r: lit.length > 600 ? 2.5 : lit.length > 60 ? 4 : 6,
          fill: ({ actual }: MapPoint) => (highlighted === null || few ? colourOf(actual) : ACCENT),
          fillOpacity: 0.8,
          symbol: few
            ? "circle"
            : ({ actual }: MapPoint) => SYMBOLS[Math.floor(actual / COLOURS.length) % SYMBOLS.length],
        }),
        Plot.text(classes.length > 3 ? classLabels(lit, points, classes, width - 90, height - 95) : [], {
          x: "x",
          y: "y",
          text: "text",
          textAnchor: "middle",
          dy: -9,
          fill: INK,
          stroke: "white",
          strokeWidth: 3,
          fontWeight: 600,
          pointerEvents: "none",
        }),
      ],
    },
    legend,
  );
}

interface ClassLabel {
  readonly x: number;
  readonly y: number;
  readonly text: string;
}

/** Each class's name at its centre, leaving out those that would cover another. `width` and `height` are the frame's. */
function classLabels(
  lit: readonly MapPoint[],
  all: readonly MapPoint[],
  classes: readonly string[],
  width: number,
  height: number,
): ClassLabel[] {
  const extent = (axis: "x" | "y"): number[] => {
    const values = all.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  };
  const [[left, right], [bottom, top]] = [extent("x"), extent("y")];
  const half = (text: string): number => ((0.6 * measure(text) + 3) * (right - left)) / width;
  const line = (15 * (top - bottom)) / height;
  let room = MOST_LABELLED_SHARE * (right - left) * (top - bottom);
  const placed: ClassLabel[] = [];
  for (const actual of new Set(lit.map((point) => point.actual))) {
    const own = lit.filter((point) => point.actual === actual);
    const median = (axis: "x" | "y"): number => own.map((point) => point[axis]).sort((a, b) => a - b)[own.length >> 1];
    const text = shorten(classes[actual], LABEL_WIDTH);
    const [x, y] = [Math.min(right - half(text), Math.max(left + half(text), median("x"))), median("y")];
    const covers = (other: ClassLabel): boolean =>
      Math.abs(other.x - x) < half(text) + half(other.text) && Math.abs(other.y - y) < line;
    if (placed.some(covers)) continue;
    placed.push({ x, y, text });
    room -= 2 * half(text) * line;
    if (room < 0) break;
  }
  return placed;
}
