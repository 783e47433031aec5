import type { ReadOptions } from "../src/io/index.js";
import { element } from "../src/report/page/element.js";
import type { Advice, Outcome, Source } from "./messages.js";
import { readingForm } from "./reading-form.js";
import { roleTable } from "./role-table.js";

/**
 * Shows in `panel` what came of reading a source: the refusal or the leak notes, each with a button where one settles
 * it, the first rows with their roles, and the controls for `fields`. Each of those calls `reread`.
 */
export function showReading(
  panel: HTMLElement,
  fields: readonly (keyof ReadOptions)[],
  { source, outcome }: { readonly source: Source; readonly outcome: Outcome },
  reread: (source: Source) => void,
): void {
  const { name, refusal, leaks, columns } = outcome;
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
  const form = readingForm(panel.id, fields, source.options, outcome, (options) => reread({ ...source, options }));
  form.open ||= panel.querySelector<HTMLDetailsElement>(".reading")?.open === true;
  const scrolled = panel.querySelector(".roles")?.scrollLeft ?? 0;
  panel.replaceChildren(
    ...(refusal ? [note("error", { ...refusal, message: `${name} cannot be used yet. ${refusal.message}` }, 0)] : []),
    ...leaks.map((leak, at) => note("caution", leak, at)),
    ...(columns.length > 0 ? roleTable(panel.id, source, outcome, reread) : []),
    form,
  );
  panel.querySelector(".roles")?.scrollTo(scrolled, 0);
}
