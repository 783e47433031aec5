import { FONT_SIZE, LINE, wrap } from "../text.js";
import { INK, inLightTheme, PAPER, SOFT } from "./colours.js";
import { reframe, shape, sizeOf, textLines } from "./svg.js";

const PADDING = 16;
const NARROWEST = 480;
/** Bold text at the title's size is at most this much wider than a plot's plain text. */
const TITLE_STRETCH = 1.35;

/** A plot as a file that needs nothing of the page: with its title, its source, its caption and a white background. */
export function standaloneSvg(plot: SVGSVGElement, title: string, source: string, caption: string): string {
  const size = sizeOf(plot);
  const room = Math.max(NARROWEST, size.width);
  const [titles, sources, captions] = [wrap(title, room / TITLE_STRETCH), wrap(source, room), wrap(caption, room)];
  const sourceTop = PADDING + LINE * titles.length + 6;
  const plotTop = sourceTop + LINE * sources.length + 12;
  const captionTop = plotTop + size.height + 8;
  const [width, height] = [room + 2 * PADDING, captionTop + LINE * captions.length + PADDING];

  reframe(plot, { x: PADDING, y: plotTop, width, height });
  plot.prepend(shape("title", {}, title), shape("rect", { width, height, fill: PAPER }));
  plot.append(
    textLines(titles, PADDING, PADDING, { "font-weight": "bold", "font-size": FONT_SIZE + 2, fill: INK }),
    textLines(sources, PADDING, sourceTop, { fill: SOFT }),
    textLines(captions, PADDING, captionTop, { fill: SOFT }),
  );
  for (const node of [plot, ...plot.querySelectorAll("[fill], [stroke]")]) {
    for (const name of ["fill", "stroke"]) {
      const colour = node.getAttribute(name);
      if (colour !== null) node.setAttribute(name, inLightTheme(colour));
    }
  }
  return new XMLSerializer().serializeToString(plot);
}
