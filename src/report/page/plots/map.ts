import * as Plot from "@observablehq/plot";
import type { FeatureMap, MapPoint } from "../../../findings/findings.js";
import { fitNames } from "../names.js";
import { chart, extent, type LegendEntry, titled, verticalAxis } from "./chart.js";
import { COLOURS, colourOf, FAINT, INK, PAPER, SOFT } from "./colours.js";
import { placeLabels } from "./map-labels.js";
import { shape } from "./svg.js";

const SYMBOLS: readonly Plot.SymbolName[] = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"];
/** On the page, a longer legend would push the map out of sight. A saved map lists every class. */
const LONGEST_LEGEND = 40;
const LABEL_WIDTH = 170;

interface MapView {
  readonly highlighted: number | null;
  readonly width: number;
  readonly saved: boolean;
}

/** Rows by their two features: training rows hollow, and held-out rows filled. */
export function mapPlot({ points }: FeatureMap, classes: readonly string[], view: MapView): SVGSVGElement {
  const { highlighted, width } = view;
  const isLit = ({ actual }: MapPoint): boolean => highlighted === null || actual === highlighted;
  const r = points.length > 1500 ? 2.2 : points.length > 200 ? 3.2 : 4.2;
  const dots = (lit: boolean, heldOut: boolean): Plot.Markish => {
    const colour = ({ actual }: MapPoint): string => (lit ? colourOf(actual) : FAINT);
    return Plot.dot(
      points.filter((point) => isLit(point) === lit && point.heldOut === heldOut),
      {
        x: "x",
        y: "y",
        r,
        symbol: classes.length <= COLOURS.length ? "circle" : ({ actual }: MapPoint) => symbolOf(actual),
        title: ({ name, actual }: MapPoint) => `${name}: ${classes[actual]}`,
        ariaDescription: heldOut ? "held-out rows" : "training rows",
        ...(heldOut ? { fill: colour, fillOpacity: 0.9 } : { stroke: colour, strokeWidth: 1.1, strokeOpacity: 0.85 }),
      },
    );
  };
  const ys = points.map(({ y }) => y);
  const { title, ...vertical } = verticalAxis("Feature 2", ys, { nice: false, ticks: 6 });
  return chart(
    {
      width,
      height: Math.min(560, Math.max(340, 0.6 * width)),
      inset: 20,
      ...vertical,
      x: { ...titled("Feature 1"), domain: extent(points.map(({ x }) => x)), ticks: width / 110 },
      marks: [
        Plot.frame({ stroke: FAINT }),
        title,
        ...[false, true].flatMap((lit) => [dots(lit, false), dots(lit, true)]),
        classNames(points.filter(isLit), classes, Math.min(LABEL_WIDTH, 0.4 * width)),
      ],
    },
    { legend: legendOf(classes, view) },
  );
}

function symbolOf(actual: number): Plot.SymbolName {
  return SYMBOLS[Math.floor(actual / COLOURS.length) % SYMBOLS.length];
}

function legendOf(classes: readonly string[], { highlighted, saved }: MapView): LegendEntry[] {
  const all = classes.map((label, actual) => ({ label, colour: colourOf(actual), symbol: symbolOf(actual) }));
  const listed = saved || classes.length <= LONGEST_LEGEND ? all : [];
  return [
    ...(highlighted === null ? listed : [all[highlighted], { label: "other classes", colour: FAINT }]),
    { label: "held out", colour: SOFT },
    { label: "training", colour: SOFT, hollow: true },
  ];
}

/** A mark that writes the classes' names among their points. It works in pixels, which only Plot's scales know. */
function classNames(points: readonly MapPoint[], classes: readonly string[], room: number): Plot.RenderFunction {
  return (_index, { x, y }, _values, { width, height, marginLeft, marginRight, marginTop, marginBottom }) => {
    const { labels, keys } = fitNames(classes, room);
    const spots = points.map((point) => ({ actual: point.actual, x: x?.(point.x), y: y?.(point.y) }));
    const named = [...new Set(points.map(({ actual }) => actual))].filter((actual) => keys[actual] === null);
    const frame = { left: marginLeft, right: width - marginRight, top: marginTop, bottom: height - marginBottom };
    const placed = placeLabels(spots, new Map(named.map((actual) => [actual, labels[actual]])), frame);
    const style = { fill: INK, stroke: PAPER, "stroke-width": 3, "paint-order": "stroke", "font-weight": 600 };
    return shape(
      "g",
      { "aria-label": "class names", "pointer-events": "none", "stroke-linejoin": "round", ...style },
      ...placed.map((label) => shape("text", { x: label.x, y: label.y, dy: "0.32em" }, label.text)),
    );
  };
}
