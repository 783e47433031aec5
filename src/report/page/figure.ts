import { download, fileName } from "./download.js";
import { element } from "./element.js";
import { standaloneSvg } from "./plots/standalone.js";

/** A saved plot is as wide as this at least, however narrow the screen that it was saved from. */
const SAVED_WIDTH = 720;
/** Of the text on A4 or letter paper. */
const PRINTED_WIDTH = 660;

export interface Figure {
  readonly node: HTMLElement;
  redraw(): void;
}

/** What a figure is of. A saved plot carries both, and is named for the title. */
export interface Source {
  readonly title: string;
  readonly summary: string;
  /** Reasons to doubt the scores. */
  readonly leaks?: readonly string[];
}

/** `saved` is true for a file, which has no page around it to explain its colours. */
export type Draw = (width: number, saved: boolean) => SVGSVGElement;

const waiting = new Set<() => void>();
const painters = new WeakMap<Element, (width: number) => void>();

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
export function figure(source: Source, title: string, caption: string, draw: Draw): Figure {
  const canvas = element("div", { className: "canvas", ariaBusy: "true" });
  let width = 0;
  const paint = (at: number = width): void => {
    if (at === 0) return;
    canvas.replaceChildren(Object.assign(draw(at, false), { role: "img", ariaLabel: title }));
    canvas.ariaBusy = "false";
  };
  const redraw = (): void => {
    canvas.ariaBusy = "true";
    schedule(paint);
  };
  painters.set(canvas, paint);
  new ResizeObserver(() => {
    if (canvas.clientWidth === width) return;
    width = canvas.clientWidth;
    redraw();
  }).observe(canvas);

  const save = element("button", { type: "button", className: "quiet", ariaLabel: `Save SVG: ${title}` }, "Save SVG");
  save.onclick = (): void => {
    const plot = draw(Math.max(SAVED_WIDTH, width), true);
    const caution = source.leaks?.length ? `. Caution: the scores may be too good. ${source.leaks.join(" ")}` : "";
    const text = standaloneSvg(plot, title, `${source.title}: ${source.summary}${caution}`, caption);
    download(fileName([source.title, title], "svg"), new Blob([text], { type: "image/svg+xml" }));
  };
  const heading = element("header", {}, element("h3", {}, title), save);
  return { node: element("figure", {}, heading, canvas, element("figcaption", {}, caption)), redraw };
}

export function wide(node: HTMLElement): HTMLElement {
  node.classList.add("wide");
  return node;
}

/** Paper cannot be unfolded, and the browser does not wait for plots, so all are opened and drawn as it starts to print. */
export function prepareForPrinting(): void {
  let opened: HTMLDetailsElement[] = [];
  const paintAll = (widthOf: (canvas: Element) => number): void => {
    for (const canvas of document.querySelectorAll(".canvas")) painters.get(canvas)?.(widthOf(canvas));
  };
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll<HTMLDetailsElement>("details.fold:not([open])")];
    for (const details of opened) details.open = true;
    paintAll(() => PRINTED_WIDTH);
  });
  addEventListener("afterprint", () => {
    for (const details of opened) details.open = false;
    paintAll(({ clientWidth }) => clientWidth);
  });
}
