import { counted, type EvofeatError, show } from "../../data/errors.js";
import { isNewData, type Settings, type Table } from "../read-log.js";
import { badFile, option } from "../refusals.js";
import { hasFraction, isMissing, isNumber, isText } from "../table/cells.js";
import { isNumbering, LABEL_NAME, NAME_OF_NAMES } from "../table/headings.js";
import { columnsNamed, listed, lookalike, numberKey } from "../table/names.js";
import type { LabelFile } from "./label-file.js";
import { namesInPaths } from "./names-in-paths.js";

/** The lines of a file of labels, in the order of the data's rows. */
export interface Aligned {
  readonly names: readonly (string | undefined)[];
  /** Undefined where the file does not list a row. */
  readonly rows: readonly (readonly string[] | undefined)[];
  /** The column of ids or of row numbers, or −1. */
  readonly key: number;
}

type Lines = readonly (readonly string[])[];

/** Joins by id. Only a file that has no ids is taken in order. */
export function alignLines(given: Table, file: LabelFile, settings: Settings): Aligned {
  const columnsOf = (cells: Lines): string[][] => cells[0]?.map((_, at) => cells.map((line) => line[at] ?? "")) ?? [];
  const table = {
    ...given,
    ids: given.ids && [...namesInPaths(given.ids, file.lines[0]?.length > 1 ? columnsOf(file.lines) : [])],
  };
  const known = new Set(table.ids?.flatMap((id) => [id, numberKey(id)]));
  const matches = (cells: readonly (string | undefined)[]): number =>
    new Set(cells.filter((cell = "") => known.has(cell) || known.has(numberKey(cell)))).size;
  let lines: Lines = file.lines;
  if (lines.length === 0) throw badFile("It is empty. Check that it was saved whole.");

  const mostIn = (lists: Lines): number => lists.reduce((most, cells) => Math.max(most, matches(cells)), 0);
  // The samples may run across the file, as they do in the table that it belongs to.
  const isAcross =
    lines.length === 1 ? lines[0].length === table.X.rows : matches(lines[0]) > Math.max(2, mostIn(columnsOf(lines)));
  if (isAcross) lines = columnsOf(lines);
  else if (file.wholeLines && !settings.label && mostIn(columnsOf(lines)) === 0 && !hasBlankedIds(lines))
    lines = file.wholeLines;

  const columns = columnsOf(lines);
  if (table.ids === undefined || columns.length === 1) return inOrder(table, lines, settings);
  const counts = columns.map(matches);
  const most = mostIn(columns);
  if (most === 0) throw noSharedIds(table, columns, settings);
  const key = chooseKey(
    columns,
    [...counts.keys()].filter((at) => counts[at] === most),
    table,
  );
  const isHeaded = matches([lines[0][key]]) === 0;
  const names = lines[0].map((name) => (isHeaded ? name : undefined));
  return { names, rows: byId(table.ids, lines.slice(isHeaded ? 1 : 0), key, settings), key };
}

/** A list is taken in order, so it must be as long as the data. */
export function requireCount(count: number, { X, format }: Table, { transpose }: Settings): void {
  if (count === X.rows) return;
  const facts = `It has ${counted(count, "line")}, but the data has ${counted(X.rows, "row")}.`;
  if (Math.abs(count - X.columns) > 1 || /^(images|spectra|10x|arff|libsvm|gct)$/.test(format))
    throw badFile(`${facts} Give one label a row, or ids in both files.`);
  const turn = `${transpose ? "leave out" : "set"} ${option("transpose")}`;
  throw badFile(`${facts} If the data lies the other way, ${turn}.`, "transpose");
}

/** Whether lines such as `S1 case` are an id and a label, and not one label of two words. */
function hasBlankedIds(lines: Lines): boolean {
  const isPair = lines.every((cells) => cells.length === lines[0].length);
  const distinct = (at: number): number => new Set(lines.map((cells) => cells[at])).size;
  return isPair && lines.length > 3 && distinct(0) === lines.length && distinct(1) < lines.length;
}

