import type { ImageSize, ReadOptions } from "../src/io/index.js";
import { element } from "../src/report/page/element.js";
import { FIELDS, type Field } from "./fields.js";
import type { Outcome } from "./messages.js";

/**
 * The controls for how one file is read, showing `options`. A change calls `onChange` with the new options. The form
 * is open where the file was refused for want of one of them and no button supplies it, and marks that one.
 */
export function readingForm(
  id: string,
  names: readonly (keyof ReadOptions)[],
  options: ReadOptions,
  { holds, refusal }: Outcome,
  onChange: (options: ReadOptions) => void,
): HTMLDetailsElement {
  const shown = names.filter((name) => FIELDS[name]?.for?.includes(holds) ?? true);
  const labels = shown.map((name) => {
    const field = FIELDS[name] as Field;
    const control = controlFor(field, options[name], (value) => onChange({ ...options, [name]: value }));
    control.id = `${id}-${name}`;
    const title = element("span", {}, field.label, field.kind === "file" && options[name] ? " (one is in use)" : "");
    const parts = field.kind === "check" ? [control, " ", title] : [title, control];
    return element("label", { className: refusal?.option === name ? "wanted" : "" }, ...parts);
  });
  return element(
    "details",
    {
      className: "reading",
      hidden: shown.length === 0,
      open: shown.some((name) => refusal?.option === name && refusal.remedies.length === 0),
    },
    element("summary", {}, "How the file is read"),
    element("div", { className: "options" }, ...labels),
  );
}

function controlFor(field: Field, value: unknown, set: (value: unknown) => void): HTMLElement {
  if (field.kind === "menu") {
    const choices = [["Automatic", undefined], ...field.choices] as const;
    const select = element("select", {}, ...choices.map(([text, own]) => new Option(text, text, false, own === value)));
    select.onchange = (): void => set(choices[select.selectedIndex][1]);
    return select;
  }
  const input = element("input");
  const whenChanged = (read: () => unknown): void => {
    input.onchange = async (): Promise<void> => {
      if (input.reportValidity()) set(await read());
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
    case "text":
      whenChanged(text);
      return Object.assign(input, { value: value ?? "" });
  }
}
