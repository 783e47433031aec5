import * as Plot from "@observablehq/plot";
import type { Findings } from "../../../findings/findings.js";
import { fitNames } from "../names.js";
import { widest } from "../text.js";
import { chart, extent, titled } from "./chart.js";
import { colourOf, INK, SOFT } from "./colours.js";

/** Each method's score with its interval, each split's score as a dot, and the baseline. */
export function scorePlot(
  { methods, metric, metricName, baseline, splits, target }: Findings,
  width: number,
): SVGSVGElement {
  const names = methods.map(({ name }) => name);
  const { labels, keys } = fitNames(names, 0.38 * width, 2);
  const summaries = methods.map(({ pooled }, place) => ({ place, ...pooled }));
  const dots =
    splits === 1
      ? []
      : methods.flatMap(({ spreads }, place) => spreads[metricName]?.scores.map((score) => ({ place, score })) ?? []);
  const ends = summaries.flatMap(({ low, high }) => [low, high]);
  const [least, greatest] = extent([baseline.score, ...ends, ...dots.map(({ score }) => score)]);
  const domain = target ? [least, greatest] : [Math.max(0, least - 0.01), Math.min(1, greatest + 0.01)];
  const marginLeft = widest(labels) + 18;
  const ticks = Math.max(2, (width - marginLeft) / 100);
  return chart(
    {
      width,
      height: 48 + 32 * methods.length,
      marginTop: 4,
      marginLeft,
      marginRight: 22,
      x: {
        ...titled(metric.replace(/ for “.*/, "")),
        domain,
        ticks,
        nice: true,
        grid: true,
        tickFormat: target ? undefined : "~%",
      },
      y: { type: "point", axis: null },
      marks: [
        Plot.axisY({
          label: null,
          tickSize: 0,
          tickPadding: 12,
          lineHeight: 1.15,
          tickFormat: (place) => labels[place],
        }),
        Plot.ruleX([baseline.score], { stroke: SOFT, strokeDasharray: "4 3", strokeWidth: 1.5 }),
        Plot.dot(dots, { x: "score", y: "place", r: 5, fill: ({ place }) => colourOf(place), fillOpacity: 0.55 }),
        Plot.ruleY(summaries, { y: "place", x1: "low", x2: "high", stroke: INK, strokeWidth: 1.5 }),
        Plot.dot(summaries, { x: "score", y: "place", symbol: "diamond2", r: 4, fill: INK }),
      ],
    },
    { keys },
  );
}
