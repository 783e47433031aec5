import type { Role } from "../src/io/dataset.js";
import type { ReadOptions } from "../src/io/index.js";

/** A control for a reader's option. A menu's first entry, "Automatic", leaves the option unset. */
export type Field = { readonly label: string; readonly for?: readonly ("tables" | "images" | "spectra")[] } & (
  | { readonly kind: "menu"; readonly choices: readonly (readonly [text: string, value: string | boolean])[] }
  | { readonly kind: "text" | "list" | "size" | "count"; readonly example: string }
  | { readonly kind: "check" | "file" | "sheet" }
);

export const SEPARATORS: readonly (readonly [string, string])[] = [
  ["Comma", ","],
  ["Semicolon", ";"],
  ["Tab", "\t"],
  ["Space", " "],
  ["Bar", "|"],
];

/** The controls under "How the file is read". A table's columns get their roles from the menus above its first rows. */
export const FIELDS: Readonly<Partial<Record<keyof ReadOptions, Field>>> = {
  encoding: { label: "Text encoding", for: ["tables", "spectra"], kind: "text", example: "windows-1252" },
  separator: { label: "Separator", for: ["tables"], kind: "menu", choices: SEPARATORS },
  decimal: {
    label: "Decimal mark",
    for: ["tables", "spectra"],
    kind: "menu",
    choices: [
      ["Comma", ","],
      ["Point", "."],
    ],
  },
  header: {
    label: "First line",
    for: ["tables"],
    kind: "menu",
    choices: [
      ["Names the columns", true],
      ["Is data", false],
    ],
  },
  sheet: { label: "Sheet", kind: "sheet" },
  labelSheet: { label: "Sheet of labels", kind: "sheet" },
  label: {
    label: "Class of a file",
    for: ["images", "spectra"],
    kind: "menu",
    choices: [
      ["Its top folder", "folder"],
      ["The folder that it is in", "parent"],
      ["The start of its name", "prefix"],
    ],
  },
  size: { label: "Image size", for: ["tables", "images"], kind: "size", example: "64x64" },
  grey: { label: "Read in grey", for: ["images"], kind: "check" },
  series: { label: "Each row is a series", for: ["tables"], kind: "check" },
  channels: { label: "Channels of a series", for: ["tables"], kind: "count", example: "3" },
  classes: { label: "Only these classes", kind: "list", example: "tumour, normal" },
  labels: { label: "File of labels", kind: "file" },
  transpose: { label: "Examples are in columns", for: ["tables"], kind: "check" },
  allowMissing: { label: "Fill missing cells", for: ["tables", "spectra"], kind: "check" },
  skipUnlabelled: { label: "Skip rows with no class", kind: "check" },
};

export const ROLE_NAMES: Readonly<Record<Role, string>> = {
  measurement: "Measurement",
  label: "Class",
  target: "Number to predict",
  id: "Row name",
  group: "Group",
  annotation: "Annotation",
  "left-out": "Left out",
};

/** The role that each option gives to the columns that it names. */
export const ROLE_OF_OPTION: Readonly<Partial<Record<keyof ReadOptions, Role>>> = {
  keep: "measurement",
  label: "label",
  target: "target",
  id: "id",
  group: "group",
  ignore: "left-out",
};

/** What this page calls a reader's option, for the readers to use in their messages. */
export function nameOnPage(option: keyof ReadOptions): string {
  const role = ROLE_OF_OPTION[option];
  return role === undefined ? `“${FIELDS[option]?.label ?? option}”` : `the role “${ROLE_NAMES[role]}”`;
}
