import * as Plot from "@observablehq/plot";
import type { Slicing } from "../../../findings/findings.js";
import { chart, titled } from "./chart.js";
import { ACCENT } from "./colours.js";

/** Each slice's φ as a bar. */
export function slicePlot({ slices }: Slicing, width: number): SVGSVGElement {
  const bars = slices.map(({ quality }, index) => ({ quality, index }));
  return chart({
    width,
    height: 48 + 26 * slices.length,
    marginTop: 6,
    marginLeft: 62,
    marginRight: 52,
    x: { ...titled("φ, relevance over redundancy"), ticks: 5 },
    y: { type: "band", label: null, tickSize: 0, padding: 0.25, tickFormat: (index) => `Slice ${index + 1}` },
    marks: [
      Plot.barX(bars, { x: "quality", y: "index", fill: ACCENT, fillOpacity: 0.8 }),
      Plot.text(bars, { x: "quality", y: "index", text: (d) => d.quality.toPrecision(3), textAnchor: "start", dx: 5 }),
    ],
  });
}
