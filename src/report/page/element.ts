/** Builds an element. Strings among the children become text nodes, so users' text is never parsed as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** A long name may break anywhere, so that it pushes no number out of sight, and a number nowhere. */
function kindOf(text: string): string {
  return /^[-<\d.,%]+( of [\d,]+)?$/.test(text) ? "number" : /\S{13}/.test(text) ? "name" : "";
}

/** A table that scrolls sideways where the page is too narrow for it. */
export function table(name: string, header: readonly string[], rows: readonly (readonly string[])[]): HTMLElement {
  const head = element(
    "tr",
    {},
    ...header.map((text) => element("th", { scope: "col", className: kindOf(text) }, text)),
  );
  const body = rows.map((row) =>
    element("tr", {}, ...row.map((text) => element("td", { className: kindOf(text) }, text))),
  );
  return element(
    "div",
    { className: "table", tabIndex: 0, role: "region", ariaLabel: name },
    element("table", {}, element("thead", {}, head), element("tbody", {}, ...body)),
  );
}

/** A labelled list to choose from. `onChoose` gets the choice's index. */
export function picker(label: string, choices: readonly string[], onChoose: (index: number) => void): HTMLElement {
  // A browser would bring the choice back on a return to the page, and tell no one.
  const select = element("select", { autocomplete: "off" }, ...choices.map((choice) => element("option", {}, choice)));
  select.onchange = (): void => onChoose(select.selectedIndex);
  return element("label", { className: "picker" }, element("span", {}, label), select);
}
