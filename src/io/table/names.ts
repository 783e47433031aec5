import { counted, show } from "../../data/errors.js";
import type { SeriesOptions } from "../../data/interfaces.js";
import type { Column } from "../dataset.js";
import { badFile, type OptionName } from "../refusals.js";

export type Names = readonly (string | undefined)[];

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

/** One spelling for a name that is a number: 1100, 1100.0, 1100,00 and 1.1e3 all give "1100". 007 stays as it is. */
export function numberKey(name: string): string {
  return /^-?(0|[1-9]\d*)([.,]\d+(e[-+]?\d+)?|e[-+]\d+)$/i.test(name) ? String(Number(name.replace(",", "."))) : name;
}

/** A name with its digits blanked, which S1 and S12 share. */
export function patternOf(name: string): string {
  return name.replace(/\d+/g, "0");
}

/**
 * A clause that shows a name beside one of `others` that differs only as programs respell names: in case, punctuation,
 * accents, leading zeros, the X that R puts before a digit, or a folder and an extension. Empty if there is none.
 */
export function lookalike(names: readonly string[], others: Iterable<string>): string {
  const bare = (name: string): string =>
    name
      .replace(/^.*\/|(\.[a-z]{2,6})+$/gi, "")
      .toLowerCase()
      .replace(/^x(?=\d)|(?<!\d)0+(?=\d)|[^a-z\d]/g, "");
  const spellings = new Map([...others].map((other) => [bare(other), other]));
  const name = names.find((name) => bare(name) !== "" && spellings.has(bare(name)));
  return name === undefined ? "" : `${show(spellings.get(bare(name)))} beside ${show(name)}`;
}

/** Every column that has a name. Case and the spelling of a number count only where some column matches exactly. */
export function columnsNamed(names: Names, column: Column): number[] {
  if (typeof column !== "string") return [];
  const wanted = column.trim().normalize();
  for (const key of [(name: string): string => name, (name: string): string => numberKey(name).toLowerCase()]) {
    const target = key(wanted);
    const found = [...names.keys()].filter((at) => names[at] !== undefined && key(names[at]) === target);
    if (found.length > 0) return found;
  }
  const [, stem, count] = /^(.+)#([1-9]\d*)$/.exec(wanted) ?? [];
  return stem === undefined ? [] : [...names.keys()].filter((at) => names[at] === stem).slice(+count - 1, +count);
}

/** The column that an option names. */
export function findColumn(names: Names, column: Column, option: OptionName): number {
  const found = findColumns(names, column, option);
  if (found.length === 1) return found[0];
  throw badFile(
    `${found.length} columns are named ${show(column)}. ` +
      `Give the position of the one that you mean: ${listed(found.map((at) => at + 1))}.`,
    option,
  );
}

/** Every column that has a name, or else the one at a position. */
export function findColumns(names: Names, column: Column, option: OptionName): number[] {
  const found = columnsNamed(names, column);
  if (found.length > 0) return found;
  const wanted = String(column).trim();
  const position = wanted === "first" ? 1 : wanted === "last" ? names.length : Number(wanted);
  if (Number.isInteger(position) && position >= 1 && position <= names.length) return [position - 1];
  const known = names.filter((name) => name !== undefined);
  throw badFile(
    `There is no column ${show(column)}. ${known.length > 0 ? `The columns are ${listed(known)}` : "The columns have no names"}. ` +
      `Give a name, a position from 1 to ${names.length}, "first" or "last".`,
    option,
  );
}

/** Mends a list that was cut at its commas, where one of `names` has a comma in it, as "1,3-butanediol" does. */
export function rejoined<Item>(items: readonly Item[], names: Names): (Item | string)[] {
  const key = (name: string): string => name.replace(/\s*,\s*/g, ",").normalize();
  const withCommas = new Map(names.flatMap((name) => (name?.includes(",") ? [[key(name), name] as const] : [])));
  if (withCommas.size === 0) return [...items];
  const longest = [...withCommas.keys()].reduce((most, name) => Math.max(most, name.split(",").length), 0);
  const known = new Set<unknown>(names);
  const mended: (Item | string)[] = [];
  for (let from = 0; from < items.length; ) {
    let run = items.slice(from, from + longest);
    while (run.length > 1 && (!withCommas.has(key(run.join())) || run.every((item) => known.has(item))))
      run = run.slice(0, -1);
    mended.push(run.length > 1 ? (withCommas.get(key(run.join())) as string) : run[0]);
    from += run.length;
  }
  return mended;
}

/** What a column with no name is called: "column 3", or in a series of several channels "channel 2, value 3". */
export function placeName(column: number, columns: number, { channels = 1 }: SeriesOptions = {}): string {
  const length = columns / channels;
  return channels === 1
    ? `column ${column + 1}`
    : `channel ${Math.floor(column / length) + 1}, value ${(column % length) + 1}`;
}
