import * as Plot from "@observablehq/plot";
import type { Confusion } from "../../report.js";
import { measure, percent, shorten, whole, widest } from "../format.js";
import { ACCENT, chart, FAINT, INK } from "./chart.js";

const WRONG = "#d1432f";
const LARGEST_CELL = 130;
const LINE = 14;
const MOST_PAIRS = 12;

/** Actual classes down, predicted across. Counts are written where they fit, and labels are thinned until they do. */
export function confusionPlot(cells: readonly Confusion[], classes: readonly string[], width: number): SVGSVGElement {
  const room = widest(classes, 0.25 * width);
  const marginLeft = room + 28;
  const cell = Math.min(LARGEST_CELL, (Math.min(width, 680) - marginLeft - 4) / classes.length);
  const upright = room + 4 <= cell;
  const marginBottom = (upright ? LINE : room) + 30;
  const totals = classes.map(() => 0);
  for (const { actual, count } of cells) totals[actual] += count;
  const share = ({ actual, count }: Confusion): number => count / totals[actual];
  const written = cell >= LINE && cells.every(({ count }) => measure(String(count)) + 4 <= cell);
  // A cell of a large matrix is drawn larger than its place, or a single mistake would not be seen.
  const reach = Math.max(0.5, 1.5 / cell);
  const axis = {
    ticks: classes.map((_, index) => index).filter((index) => index % Math.ceil(LINE / cell) === 0),
    tickFormat: (index: number): string => shorten(classes[index], room),
    tickSize: 0,
    tickPadding: 5,
    labelAnchor: "center",
    labelArrow: false,
  } as const;
  const last = classes.length - 0.5;
  return chart({
    width: marginLeft + cell * classes.length + 4,
    height: marginBottom + cell * classes.length + 6,
    marginTop: 6,
    marginRight: 4,
    marginLeft,
    marginBottom,
    x: { ...axis, domain: [-0.5, last], label: "Predicted", tickRotate: upright ? 0 : -90 },
    y: { ...axis, domain: [last, -0.5], label: "Actual" },
    opacity: { type: "identity" },
    marks: [
      Plot.frame({ stroke: FAINT }),
      Plot.rect(cells, {
        x1: ({ predicted }) => predicted - reach,
        x2: ({ predicted }) => predicted + reach,
        y1: ({ actual }) => actual - reach,
        y2: ({ actual }) => actual + reach,
        inset: cell > 8 ? 0.5 : 0,
        fill: ({ actual, predicted }) => (actual === predicted ? ACCENT : WRONG),
        fillOpacity: (d) => (written ? 0.12 + 0.88 * share(d) : 0.35 + 0.65 * share(d)),
        title: (d) =>
          `${classes[d.actual]} taken for ${classes[d.predicted]}: ${whole(d.count)} (${percent(share(d))})`,
      }),
      Plot.text(written ? cells : [], {
        x: "predicted",
        y: "actual",
        text: ({ count }) => String(count),
        fill: (d) => (share(d) > 0.7 ? "white" : INK),
        pointerEvents: "none",
      }),
    ],
  });
}

/** The pairs of classes that are confused most often, which a large matrix hides. */
export function confusedPairPlot(
  cells: readonly Confusion[],
  classes: readonly string[],
  width: number,
): SVGSVGElement {
  const pairs = cells
    .filter(({ actual, predicted }) => actual !== predicted)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_PAIRS);
  const short = (index: number): string => shorten(classes[index], 0.3 * width);
  const labels = pairs.map(({ actual, predicted }) => `${short(actual)} → ${short(predicted)}`);
  const y = (_: Confusion, place: number): number => place;
  return chart({
    width,
    height: 12 + 24 * pairs.length,
    marginTop: 6,
    marginBottom: 6,
    marginRight: 48,
    marginLeft: widest(labels, 0.7 * width) + 14,
    x: { axis: null },
    y: { type: "band", label: null, tickSize: 0, padding: 0.25, tickFormat: (place) => labels[place] },
    marks: [
      Plot.barX(pairs, { x: "count", y, fill: WRONG, fillOpacity: 0.75 }),
      Plot.text(pairs, { x: "count", y, text: "count", textAnchor: "start", dx: 5 }),
    ],
  });
}