/** Where ids are numbers, a column of row numbers may hold them all too. */
function chooseKey(columns: Lines, candidates: readonly number[], { reading }: Table): number {
  const tests = [
    (name: string): boolean => name !== "" && name === reading?.id,
    (name: string): boolean => NAME_OF_NAMES.test(name.replace(/^#/, "")),
    isNumbering,
    (name: string): boolean => name !== "" && !LABEL_NAME.test(name),
  ];
  const narrowed = tests
    .map((test) => candidates.filter((at) => test(columns[at][0])))
    .find(({ length }) => length > 0);
  const [key, ...others] = narrowed ?? candidates;
  const rival = others.find((at) => columns[at].some((cell, line) => line > 0 && cell !== columns[key][line]));
  if (rival === undefined || !columns[key][0] || isNumber(columns[key][0])) return key;
  throw badFile(
    `Its columns ${show(columns[key][0])} and ${show(columns[rival][0])} both hold the data's ids, in different orders. ` +
      'Rename the one to join on "id".',
  );
}

function byId(ids: readonly string[], body: Lines, key: number, settings: Settings): Aligned["rows"] {
  const spelt = new Set(body.map((cells) => cells[key]));
  const exact = new Set(ids.filter((id) => spelt.has(id)));
  const keyOf = (id: string): string => (exact.has(id) ? id : `=${numberKey(id)}`);
  const needed = new Set(ids.map(keyOf));
  const lineOf = new Map<string, readonly string[]>();
  for (const cells of body) {
    const id = keyOf(cells[key] ?? "");
    if (needed.has(id) && lineOf.get(id)?.some((cell, at) => at !== key && cell !== cells[at])) {
      throw badFile(`It has ${show(cells[key])} on two lines that differ. Keep one.`);
    }
    lineOf.set(id, cells);
  }
  const absent = ids.filter((id) => !lineOf.has(keyOf(id)));
  if (absent.length > 0) {
    const alike = lookalike(
      absent,
      [...lineOf].flatMap(([id, cells]) => (needed.has(id) ? [] : (cells[key] ?? []))),
    );
    const lacks = `It lacks ${absent.length} of the data's ${counted(ids.length, "id")}: ${listed(absent)}.`;
    if (alike) throw badFile(`${lacks} It has ${alike}. Spell them alike in both files.`);
    if (!settings.skipUnlabelled && !settings.classes && !isNewData(settings))
      throw badFile(`${lacks} Add them, or pass over them with ${option("skipUnlabelled")}.`, "skipUnlabelled");
  }
  return ids.map((id) => lineOf.get(keyOf(id)));
}

function noSharedIds({ ids = [], featureNames, reading }: Table, columns: Lines, settings: Settings): EvofeatError {
  const lacks = `It has none of the data's ${counted(ids.length, "id")}: ${listed(ids, 3)}.`;
  const alike = lookalike(ids, columns.flat());
  if (alike) return badFile(`${lacks} It has ${alike}. Spell them alike in both files.`);
  if (isTurned(featureNames, columns)) return turnAdvice(lacks, settings);
  const own = columns.find((cells) => new Set(cells).size === cells.length) ?? columns[0];
  const other = settings.id === undefined && reading?.transpose === false;
  return badFile(
    `${lacks} Its own are such as ${listed(own.slice(1, 4), 3)}. Give both files the same ids` +
      (other ? `, or name the data's column of those with ${option("id")}.` : "."),
    other ? "id" : undefined,
  );
}

function isTurned(featureNames: readonly string[] | undefined, columns: Lines): boolean {
  const names = new Set(featureNames);
  return columns.some((cells) => new Set(cells.filter((cell) => names.has(cell))).size > cells.length / 2);
}

function turnAdvice(facts: string, { transpose }: Settings): EvofeatError {
  const remedy = `${transpose ? "Leave out" : "Set"} ${option("transpose")}`;
  return badFile(`${facts} The data has its samples in ${transpose ? "lines" : "columns"}. ${remedy}.`, "transpose");
}

function inOrder(table: Table, lines: Lines, settings: Settings): Aligned {
  const { rows } = table.X;
  const [first, ...rest] = lines;
  const comesAgain = (at: number): boolean => rest.some((cells) => cells[at] === first[at]);
  const isHeading = (cell: string, at: number): boolean =>
    isText(cell) &&
    !comesAgain(at) &&
    ((LABEL_NAME.test(cell) && cell.length > 1) ||
      cell === settings.label ||
      (rest.length > 0 && rest.every((cells) => isNumber(cells[at] ?? ""))));
  // A line too many is a header, unless it is like the others. pandas heads a list with 0, whatever its labels are.
  const isSpare = lines.length === rows + 1 && (first.some((_, at) => !comesAgain(at)) || first.at(-1) === "0");
  if (isSpare && first.every((_, at) => comesAgain(at)))
    settings.log.note(
      'The file of labels has a line too many, so its first, "0", is taken for the header that pandas writes.',
    );
  const isHeaded = isSpare || first.some(isHeading);
  const names = first.map((name) => (isHeaded ? name : undefined));
  const body = isHeaded ? rest : lines;
  const columns = names.map((_, at) => body.map((cells) => cells[at] ?? ""));

  const named = [settings.label, settings.group, ...(settings.ignore ?? [])];
  const isNamed = (at: number): boolean =>
    named.some(
      (column) =>
        column &&
        (columnsNamed(names, column).includes(at) || (column !== settings.group && String(column) === String(at + 1))),
    );
  const rowNumbers = columns.findIndex((cells, at) => !isNamed(at) && isRowNumbers(names[at], cells));
  const key = columns.length === 1 ? -1 : rowNumbers;
  const idsAt = columns.findIndex((cells, at) => at !== key && !isNamed(at) && holdsIds(names[at], cells, at));
  if (columns.length > 1 && idsAt >= 0) {
    const facts = `It names its samples, as ${listed(columns[idsAt], 3)}, but the data's rows have no ids.`;
    if (isTurned(table.featureNames, columns)) throw turnAdvice(facts, settings);
    const order = names[idsAt]
      ? `name ${show(names[idsAt])} with ${option("ignore")}`
      : "remove the ids from this file";
    // The ids of a transposed table can be only in its header, and an array has none.
    const by = settings.transpose ? (table.dialect && settings.header === undefined ? "header" : undefined) : "id";
    const own = {
      header: ` If they are in the data's first line, set ${option("header")}.`,
      id: ` If a column of the data holds them, name it with ${option("id")}.`,
    };
    throw badFile(
      `${facts}${by ? own[by] : ""} Only if you know that both files have the same order, ${order}.`,
      by ?? (names[idsAt] ? "ignore" : undefined),
    );
  }
  requireCount(body.length, table, settings);
  const ids = new Set(table.ids);
  if (rows > 2 && columns[0].every((cell) => ids.has(cell)) && new Set(columns[0]).size === rows)
    throw badFile("It holds the data's ids and nothing else. Add a column of labels beside them.");
  return { names, rows: body, key };
}

/** What pandas and R write before each line. They agree with the order, so they say nothing more. */
function isRowNumbers(name: string | undefined, cells: readonly string[]): boolean {
  const isUnnamed = !name || /^(index|row|unnamed: 0|x)$/i.test(name);
  return isUnnamed && /^[01]$/.test(cells[0]) && cells.every((cell, at) => cell === String(Number(cells[0]) + at));
}

function holdsIds(name: string | undefined, cells: readonly string[], at: number): boolean {
  if (LABEL_NAME.test(name ?? "") || new Set(cells).size < cells.length || cells.some(isMissing)) return false;
  if (NAME_OF_NAMES.test(name ?? "") || isNumbering(name ?? "")) return true;
  return at === 0 ? !cells.some(hasFraction) : cells.length > 3 && cells.every(isText);
}
