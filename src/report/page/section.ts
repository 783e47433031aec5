import { element, picker, table } from "./element.js";

/** A heading, what introduces it, and figures side by side where there is room. */
export function section(title: string, lead: readonly Node[], figures: readonly Node[]): HTMLElement {
  return element("section", {}, element("h2", {}, title), ...lead, grid(figures));
}

export function grid(figures: readonly Node[]): HTMLElement {
  return element("div", { className: "figures" }, ...figures);
}

/** A part that the reader can open and close. It is printed open. */
export function fold(title: Node | string, contents: readonly Node[], open: boolean = false): HTMLElement {
  return element("details", { className: "fold", open }, element("summary", {}, title), ...contents);
}

export function foldedSection(title: string, lead: string, figures: readonly Node[]): HTMLElement {
  return element("section", {}, fold(element("h2", {}, title), [element("p", {}, lead), grid(figures)]));
}

/** A list that may be very long. It is built when it is first opened, and printed only if it is open. */
export function longList(title: string, build: () => Node): HTMLElement {
  const details = element("details", { className: "long" }, element("summary", {}, title));
  details.addEventListener("toggle", () => details.append(build()), { once: true });
  return details;
}

export function bullets(items: readonly string[]): HTMLElement {
  return element("ul", { className: "notes" }, ...items.map((item) => element("li", {}, item)));
}

export function classPicker(classes: readonly string[], onChoose: (highlighted: number | null) => void): HTMLElement {
  return picker("Highlight", ["All classes", ...classes], (index) => onChoose(index === 0 ? null : index - 1));
}

/** A table under its title, with a caption. */
export function listing(
  title: string,
  header: readonly string[],
  rows: readonly (readonly string[])[],
  caption: string,
): HTMLElement {
  return element(
    "div",
    { className: "listing" },
    element("h3", {}, title),
    table(title, header, rows),
    element("p", { className: "caption" }, caption),
  );
}
