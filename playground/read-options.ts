import type { ReadOptions } from "../src/io/index.js";

const FIELDS: Readonly<Record<string, string>> = {
  label: "Class column",
  id: "Id column",
  group: "Group column",
  ignore: "Columns to ignore",
  size: "Image size",
  encoding: "Text encoding",
  separator: "Separator",
  decimal: "Decimal mark",
  header: "First line",
  transpose: "Examples are in columns",
  allowMissing: "Fill missing cells",
};

/** A reader's message with this page's names in place of the options and flags that it advises. */
export function inFormWords(message: string): string {
  return message.replace(/the (\w+) option \(--[^)]*\)/g, (words, name) =>
    Object.hasOwn(FIELDS, name) ? `“${FIELDS[name]}” under Reading options` : words,
  );
}

/** The reading options' form as the readers take it. Empty fields are left out. */
export function readOptions(form: HTMLFormElement): ReadOptions {
  const fields = new FormData(form);
  const text = (name: string): string | undefined => String(fields.get(name) ?? "").trim() || undefined;
  const [width, height] = text("size")?.match(/\d+/g)?.map(Number) ?? [];
  return {
    label: text("label"),
    id: text("id"),
    group: text("group"),
    ignore: text("ignore")
      ?.split(/\s*,\s*/)
      .filter(Boolean),
    size: text("size") === undefined ? undefined : { width, height },
    encoding: text("encoding"),
    separator: String(fields.get("separator")) || undefined,
    decimal: text("decimal") as ReadOptions["decimal"],
    header: text("header") === undefined ? undefined : text("header") === "header",
    transpose: fields.has("transpose") || undefined,
    allowMissing: fields.has("impute") || undefined,
  };
}
