import { describeShape } from "../src/data/shape.js";
import { listOf, quantity } from "../src/findings/format.js";
import type { ColumnRole, Dataset, Note } from "../src/io/dataset.js";
import type { ReadOptions } from "../src/io/index.js";
import { type Inspection, rolesFor, withRole } from "../src/io/inspect.js";
import { likelyLabels } from "../src/io/target.js";
import { nameOf } from "./dropped-files.js";
import { FIELDS, ROLE_OF_OPTION, SEPARATORS } from "./fields.js";
import type { Advice, Outcome, ShownColumn, Source } from "./messages.js";

const MOST_COLUMNS_SHOWN = 60;
const MOST_COLUMNS_FOUND = 12;
const MOST_SHEETS_OFFERED = 6;
/** What Excel and most Windows programs write in western Europe and the Americas. */
const LIKELIEST_ENCODING = "windows-1252";

const ACTIONS: Readonly<Record<ColumnRole["role"], (name: string) => string>> = {
  group: (name) => `Keep rows of one “${name}” together`,
  label: (name) => `Take the classes from “${name}”`,
  target: (name) => `Predict the numbers in “${name}”`,
  id: (name) => `Name the rows by “${name}”`,
  measurement: (name) => `Use “${name}” as a measurement`,
  annotation: (name) => `Leave out “${name}”`,
  "left-out": (name) => `Leave out “${name}”`,
};

/** What the page shows of a source that was read or refused. `facts` come before those on how it was read. */
export function outcomeOf(
  source: Source,
  holds: Outcome["holds"],
  { dataset, error, roles = [], sheets }: Inspection,
  {
    facts = [],
    leaks = [],
    offers = [],
  }: { facts?: readonly string[]; leaks?: readonly Note[]; offers?: Advice["remedies"] } = {},
): Outcome {
  const { options, search } = source;
  const advice = leaks.map((leak) => adviceOn(leak, options, roles));
  const named = new Set(leaks.map(({ column }) => column));
  const sought = search ? roles.filter((column) => titleOf(column).toLowerCase().includes(search.toLowerCase())) : [];

  const previewed = roles.filter(({ preview }) => preview !== undefined);
  const shown = new Set([
    ...sought.slice(0, MOST_COLUMNS_FOUND),
    // In a wide table, the columns that need attention would otherwise be out of sight.
    ...previewed.filter(({ role }) => role !== "measurement").slice(0, MOST_COLUMNS_SHOWN),
    ...roles.filter((column) => isChosen(column, options) || named.has(keyOf(column))),
    ...previewed.filter(({ role }) => role === "measurement"),
  ]);
  const refusal = error && adviceOn({ message: error.message, option: error.option as Note["option"] }, options, roles);
  const choices = {
    sheet: sheets?.data ?? [],
    labelSheet: options.labels ? (sheets?.labels ?? []) : (sheets?.data ?? []),
  };
  const bySheet =
    error?.option === "sheet" || error?.option === "labelSheet"
      ? sheetRemedies(error.option, choices[error.option], options)
      : [];
  return {
    name: nameOf(source.files),
    sheets: choices,
    holds,
    numbers: dataset?.numbers === true,
    refusal: refusal ? { ...refusal, remedies: [...offers, ...bySheet, ...refusal.remedies] } : null,
    facts: dataset && !error ? [...facts, ...describeDialect(dataset, options), ...dataset.notes] : [],
    leaks: advice,
    columns: [...shown].map((column) => showColumn(column, options, roles)),
    unshown: roles.length - shown.size,
  };
}

/** Where the classes may be, for data that was read with none. */
export function labelOffers({ options }: Source, { dataset, roles = [], sheets }: Inspection): Advice["remedies"] {
  const column = dataset && likelyLabels(dataset);
  const others = (sheets?.data ?? []).filter((name) => name !== sheets?.read);
  return [
    ...(column ? [{ text: ACTIONS.label(titleOf(column)), options: withRole(options, column, "label", roles) }] : []),
    ...sheetRemedies("labelSheet", others, { ...options, sheet: sheets?.read }),
  ];
}

function sheetRemedies(
  option: "sheet" | "labelSheet",
  names: readonly string[],
  options: ReadOptions,
): Advice["remedies"] {
  return names.slice(0, MOST_SHEETS_OFFERED).map((name) => ({
    text: `${option === "sheet" ? "Read" : "Take the classes from"} the sheet “${name}”`,
    options: { ...options, [option]: name },
  }));
}

