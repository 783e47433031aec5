import { EvofeatError } from "../data/errors.js";
import { checkOptions } from "../data/options.js";
import { type Column, type ColumnRole, type Dataset, type ReadOptions, type Role, readRules } from "./dataset.js";
import { entriesOf, type FolderFile } from "./folder/files.js";
import { parseEntries } from "./folder/parse-folder.js";
import { parseSource, sourceOfData } from "./parse-dataset.js";
import { ReadLog } from "./read-log.js";

export interface Inspection {
  readonly dataset?: Dataset;
  readonly error?: EvofeatError;
  /** Undefined for images, and where the refusal came before the columns were known. */
  readonly roles?: ColumnRole[];
  readonly sheets?: ReadLog["sheets"];
}

/** Reads as `parseDataset` does, but gives a refusal together with the columns that were found before it. */
export function inspectDataset(data: Uint8Array | ArrayBuffer, options: ReadOptions = {}, name?: string): Inspection {
  return inspect(options, (log) =>
    parseSource(sourceOfData(data), checkOptions("parseDataset", options, readRules), name, log),
  );
}

/** The same for `parseFolder`, whose columns are those of its file of labels. */
export function inspectFolder(files: Iterable<FolderFile>, options: ReadOptions): Inspection {
  return inspect(options, (log) => parseEntries(entriesOf(files), options, log));
}

function inspect(options: ReadOptions, read: (log: ReadLog) => Dataset): Inspection {
  const log = new ReadLog(options);
  try {
    const dataset = read(log);
    return { dataset, roles: dataset.roles, sheets: log.sheets };
  } catch (error) {
    if (!(error instanceof EvofeatError)) throw error;
    return { error, sheets: log.sheets, roles: log.roles.length > 0 ? log.roles : undefined };
  }
}

/** The roles that a column can be given. `transposed` says whether the file has a column for each example. */
export function rolesFor({ place, role }: ColumnRole, transposed: boolean = false): Role[] {
  const choices: Record<ColumnRole["place"], Role[]> = {
    column: transposed
      ? ["measurement", "id", "left-out"]
      : ["measurement", "label", "target", "id", "group", "left-out"],
    line: ["measurement", "label", "target", "group", "left-out"],
    labels: role === "id" ? [] : ["label", "target", "group", "left-out"],
    note: ["label", "target", "group", "annotation"],
  };
  return [...new Set([...choices[place], role])];
}

/** The options that give a column a role, in place of any that they gave it before. `all` tells repeated names apart. */
export function withRole(
  options: ReadOptions,
  column: ColumnRole,
  role: Role,
  all: readonly ColumnRole[] = [],
): ReadOptions {
  const { name, position, place } = column;
  const isRepeated = all.some((other) => other.place === place && other.name === name && other.position !== position);
  const key: Column = name && !isRepeated ? name : position;
  const isOther = (given: Column | boolean | undefined): boolean => given !== name && given !== key;
  const single = <Given extends Column | boolean>(own: Role, given: Given | undefined): Given | Column | undefined =>
    role === own ? key : isOther(given) ? given : undefined;
  const list = (own: Role, given: readonly Column[] = []): Column[] | undefined => {
    const columns = [...given.filter(isOther), ...(role === own ? [key] : [])];
    return columns.length > 0 ? columns : undefined;
  };
  return {
    ...options,
    label: role === "target" ? undefined : single("label", options.label),
    target: role === "label" ? undefined : single("target", options.target),
    id: single("id", options.id),
    group: single("group", options.group),
    ignore: list("left-out", options.ignore),
    keep: list("measurement", options.keep),
  };
}
