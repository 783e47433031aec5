import { LINE } from "../text.js";

/** Builds an SVG element. As with `element`, strings among the children stay text. */
export function shape<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string | number>>,
  ...children: (Node | string)[]
): SVGElementTagNameMap[Tag] {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** Lines of text that start at `x`, with the top of the first at `y`. */
export function textLines(
  lines: readonly string[],
  x: number,
  y: number,
  attributes: Readonly<Record<string, string | number>> = {},
): SVGTextElement {
  // The blank keeps words apart for those who copy or search the text.
  const spans = lines.map((line, at) =>
    shape("tspan", { x, y: y + LINE * (at + 0.8) }, at < lines.length - 1 ? `${line} ` : line),
  );
  return shape("text", { "text-anchor": "start", ...attributes }, ...spans);
}

export function sizeOf(plot: SVGSVGElement): { width: number; height: number } {
  return { width: Number(plot.getAttribute("width")), height: Number(plot.getAttribute("height")) };
}

/** Gives a plot another size, and moves what it holds by `x` and `y`. */
export function reframe(plot: SVGSVGElement, frame: { x: number; y: number; width: number; height: number }): void {
  const { x, y, width, height } = frame;
  plot.replaceChildren(shape("g", { transform: `translate(${x},${y})` }, ...plot.children));
  plot.setAttribute("width", String(width));
  plot.setAttribute("height", String(height));
  plot.setAttribute("viewBox", `0 0 ${width} ${height}`);
}
