import type { ImageSize, ReadOptions } from "../src/io/index.js";
import { element } from "../src/report/page/element.js";
import { FIELDS, type Field } from "./fields.js";
import type { Outcome, Source } from "./messages.js";

/** Asks for the source to be read again with some changes. One from a text field `isTyped`. */
export type Change = (changes: Partial<Source>, isTyped?: boolean) => void;

/** What each form's controls show. */
const showing = new WeakMap<Element, Record<string, unknown>>();

/**
 * The controls for how one file is read. The `earlier` form is kept where it shows these options already, so that the focus and
 * a half-typed value stay. It opens where the file was refused for want of an option that no button supplies, and marks that one.
 */
export function readingForm(
  id: string,
  names: readonly (keyof ReadOptions)[],
  { options, labelsName }: Source,
  { holds, refusal, sheets }: Outcome,
  onChange: Change,
  earlier: HTMLDetailsElement | null,
): HTMLDetailsElement {
  const fields = names.flatMap((name): [keyof ReadOptions, Field][] => {
    const field = FIELDS[name] as Field;
    if (field.kind !== "sheet") return (field.for?.includes(holds) ?? true) ? [[name, field]] : [];
    const own = sheets[name as keyof typeof sheets];
    return own.length > 1 ? [[name, { ...field, kind: "menu", choices: own.map((sheet) => [sheet, sheet]) }]] : [];
  });
  const shown: Record<string, unknown> = {
    ...Object.fromEntries(fields.map(([name]) => [name, options[name]])),
    layout: JSON.stringify([fields, labelsName]),
  };
  const build = (): HTMLDetailsElement => {
    const controls = fields.map(([name, field]) => {
      const set = (value: unknown, file?: string): void => {
        shown[name] = value;
        onChange(
          { options: { [name]: value }, ...(field.kind === "file" && { labelsName: file }) },
          "example" in field,
        );
      };
      const control =
        field.kind === "file" && options[name]
          ? removeButton(labelsName ?? "the file", () => set(undefined))
          : controlFor(field, options[name], set);
      control.id = `${id}-${name}`;
      const title = element("span", {}, field.label);
      // A press on a label would press its button.
      const node = element(
        control instanceof HTMLButtonElement ? "div" : "label",
        {},
        ...(field.kind === "check" ? [control, " ", title] : [title, control]),
      );
      node.dataset.option = name;
      return node;
    });
    const built = element(
      "details",
      { className: "reading", hidden: fields.length === 0, open: earlier?.open === true },
      element("summary", {}, "How the file is read"),
      element("div", { className: "options" }, ...controls),
    );
    showing.set(built, shown);
    return built;
  };
  const form =
    earlier && Object.entries(shown).every(([name, value]) => showing.get(earlier)?.[name] === value)
      ? earlier
      : build();
  for (const node of form.querySelectorAll<HTMLElement>("[data-option]"))
    node.classList.toggle("wanted", node.dataset.option === refusal?.option);
  form.open ||= refusal?.remedies.length === 0 && form.querySelector(".wanted") !== null;
  return form;
}

function removeButton(name: string, remove: () => void): HTMLElement {
  return element("button", { type: "button", onclick: remove }, `Remove ${name}`);
}

function controlFor(field: Field, value: unknown, set: (value: unknown, file?: string) => void): HTMLElement {
  if (field.kind === "menu") {
    const choices = [["Automatic", undefined], ...field.choices] as const;
    const select = element("select", {}, ...choices.map(([text, own]) => new Option(text, text, false, own === value)));
    select.onchange = (): void => set(choices[select.selectedIndex][1]);
    return select;
  }
  const input = element("input");
  const whenChanged = (read: () => unknown): void => {
    input.onchange = async (): Promise<void> => {
      if (!input.reportValidity()) return;
      // A typed value is passed on at once, ahead of the click that ended the typing.
      const value = read();
      set(value instanceof Promise ? await value : value, input.files?.[0]?.name);
    };
  };
  const text = (): string | undefined => input.value.trim() || undefined;
  if ("example" in field) input.placeholder = `such as ${field.example}`;
  switch (field.kind) {
    case "check":
      whenChanged(() => input.checked || undefined);
      return Object.assign(input, { type: "checkbox", checked: value === true });
    case "file":
      whenChanged(async () => (input.files?.length ? new Uint8Array(await input.files[0].arrayBuffer()) : undefined));
      return Object.assign(input, { type: "file" });
    case "list":
      whenChanged(() =>
        text()
          ?.split(/\s*,\s*/)
          .filter(Boolean),
      );
      return Object.assign(input, { value: (value as string[] | undefined)?.join(", ") ?? "" });
    case "size": {
      const size = value as ImageSize | undefined;
      whenChanged(() => {
        const [width, height] = text()?.match(/\d+/g)?.map(Number) ?? [];
        return text() && { width, height };
      });
      const format = { pattern: "\\s*\\d+\\s*[xX×]\\s*\\d+\\s*", title: "Width x height, such as 64x64" };
      return Object.assign(input, format, { value: size ? `${size.width}x${size.height}` : "" });
    }
    case "count":
      whenChanged(() => text() && Number(text()));
      return Object.assign(input, { type: "number", min: "1", value: value ?? "" });
    default:
      whenChanged(text);
      return Object.assign(input, { value: value ?? "" });
  }
}
