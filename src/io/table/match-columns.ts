import { counted, show } from "../../data/errors.js";
import type { Dataset } from "../dataset.js";
import type { Settings } from "../read-log.js";
import { badFile, option } from "../refusals.js";
import { distinctNames, listed, lookalike, numberKey } from "./names.js";

/** The most of a model's columns that may be filled in where a file lacks them. One may always be, from three on. */
const ABSENT_SHARE = 0.2;

/** Two cohorts must share this part of the narrower one's columns. With fewer, their names are more likely of two kinds. */
const LEAST_SHARED = 0.25;

export interface Match {
  /** For each of the file's names, its column of X, or −1. */
  readonly columnOf: Int32Array;
  readonly unshared: NonNullable<Dataset["unshared"]>;
}

/** Finds the wanted columns among a file's names. A name that is a number matches in any spelling. */
export function matchColumns(found: readonly string[], wanted: readonly string[], settings: Settings): Match {
  const { log, like, allowMissing, allColumns = wanted } = settings;
  const columnByName = new Map(wanted.map((name, column) => [name, column]));
  if (columnByName.size < wanted.length)
    throw badFile("The columns to read have a name twice. Give each its own name.", "columns");
  const names = distinctNames(found);
  const present = new Set(names);
  const byNumber = new Map(wanted.flatMap((name, column) => (present.has(name) ? [] : [[numberKey(name), column]])));
  const columnOf = Int32Array.from(names, (name) => columnByName.get(name) ?? byNumber.get(numberKey(name)) ?? -1);
  const matched = new Set(columnOf);
  const absent = [...wanted.keys()].filter((column) => !matched.has(column));

  log.namesFound = wanted.length - absent.length;
  const known = new Set(allColumns);
  const spare = names.filter((name, at) => columnOf[at] < 0 && !known.has(name));
  if (absent.length > 0) {
    const lacking = absent.map((column) => wanted[column]);
    const alike = lookalike(lacking, spare);
    const few =
      !alike &&
      like !== undefined &&
      absent.length <= Math.max(wanted.length > 2 ? 1 : 0, ABSENT_SHARE * wanted.length);
    const lacks = `The file lacks ${absent.length} of the ${counted(wanted.length, "column")} needed: ${listed(lacking)}.`;
    if (few && allowMissing && !settings.sharedOnly)
      log.note(`${lacks} Their cells count as missing, which makes the answers less certain.`);
    else if (settings.encoding !== undefined && /[ÃÂ][^ -~]/.test(alike))
      throw badFile(`${lacks} It has ${alike}, so it seems to be UTF-8. Leave out ${option("encoding")}.`, "encoding");
    else if (settings.sharedOnly) {
      const shared = wanted.length - absent.length;
      const respelt = alike && ` It has ${alike}: spell such names alike.`;
      if (shared < Math.max(1, LEAST_SHARED * Math.min(wanted.length, names.length))) {
        throw badFile(
          `It has only ${shared} of the training data's ${counted(wanted.length, "column")}, which is too few to fit on. The training data has names such as ${listed(lacking.slice(0, 3))}, and this file ${listed((spare.length > 0 ? spare : names).slice(0, 3))}.${respelt || " Give both the same kind of names."}`,
          "columns",
        );
      }
      if (respelt) log.note(`${lacks}${respelt}`);
    } else {
      const instead = absent.length === wanted.length && spare.length > 0 ? ` It has ${listed(spare, 3)}.` : "";
      throw badFile(
        `${lacks}${alike ? ` It has ${alike}.` : instead} Columns are matched by name: add or rename these` +
          (few ? `, or fit the model again with ${option("allowMissing")} to have them filled.` : "."),
        absent.length === wanted.length ? "columns" : undefined,
      );
    }
  }
  requireKnownOrder(found, names, columnOf, allColumns, settings);
  return { columnOf, unshared: { absent, spare: spare.length } };
}

/** Only their order tells two columns of one name apart, and it can be trusted only if the whole order is the same. */
function requireKnownOrder(
  found: readonly string[],
  names: readonly string[],
  columnOf: Int32Array,
  allColumns: readonly string[],
  { log }: Settings,
): void {
  const repeatedHere = new Set(found.filter((name, at) => name !== names[at]));
  const known = new Set(allColumns);
  const taken = new Set<number>();
  const isRepeated = (name: string, at: number): boolean =>
    columnOf[at] >= 0 &&
    (taken.size === taken.add(columnOf[at]).size ||
      repeatedHere.has(name) ||
      (known.has(`${name}#2`) && !found.includes(`${name}#2`)));
  const repeated = [...new Set(found.filter(isRepeated))];
  if (repeated.length === 0) return;
  const order = names.filter((name) => known.has(name));
  const isSameOrder = order.length === allColumns.length && order.every((name, at) => name === allColumns[at]);
  if (!isSameOrder || repeated.some((name) => !known.has(`${name}#2`))) {
    throw badFile(
      `Several columns are named ${show(repeated[0])}, here or in the training data, so they cannot be matched by name. ` +
        "Give each its own name in both files, or give this file the training file's columns in the same order.",
    );
  }
  log.note(
    `Several columns are named ${listed(repeated, 3)}. All the names come in the training file's order, so these are ` +
      "taken to do so too. To be sure, give each its own name.",
  );
}
