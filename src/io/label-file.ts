import { counted, show } from "../core/errors.js";
import type { Label } from "../core/interfaces.js";
import { findSeparator, isRemark, recordsOf, sampleOf, splitRecord } from "./csv/records.js";
import type { Dataset, ReadOptions } from "./dataset.js";
import { isNpy, listOf, parseNpy } from "./npy.js";
import { badFile, checkShape, option, within } from "./refusals.js";
import { bytesOf, linesOf, type Source, sourceOf, unpacked } from "./source.js";
import { isMissing, tidy, typedLabels } from "./table/cells.js";
import { findColumn, LABEL_NAME, listed } from "./table/roles.js";

type Joined = Pick<Dataset, "y" | "groups" | "labelSource">;

/** Reads a dataset and joins the file of labels, if there is one. The label and group options then name its columns. */
export function withLabelFile(options: ReadOptions, read: (options: ReadOptions) => Dataset): Dataset {
  const { labels } = options;
  if (labels === undefined) return noteAlikeLabels(read(options));
  const dataset = read({ ...options, label: undefined, group: undefined });
  const joined = within("The file of labels", () => {
    const source = unpacked(sourceOf(labels));
    return isNpy(bytesOf(source, 16)) ? fromArray(source, dataset) : fromText(source, dataset, options);
  });
  return noteAlikeLabels({ ...dataset, ...joined });
}

/** "Tumour" beside "tumour" is most often a slip, but "A" and "a" are two letters, so they stay apart. */
function noteAlikeLabels(dataset: Dataset): Dataset {
  const spellings = new Map<string, Label>();
  for (const label of new Set(dataset.y)) {
    const plain = String(label)
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\s|\.$/g, "");
    if (spellings.has(plain)) {
      const note = `The labels ${show(spellings.get(plain))} and ${show(label)} are two classes. If they are one, spell them alike.`;
      return { ...dataset, notes: [...dataset.notes, note] };
    }
    spellings.set(plain, label);
  }
  return dataset;
}

function fromArray(source: Source, { X }: Dataset): Joined {
  const y = listOf(parseNpy(bytesOf(source)));
  if (y?.length !== X.rows) throw badFile(`It must be a list of ${X.rows} labels, one for each row of the data.`);
  return { y, labelSource: "the file of labels, in order" };
}

function fromText(source: Source, { X, ids }: Dataset, options: ReadOptions): Joined {
  const known = new Set(ids);
  const table = readCells(source, X.rows, known, options);
  const width = table[0]?.length ?? 0;
  const matches = Array.from(
    { length: width },
    (_, at) => new Set(table.map((row) => row[at]).filter((id) => known.has(id))).size,
  );
  const key = ids !== undefined && width > 1 ? matches.indexOf(matches.reduce((a, b) => Math.max(a, b))) : -1;
  const headed = key >= 0 ? !known.has(table[0][key]) : table.length === X.rows + 1;
  const names = table[0]?.map((name) => (headed ? name : undefined)) ?? [];
  const body = table.slice(headed ? 1 : 0);
  if (key < 0 && body.length !== X.rows) {
    throw badFile(
      `It has ${counted(body.length, "line")}, but the data has ${counted(X.rows, "row")}. ` +
        `Give one label a row, or ids in both files with ${option("id")}.`,
    );
  }
  const rows = key >= 0 ? joinById(ids as string[], body, key) : body;

  const group = options.group === undefined ? -1 : findColumn(names, options.group);
  let candidates = [...names.keys()].filter((at) => at !== key && at !== group);
  if (options.label) candidates = [findColumn(names, options.label)];
  else if (candidates.length > 1) candidates = candidates.filter((at) => LABEL_NAME.test(names[at] ?? ""));
  if (candidates.length !== 1) {
    throw badFile(`It has the columns ${listed(table[0])}. Name the one with the labels with ${option("label")}.`);
  }
  const column = (at: number, what: string): Label[] => {
    const absent = rows.findIndex((row) => isMissing(row[at] ?? ""));
    if (absent >= 0)
      throw badFile(`It has no ${what} for ${ids ? show(ids[absent]) : `row ${absent + 1}`}. Fill it in.`);
    return typedLabels(rows.map((row) => row[at]));
  };
  const [label] = candidates;
  return {
    y: column(label, "label"),
    groups: group < 0 ? undefined : column(group, "group"),
    labelSource: `column ${show(names[label] ?? label + 1)} of the file of labels, ${key >= 0 ? "by id" : "in order"}`,
  };
}

function readCells(
  source: Source,
  rows: number,
  ids: ReadonlySet<string>,
  { encoding, label }: ReadOptions,
): string[][] {
  const found = findSeparator(source, encoding);
  const table: string[][] = [];
  // With no ids to join on, blanks are inside the labels and not between columns.
  const hasIds = sampleOf(linesOf(source, encoding)).some(({ text }) =>
    text.split(/[\s"]+/).some((word) => ids.has(word)),
  );
  const separator = found === " " && !hasIds && !label ? "\t" : found;
  for (const record of recordsOf(source, separator, encoding)) {
    const cells = splitRecord(record, separator).map(tidy);
    if (!(isRemark(record) && /^[#!](\s|$)/.test(cells[0]))) checkShape(table.push(cells), cells.length);
  }
  if (table.length === 1 && table[0].length === rows) return table[0].map((cell) => [cell]);
  const filled = (cells: readonly string[]): number => cells.filter((cell) => cell !== "").length;
  // A title fills one cell, above rows that fill more.
  return table.slice(
    Math.max(
      0,
      table.findIndex((cells) => filled(cells) > 1),
    ),
  );
}

function joinById(ids: readonly string[], body: readonly string[][], key: number): string[][] {
  const rowOf = new Map<string, string[]>();
  const needed = new Set(ids);
  for (const row of body) {
    if (needed.has(row[key]) && rowOf.get(row[key])?.some((cell, at) => cell !== row[at])) {
      throw badFile(`It has ${show(row[key])} on two lines that differ. Keep one.`);
    }
    rowOf.set(row[key], row);
  }
  const absent = ids.filter((id) => !rowOf.has(id));
  if (absent.length > 0) {
    throw badFile(
      `It lacks ${absent.length} of the data's ${counted(ids.length, "id")}: ${listed(absent)}. ` +
        `Add them, or if the data has its samples in columns, set ${option("transpose")}.`,
    );
  }
  return ids.map((id) => rowOf.get(id) as string[]);
}
