import * as Plot from "@observablehq/plot";
import { FONT, shorten, widest } from "../format.js";

export const INK = "#1c2430";
export const ACCENT = "#2f5fd0";
export const FAINT = "#b6bfcc";
/** Observable's categorical scheme. Past ten classes the colours repeat, and symbols or a highlight tell them apart. */
export const COLOURS = "#4269d0 #efb118 #ff725c #6cc5b0 #3ca951 #ff8ab7 #a463f2 #97bbf5 #9c6b4e #9498a0".split(" ");

const LEGEND_LINE = 18;

export interface LegendEntry {
  readonly label: string;
  readonly colour: string;
}

export function colourOf(index: number): string {
  return COLOURS[index % COLOURS.length];
}

/** A plot as one SVG element. Plot's own legends are HTML, which a saved file would lose, so this draws its own. */
export function chart(
  options: Plot.PlotOptions & { width: number; height: number },
  legend: readonly LegendEntry[] = [],
): SVGSVGElement {
  const { width, height, marginTop = 26, marginLeft = 44, marks = [] } = options;
  let [x, y] = [0, 0];
  const entries = legend.map(({ label, colour }) => {
    const room = widest([label], width - 30);
    if (x > 0 && x + room + 16 > width) [x, y] = [0, y + LEGEND_LINE];
    const entry = { text: shorten(label, room), colour, dx: x + 6 - marginLeft, y };
    x += room + 30;
    return entry;
  });
  const band = entries.length === 0 ? 0 : y + LEGEND_LINE + 4;
  const keys = entries.flatMap(({ text, colour, dx, y }) => {
    const dy = y + 8 - band - marginTop;
    return [
      Plot.dot([0], { x: null, y: null, frameAnchor: "top-left", dx, dy, r: 5, fill: colour } as Plot.DotOptions),
      Plot.text([text], { frameAnchor: "top-left", lineAnchor: "middle", dx: dx + 10, dy }),
    ];
  });
  return Plot.plot({
    marginBottom: 40,
    marginRight: 16,
    ...options,
    style: { font: FONT, color: INK, background: "white" },
    marginLeft,
    marginTop: marginTop + band,
    height: height + band,
    marks: [...marks, ...keys],
  }) as SVGSVGElement;
}

/** The label of a vertical axis, kept beside the frame and so below any legend. */
export function axisTitle(text: string): Plot.Markish {
  return Plot.text([text], { frameAnchor: "top-left", dx: -40, dy: -20 });
}
