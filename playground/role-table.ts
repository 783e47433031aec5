import { quantity } from "../src/findings/format.js";
import { element } from "../src/report/page/element.js";
import { ROLE_NAMES } from "./fields.js";
import type { Outcome, ShownColumn, Source } from "./messages.js";

/** A file's first rows, under a menu for each column's role and the reason for it. */
export function roleTable(
  id: string,
  source: Source,
  { columns, unshown }: Outcome,
  reread: (source: Source, isTyped?: boolean) => void,
): HTMLElement[] {
  const menu = ({ key, name, role, choices }: ShownColumn): HTMLElement => {
    const entries = choices.map(
      (choice) => new Option(ROLE_NAMES[choice.role], choice.role, false, choice.role === role),
    );
    const select = element("select", { id: `${id}-${key}`, ariaLabel: `Role of ${name}` }, ...entries);
    select.onchange = (): void => reread({ ...source, options: choices[select.selectedIndex].options });
    return select;
  };
  const line = (tag: "th" | "td", contents: (column: ShownColumn) => Node | string, className = ""): HTMLElement =>
    element(
      "tr",
      { className },
      ...columns.map((column) => element(tag, { className: column.role }, contents(column))),
    );
  const head = [
    line("th", ({ name }) => name),
    line("td", menu),
    line("td", ({ role, reason }) => (role === "measurement" ? "" : reason), "reasons"),
  ];
  const depth = Math.max(...columns.map(({ cells }) => cells.length));
  const body = Array.from({ length: depth }, (_, row) => line("td", ({ cells }) => cells[row] ?? ""));
  const table = element(
    "div",
    { className: "table roles", tabIndex: 0, role: "region", ariaLabel: "The first rows, and each column's role" },
    element("table", {}, element("thead", {}, ...head), element("tbody", {}, ...body)),
  );
  if (unshown === 0 && !source.search) return [table];

  const search = element("input", { id: `${id}-search`, type: "search", value: source.search ?? "" });
  search.onchange = (): void => reread({ ...source, search: search.value.trim() }, true);
  const text = `${quantity(unshown, "more column is", "more columns are")} not shown. Find one by name: `;
  return [table, element("label", { className: "hint find" }, text, search)];
}
