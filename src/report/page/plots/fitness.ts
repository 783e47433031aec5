import * as Plot from "@observablehq/plot";
import type { Search } from "../../report.js";
import { ACCENT, axisTitle, chart, FAINT } from "./chart.js";

/** Best and mean fitness by generation. A run that is still going may have no means yet. */
export function fitnessPlot({ runs }: Search, width: number): SVGSVGElement {
  const generations = Math.max(2, ...runs.map(({ best }) => best.length));
  const path = (of: "best" | "mean"): number[][] =>
    runs.flatMap((run) => [...run[of].map((value, at) => [at, value]), [Number.NaN, Number.NaN]]);
  const strokeWidth = runs.length === 1 ? 2 : 1.2;
  const ends = runs.map(({ best }) => [best.length - 1, best.at(-1)]);
  const legend = [
    { label: "best", colour: ACCENT },
    { label: "mean of the population", colour: FAINT },
  ];
  return chart(
    {
      width,
      height: 230,
      marginLeft: 52,
      x: {
        domain: [0, generations - 1],
        ticks: Math.min(generations - 1, 5),
        tickFormat: "d",
        label: "Generation",
        labelArrow: false,
        labelAnchor: "center",
      },
      y: { label: null, grid: true, nice: true, ticks: 5 },
      marks: [
        axisTitle("Fitness"),
        Plot.line(path("mean"), { stroke: FAINT, strokeWidth }),
        Plot.line(path("best"), { stroke: ACCENT, strokeWidth }),
        Plot.dot(ends, { fill: ACCENT, r: 2.5 }),
      ],
    },
    runs.some(({ mean }) => mean.length > 0) ? legend : [],
  );
}
