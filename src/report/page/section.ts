import { element, picker } from "./element.js";

/** A heading, what introduces it, and figures side by side where there is room. */
export function section(title: string, lead: readonly Node[], figures: readonly Node[]): HTMLElement {
  const grid = element("div", { className: "figures" }, ...figures);
  return element("section", {}, element("h2", {}, title), ...lead, grid);
}

export function classPicker(classes: readonly string[], onChoose: (highlighted: number | null) => void): HTMLElement {
  return picker("Highlight", ["All classes", ...classes], (index) => onChoose(index === 0 ? null : index - 1));
}
