import * as Plot from "@observablehq/plot";
import { FONT_FAMILY, FONT_SIZE, LINE, widest, wrap } from "../text.js";
import { SOFT } from "./colours.js";
import { reframe, shape, sizeOf, textLines } from "./svg.js";

const SWATCH = 16;
/** Plot sets an axis title so low that the tail of a "y" would be clipped. */
const DESCENDER = 2;
/** The width of the blank that ends a wrapped line. */
const BLANK = 5;

export interface LegendEntry {
  readonly label: string;
  readonly colour: string;
  readonly symbol?: Plot.SymbolName;
  readonly hollow?: boolean;
}

interface Extras {
  /** Above the plot, with every name in full. */
  readonly legend?: readonly LegendEntry[];
  /** Below it, the lines that explain numbered names. */
  readonly keys?: readonly (string | null)[];
  /** The pixels that those may take, where the plot itself is narrower. */
  readonly room?: number;
}

/** A plot as one SVG element. Plot's own legends are HTML, which a saved file would lose, so this draws its own. */
export function chart(
  options: Plot.PlotOptions & { width: number; height: number },
  { legend = [], keys = [], room = options.width }: Extras = {},
): SVGSVGElement {
  const plot = Plot.plot({ marginTop: 26, marginRight: 16, marginBottom: 40, marginLeft: 44, ...options });
  const svg = plot as SVGSVGElement;
  svg.setAttribute("font-size", String(FONT_SIZE));
  svg.setAttribute("font-family", FONT_FAMILY);

  const above = drawLegend(legend, room);
  const below = keys.flatMap((key) => (key === null ? [] : wrap(key, room - BLANK)));
  const bottom = above.height + sizeOf(svg).height;
  const width = below.length > 0 || legend.length > 0 ? room : options.width;
  reframe(svg, {
    x: 0,
    y: above.height,
    width,
    height: bottom + (below.length > 0 ? LINE * below.length + 8 : DESCENDER),
  });
  svg.append(above.node);
  if (below.length > 0) svg.append(textLines(below, 0, bottom + 6, { fill: SOFT }));
  return svg;
}

function drawLegend(entries: readonly LegendEntry[], width: number): { node: SVGElement; height: number } {
  const node = shape("g", { "aria-label": "legend" });
  if (entries.length === 0) return { node, height: 0 };
  let [x, y, height] = [0, 0, 0];
  const placed = entries.map((entry) => {
    const lines = wrap(entry.label, width - SWATCH - BLANK);
    const room = SWATCH + widest(lines);
    if (x > 0 && x + room > width) [x, y] = [0, height];
    node.append(textLines(lines, x + SWATCH, y));
    const swatch = { ...entry, x: x + 6, y: y + LINE / 2 };
    [x, height] = [x + room + 14, Math.max(height, y + LINE * lines.length + 4)];
    return swatch;
  });
  const swatches = Plot.dot(placed, {
    x: "x",
    y: "y",
    r: 4,
    symbol: ({ symbol = "circle" }) => symbol,
    stroke: ({ colour }) => colour,
    fill: ({ colour, hollow }) => (hollow ? "none" : colour),
  });
  node.append(...Plot.plot({ ...IN_PIXELS, marks: [swatches] }).querySelectorAll(":scope > g"));
  return { node, height: height + 4 };
}

/** Scales for marks whose places are already pixels. */
export const IN_PIXELS = { x: { type: "identity", axis: null }, y: { type: "identity", axis: null } } as const;

/** The options of an axis with a plain title in its middle. */
export function titled(label: string): Plot.ScaleOptions {
  return { label, labelArrow: false, labelAnchor: "center" };
}

/** A vertical axis over some values: its scale, the margin that its widest number needs, and its title above it. */
export function verticalAxis(
  title: string,
  values: Iterable<number>,
  options: Plot.ScaleOptions = {},
): { y: Plot.ScaleOptions; marginLeft: number; title: Plot.Markish } {
  const y = { domain: extent(values), label: null, nice: true, ticks: 5, ...options };
  const ticks = [...Plot.plot({ y }).querySelectorAll("text")].map(({ textContent }) => textContent ?? "");
  const marginLeft = widest(ticks) + 14;
  return { y, marginLeft, title: Plot.text([title], { frameAnchor: "top-left", dx: 1 - marginLeft, dy: -22 }) };
}

/** The least and the greatest value, moved apart where they are equal. */
export function extent(values: Iterable<number>): [number, number] {
  let [least, greatest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) [least, greatest] = [Math.min(least, value), Math.max(greatest, value)];
  return least < greatest ? [least, greatest] : [least - 1, least + 1];
}
