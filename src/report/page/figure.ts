import { download } from "./download.js";
import { element } from "./element.js";

export interface Figure {
  readonly node: HTMLElement;
  redraw(): void;
}

const waiting = new Set<() => void>();

/** One plot a task, so that a page of them never holds up the keyboard. */
function schedule(paint: () => void): void {
  const next = (): void => {
    const [first] = waiting;
    waiting.delete(first);
    if (waiting.size > 0) setTimeout(next);
    first();
  };
  if (waiting.size === 0) setTimeout(next);
  waiting.add(paint);
}

/** A titled plot that is drawn at the width it is given, again when that changes, and saves as SVG. */
export function figure(title: string, caption: string, draw: (width: number) => SVGSVGElement): Figure {
  const canvas = element("div", { className: "canvas", ariaBusy: "true" });
  let width = 0;
  const paint = (): void => {
    if (width === 0) return;
    const plot = draw(width);
    plot.role = "img";
    plot.ariaLabel = title;
    canvas.replaceChildren(plot);
    canvas.ariaBusy = "false";
  };
  new ResizeObserver(() => {
    if (canvas.clientWidth === width) return;
    width = canvas.clientWidth;
    schedule(paint);
  }).observe(canvas);

  const save = element("button", { type: "button", className: "quiet", ariaLabel: `Save SVG: ${title}` }, "Save SVG");
  save.onclick = (): void => {
    const text = new XMLSerializer().serializeToString(draw(width));
    const name = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
    download(`${name}.svg`, new Blob([text], { type: "image/svg+xml" }));
  };
  const heading = element("header", {}, element("h3", {}, title), save);
  const node = element("figure", {}, heading, canvas, element("figcaption", {}, caption));
  return { node, redraw: () => schedule(paint) };
}
