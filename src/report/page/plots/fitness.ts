import * as Plot from "@observablehq/plot";
import type { Search } from "../../../findings/findings.js";
import { chart, titled, verticalAxis } from "./chart.js";
import { ACCENT, FAINT } from "./colours.js";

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
  const values = runs.flatMap(({ best, mean }) => [...best, ...mean]);
  const { title, ...axis } = verticalAxis("Fitness", values, { grid: true });
  return chart(
    {
      width,
      height: 230,
      ...axis,
      x: {
        ...titled("Generation"),
        domain: [0, generations - 1],
        ticks: Math.min(generations - 1, 5),
        tickFormat: "d",
      },
      marks: [
        title,
        Plot.line(path("mean"), { stroke: FAINT, strokeWidth }),
        Plot.line(path("best"), { stroke: ACCENT, strokeWidth }),
        Plot.dot(ends, { fill: ACCENT, r: 2.5 }),
      ],
    },
    { legend: runs.some(({ mean }) => mean.length > 0) ? legend : [] },
  );
}
