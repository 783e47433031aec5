import * as Plot from "@observablehq/plot";
import type { Predicted } from "../../../findings/findings.js";
import { measure } from "../text.js";
import { chart, extent, titled, verticalAxis } from "./chart.js";
import { ACCENT, SOFT } from "./colours.js";

/** Each row's prediction against its measurement, on equal scales. */
export function agreementPlot(points: readonly Predicted[], target: string, width: number): SVGSVGElement {
  const ends = extent(points.flatMap(({ measured, predicted }) => [measured, predicted]));
  const marks = [
    Plot.line(
      ends.map((end) => [end, end]),
      { stroke: SOFT },
    ),
    dots(points, "measured", ({ predicted }) => predicted),
  ];
  return frame(width, ["Measured", target, ends], ["Predicted", ends], marks);
}

/** Each row's error against its prediction. Against its measurement, errors would show a slope that is no fault. */
export function residualPlot(points: readonly Predicted[], rmse: number, target: string, width: number): SVGSVGElement {
  const error = ({ measured, predicted }: Predicted): number => predicted - measured;
  const limits = [-2 * rmse, 2 * rmse];
  const marks = [
    Plot.ruleY([0], { stroke: SOFT }),
    Plot.ruleY(limits, { stroke: SOFT, strokeDasharray: "4 3" }),
    dots(points, "predicted", error),
  ];
  const across = extent(points.map(({ predicted }) => predicted));
  return frame(
    width,
    ["Predicted", target, across],
    ["Predicted less measured", [...limits, ...points.map(error)]],
    marks,
  );
}

function dots(points: readonly Predicted[], x: keyof Predicted, y: (point: Predicted) => number): Plot.Markish {
  return Plot.dot(points, { x, y, r: points.length > 500 ? 2.2 : 3.5, fill: ACCENT, fillOpacity: 0.7, title: "name" });
}

function frame(
  width: number,
  [across, target, domain]: readonly [string, string, readonly number[]],
  [up, values]: readonly [string, readonly number[]],
  marks: readonly Plot.Markish[],
): SVGSVGElement {
  const { title, ...vertical } = verticalAxis(up, values, { grid: true, nice: false });
  const named = `${across}: ${target}`;
  const x = { ...titled(measure(named) < width - 80 ? named : across), domain, ticks: width / 110, grid: true };
  return chart({
    width,
    height: Math.min(420, Math.max(280, 0.8 * width)),
    inset: 10,
    ...vertical,
    x,
    marks: [title, ...marks],
  });
}
