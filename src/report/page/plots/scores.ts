import * as Plot from "@observablehq/plot";
import type { Report } from "../../report.js";
import { shorten, widest } from "../format.js";
import { chart, colourOf, INK } from "./chart.js";

/** Each split's score as a dot, with the mean and one deviation either side. */
export function scorePlot({ methods, metric }: Report, width: number): SVGSVGElement {
  const names = methods.map(({ name }) => name);
  const room = widest(names, 0.4 * width);
  const summaries = methods.map(({ mean, deviation }, place) => ({
    place,
    mean,
    low: Math.max(0, mean - deviation),
    high: Math.min(1, mean + deviation),
  }));
  const dots = methods.flatMap(({ scores }, place) => scores.map((score) => ({ place, score })));
  const ends = [...dots.map(({ score }) => score), ...summaries.flatMap(({ low, high }) => [low, high])];
  const domain = [Math.max(0, Math.min(...ends) - 0.01), Math.min(1, Math.max(...ends) + 0.01)];
  return chart({
    width,
    height: 52 + 38 * methods.length,
    marginTop: 8,
    marginLeft: room + 16,
    marginRight: 20,
    x: { domain, nice: true, grid: true, label: metric, labelArrow: false, labelAnchor: "center", tickFormat: "~%" },
    y: { type: "point", label: null, tickSize: 0, tickPadding: 10, tickFormat: (place) => shorten(names[place], room) },
    marks: [
      Plot.dot(dots, { x: "score", y: "place", r: 5, fill: ({ place }) => colourOf(place), fillOpacity: 0.55 }),
      Plot.ruleY(summaries, { y: "place", x1: "low", x2: "high", stroke: INK, strokeWidth: 1.5 }),
      Plot.dot(summaries, { x: "mean", y: "place", symbol: "diamond2", r: 4, fill: INK }),
    ],
  });
}
