import type { ReadOptions } from "../src/io/index.js";
import { element } from "../src/report/page/element.js";
import type { Advice, Outcome, Source } from "./messages.js";
import { type Change, readingForm } from "./reading-form.js";
import { roleTable } from "./role-table.js";

/**
 * Shows in `panel` what came of reading a source: the refusal or the leak notes, each with a button where one settles
 * it, the first rows with their roles, and the controls for `fields`. Each of those calls `onChange`.
 */
export function showReading(
  panel: HTMLElement,
  fields: readonly (keyof ReadOptions)[],
  { source, outcome }: { readonly source: Source; readonly outcome: Outcome },
  onChange: Change,
): void {
  const { name, refusal, leaks, columns } = outcome;
  // Only what differs is passed on, since another change may have come in between.
  const reread = (next: Source, isTyped?: boolean): void => {
    const names = Object.keys({ ...source.options, ...next.options }) as (keyof ReadOptions)[];
    const options = Object.fromEntries(
      names.filter((own) => next.options[own] !== source.options[own]).map((own) => [own, next.options[own]]),
    );
    onChange({ search: next.search, options }, isTyped);
  };
  const note = (className: string, { message, remedies }: Advice, at: number): HTMLElement => {
    const buttons = remedies.map(({ text, options }, place) => {
      const id = `${panel.id}-remedy-${at}-${place}`;
      const button = element("button", { type: "button", id, className: "primary" }, text);
      button.onclick = ({ detail }): void => {
        if (detail <= 1) reread({ ...source, options });
      };
      return button;
    });
    return element("div", { className, role: "alert" }, element("p", {}, message), ...buttons);
  };
  const [earlier, focused] = [panel.querySelector<HTMLDetailsElement>(".reading"), document.activeElement];
  const form = readingForm(panel.id, fields, source, outcome, onChange, earlier);
  const scrolled = panel.querySelector(".roles")?.scrollLeft ?? 0;
  // Taken out of the page even for a moment, the form would lose the focus.
  for (const child of [...panel.children]) if (child !== form) child.remove();
  if (form !== earlier) panel.append(form);
  panel.prepend(
    ...(refusal ? [note("error", { ...refusal, message: `${name} cannot be used yet. ${refusal.message}` }, 0)] : []),
    ...leaks.map((leak, at) => note("caution", leak, at)),
    ...(columns.length > 0 ? roleTable(panel.id, source, outcome, reread) : []),
  );
  if (focused && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  panel.querySelector(".roles")?.scrollTo(scrolled, 0);
}

export function changed(source: Source, changes: Partial<Source>): Source {
  return { ...source, ...changes, options: { ...source.options, ...changes.options } };
}
