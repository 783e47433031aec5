import { counted, show } from "../../core/errors.js";
import type { Column, ReadOptions } from "../dataset.js";
import { badFile, badOption, option } from "../refusals.js";

/** A column of the file, or a row of a transposed one. */
export interface Field {
  readonly name?: string;
  /** Its first cells are words and not numbers: all different, or with repeats. */
  readonly text?: "distinct" | "repeated";
  /** The values of a nominal column, each of which becomes a column of X. */
  readonly categories?: readonly string[];
}

/** Indices into the fields. */
export interface Roles {
  readonly label?: number;
  readonly id?: number;
  readonly group?: number;
  readonly ignored: ReadonlySet<number>;
  /** Further columns of ids, which are among the ignored. */
  readonly spareIds: readonly number[];
}

export const LABEL_NAME = /^(class|label|target|y|class[ _.]?label)$/i;
export const ID_NAME = /^(id|id_ref|unnamed: 0|(sample|subject|patient|row)[ _.]?(id|name))$/i;
/** Over words, more headings than those mean ids. */
const NAME_OF_NAMES = new RegExp(`${ID_NAME.source}|^(sample|file|file[ _.]?name)$`, "i");

/** Finds the columns that the options name, then those that speak for themselves. */
export function assignRoles(fields: readonly Field[], options: ReadOptions, usualLabel?: number): Roles {
  const names = fields.map((field) => field.name);
  const find = (column: Column | false | undefined): number | undefined =>
    column === undefined || column === false ? undefined : findColumn(names, column);
  let [label, id] = [find(options.label), find(options.id)];
  const group = find(options.group);
  const ignored = new Set(options.ignore?.map((column) => findColumn(names, column)));
  if (label !== undefined && (label === group || label === id || ignored.has(label))) {
    throw badOption(`${describeField(fields, label)} holds the labels, so it cannot be the id, the group or ignored.`);
  }
  const wanted = new Set(options.columns);
  const free = (test: (field: Field, index: number) => boolean): number[] =>
    [...fields.keys()].filter(
      (at) =>
        test(fields[at], at) &&
        ![label, id, group].includes(at) &&
        !ignored.has(at) &&
        !wanted.has(fields[at].name as string),
    );

  if (options.label === undefined) {
    const named = free(({ name }) => LABEL_NAME.test(name ?? ""));
    // Beside an x, a y is a coordinate.
    const likely = named.filter(
      (at) => !/^y$/i.test(names[at] ?? "") || !names.some((name) => /^x$/i.test(name ?? "")),
    );
    const strong = likely.filter((at) => names[at]?.length !== 1);
    const candidates = strong.length > 0 ? strong : likely;
    if (candidates.length > 1 && options.columns === undefined) throw unclearLabel(fields, candidates);
    label = candidates[0] ?? free((_, at) => at === usualLabel)[0];
  }
  // pandas writes its row numbers before a table's own ids, and neither is a measurement.
  const idLike = free(({ name, text }, at) =>
    name === "" ? at === 0 : (text ? NAME_OF_NAMES : ID_NAME).test(name ?? ""),
  );
  id ??= idLike.at(-1) ?? free(({ text }, at) => text === "distinct" && at === 0)[0];
  const spareIds = idLike.filter((at) => at !== id && !fields[at].categories);
  for (const at of spareIds) ignored.add(at);
  if (options.label === undefined && label === undefined) {
    const candidates = free(({ text }) => text !== undefined);
    if (candidates.length > 1 && options.columns === undefined) throw unclearLabel(fields, candidates);
    label = candidates[0];
  }
  return { label, id, group, ignored, spareIds };
}

export function findColumn(names: readonly (string | undefined)[], column: Column): number {
  const wanted = String(column).trim().normalize();
  if (typeof column === "string") {
    if (names.includes(wanted)) return names.indexOf(wanted);
    const alike = [...names.keys()].filter((at) => names[at]?.toLowerCase() === wanted.toLowerCase());
    if (alike.length === 1) return alike[0];
  }
  const position = wanted === "first" ? 1 : wanted === "last" ? names.length : Number(wanted);
  if (Number.isInteger(position) && position >= 1 && position <= names.length) return position - 1;
  const known = names.filter((name) => name !== undefined);
  throw badFile(
    `There is no column ${show(column)}. ${known.length > 0 ? `The columns are ${listed(known)}` : "The columns have no names"}. ` +
      `Give a name, a position from 1 to ${names.length}, "first" or "last".`,
  );
}

/** `Column "age"`, or `Column 3`. */
export function describeField(fields: readonly Field[], at: number): string {
  return `Column ${fields[at].name ? show(fields[at].name) : at + 1}`;
}

/** The first few of some values, and how many more there are. */
export function listed(values: readonly unknown[], most: number = 8): string {
  const shown = values.slice(0, most).map(show).join(", ");
  return values.length > most ? `${shown} and ${counted(values.length - most, "other")}` : shown;
}

/** Keeps repeated names apart: TP53, TP53#2, TP53#3. */
export function distinctNames(names: readonly string[]): string[] {
  const taken = new Set(names);
  const counts = new Map<string, number>();
  return names.map((name) => {
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && taken.has(`${name}#${count}`)) count++;
    counts.set(name, count);
    return count === 1 ? name : `${name}#${count}`;
  });
}

function unclearLabel(fields: readonly Field[], candidates: readonly number[]): Error {
  return badFile(
    `The columns ${listed(candidates.map((at) => fields[at].name || at + 1))} could each hold the labels. ` +
      `Name one with ${option("label")}, and leave out other text with ${option("ignore")}.`,
  );
}