/** What was found in training data, with a plain word on whether rows are kept together. */
export function describeTraining({
  X,
  y,
  numbers,
  series,
  imageSize,
  labelSource,
  groups,
  missing,
  roles,
}: Dataset): string[] {
  const channels = series?.channels ?? 1;
  const group = roles?.find(({ role }) => role === "group");
  return [
    `${quantity(X.rows, "row")}, ${quantity(X.columns, "column")}${numbers ? "" : `, ${quantity(new Set(y).size, "class", "classes")}`}.`,
    `${numbers ? "The numbers to predict" : "Classes"} are from ${labelSource}.`,
    ...(series
      ? [`Each row is a series of ${describeShape({ kind: "series", channels, length: X.columns / channels })}.`]
      : []),
    ...(imageSize?.channels === 3 ? ["The pictures are in colour."] : []),
    groups
      ? `Rows of one ${group ? `“${titleOf(group)}”` : "group"} are kept together in every split: ${quantity(new Set(groups).size, "group")}.`
      : "There are no groups, so every row is taken to be independent.",
    ...(missing > 0 ? [`${quantity(missing, "missing cell")} will be filled from each split's training rows.`] : []),
  ];
}

function describeDialect({ dialect, reading }: Dataset, { encoding = "Unicode" }: ReadOptions): string[] {
  if (dialect === undefined) return [];
  const separator = SEPARATORS.find(([, mark]) => mark === dialect.separator)?.[0].toLowerCase();
  const parts = [
    `${separator ? `a ${separator}` : `“${dialect.separator}”`} between cells`,
    `a decimal ${dialect.decimal === "," ? "comma" : "point"}`,
    ...(reading?.transpose ? ["an example in each column"] : []),
  ];
  return [`Read as ${dialect.encoding ?? encoding} text, with ${listOf(parts)}.`];
}

function adviceOn(note: Note, options: ReadOptions, roles: readonly ColumnRole[]): Advice {
  return { message: note.message, option: note.option, remedies: remediesFor(note, options, roles) };
}

/** The changes that would settle a note, where they follow from its `option` and `column`. */
function remediesFor({ option, column }: Note, options: ReadOptions, roles: readonly ColumnRole[]): Advice["remedies"] {
  if (option === undefined) return [];
  if (option === "target") {
    const labels = roles.find(({ role }) => role === "label");
    return labels
      ? [{ text: ACTIONS.target(titleOf(labels)), options: withRole(options, labels, "target", roles) }]
      : [];
  }
  const role = ROLE_OF_OPTION[option];
  if (role !== undefined) {
    const target = roles.find((each) => (column === undefined ? each.suggested !== undefined : keyOf(each) === column));
    const given = column === undefined ? target?.suggested : role;
    if (target === undefined || given === undefined) return [];
    return [{ text: ACTIONS[given](titleOf(target)), options: withRole(options, target, given, roles) }];
  }
  const field = FIELDS[option];
  if (field === undefined || options[option] !== undefined) return [];
  const setting = (text: string, value: unknown): Advice["remedies"][number] => ({
    text,
    options: { ...options, [option]: value },
  });
  if (option === "encoding")
    return [setting(`Read it as western European text (${LIKELIEST_ENCODING})`, LIKELIEST_ENCODING)];
  if (field.kind === "check") return [setting(field.label, true)];
  const isEitherOr = field.kind === "menu" && field.choices.length === 2;
  return isEitherOr
    ? field.choices.map(([text, value]) => setting(`${field.label}: ${text.toLowerCase()}`, value))
    : [];
}

function showColumn(column: ColumnRole, options: ReadOptions, all: readonly ColumnRole[]): ShownColumn {
  const { place, position, role, reason, preview = [] } = column;
  const isTransposed = all.some((other) => other.place === "line");
  return {
    key: `${place}-${position}`,
    name: titleOf(column),
    role,
    reason: isChosen(column, options) ? "you chose this" : reason,
    cells: preview,
    choices: rolesFor(column, isTransposed).map((next) => ({
      role: next,
      options: withRole(options, column, next, all),
    })),
  };
}

function isChosen(
  { name, position }: ColumnRole,
  { label, target, id, group, ignore = [], keep = [] }: ReadOptions,
): boolean {
  return [label, target, id, group, ...ignore, ...keep].includes(name || position);
}

function keyOf({ name, position }: ColumnRole): string {
  return name || String(position);
}

function titleOf({ name, position, place }: ColumnRole): string {
  return name || `${place === "line" ? "line" : "column"} ${position}`;
}
