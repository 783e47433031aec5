import type { Label } from "../../data/interfaces.js";
import { refuseKnownFormat } from "../conversions.js";
import { findSeparator, recordsOf, splitRecord } from "../csv/records.js";
import type { Column } from "../dataset.js";
import { isNpy, listOf, parseNpy } from "../npy.js";
import type { Settings } from "../read-log.js";
import { badFile, checkShape } from "../refusals.js";
import { bytesOf, type Source, sourceOf, unpacked } from "../source.js";
import { isText, tidy } from "../table/cells.js";
import { columnsNamed, numberKey, rejoined } from "../table/names.js";
import { isWorkbook, labelSheet } from "../xlsx/workbook.js";
import { isCls, readCls } from "./cls.js";

/** A file of labels, before it is known how it joins the data. */
export interface LabelFile {
  /** Its lines, header included. */
  readonly lines: string[][];
  /** Where blanks part the cells, the lines whole: with no ids to join on, the blanks are inside the labels. */
  readonly wholeLines?: string[][];
  /** Where the format is a bare list. */
  readonly list?: Label[];
}

/** Reads delimited text, a workbook, a CLS file or an NPY array. */
export function readLabelFile(bytes: Uint8Array, settings: Settings): LabelFile {
  const source = unpacked(sourceOf(bytes));
  if (isNpy(bytesOf(source, 16))) {
    const list = listOf(parseNpy(bytesOf(source)));
    if (list === undefined) throw badFile("It must be a list, with one label for each row of the data.");
    return { lines: [], list };
  }
  if (isWorkbook(source)) return { lines: cellsOf(labelSheet(bytesOf(source), settings).source, "\t") };
  refuseKnownFormat(source);
  const { encoding } = settings;
  if (isCls(source, encoding)) return { lines: [], list: readCls(source, settings) };
  const separator = findSeparator(source, encoding);
  const lines = cellsOf(source, separator, encoding);
  return { lines, wholeLines: separator === " " ? cellsOf(source, "\t", encoding) : undefined };
}

/** The settings for the data itself. `label` is for the file of labels, and so is a group that it has. */
export function settingsBeside(file: LabelFile, settings: Settings): Settings {
  const { group, ignore } = settings;
  return {
    ...settings,
    label: undefined,
    labelsElsewhere: true,
    labelCells:
      file.lines[0]?.length > 1 ? new Set(file.lines.flat().flatMap((cell) => [cell, numberKey(cell)])) : undefined,
    labelHeadings:
      file.lines.length > 2 && file.lines[0].length < file.lines.length ? file.lines[0].filter(isText) : [],
    group: group !== undefined && holdsGroup(file, group) ? undefined : group,
    ignore: ignore && rejoined(ignore, file.lines[0] ?? []),
  };
}

export function holdsGroup({ lines }: LabelFile, group: Column): boolean {
  const isPosition = /^(\d+|first|last)$/.test(String(group));
  return isPosition ? lines[0]?.length > 1 : columnsNamed(lines[0] ?? [], group).length > 0;
}

/** The lines of the table, without comments and titles, and with a heading for each column where it has a header. */
function cellsOf(source: Source, separator: string, encoding?: string): string[][] {
  const all: string[][] = [];
  for (const record of recordsOf(source, separator, encoding)) {
    const cells = splitRecord(record, separator).map(tidy);
    checkShape(all.push(cells), cells.length);
  }
  const lines = withoutComments(all, separator);
  // A title fills one cell, above rows that fill more.
  const start = Math.max(
    0,
    lines.findIndex((cells) => filled(cells) > 1),
  );
  const [first, ...rest] = lines.slice(start);
  if (rest.length === 0) return lines.slice(start);
  // R's write.table gives the row names no heading, so that a header of one name looks like a title.
  if (lines[start - 1]?.length === 1 && first.length === 2 && !isHeading(first, rest))
    return [["", ...lines[start - 1]], first, ...rest];
  if (rest.every((cells) => cells.length === first.length + 1)) return [["", ...first], ...rest];
  // numpy.savetxt writes its header as a comment.
  return [
    first.length > 1 && isHeading(first, rest) ? first.with(0, first[0].replace(/^#\s+(?=\D)/, "")) : first,
    ...rest,
  ];
}

/** A line that starts like a comment is kept where it is as wide as the table, or is a label that comes again. */
function withoutComments(all: readonly string[][], separator: string): string[][] {
  const isMarked = ([first]: readonly string[]): boolean => /^[#!](\s|$)/.test(first);
  const plain = all.filter((cells) => !isMarked(cells));
  const width = plain.reduce((most, cells) => Math.max(most, filled(cells)), 0);
  const counts = new Map<string, number>();
  for (const [first] of all) counts.set(first, (counts.get(first) ?? 0) + 1);
  const headerAt =
    width > 1 &&
    isHeading(
      plain[0],
      all.filter((cells) => cells !== plain[0]),
    )
      ? all.indexOf(plain[0])
      : 0;
  return all.filter((cells, at) => {
    if (!isMarked(cells)) return true;
    if (width > 1 && separator !== " ") return filled(cells) === width && at >= headerAt;
    return cells[0].length > 1 && Number(counts.get(cells[0])) > 1;
  });
}

function filled(cells: readonly string[]): number {
  return cells.filter((cell) => cell !== "").length;
}

/** Whether a line's second cell never comes again, as a label would. */
function isHeading(line: readonly string[], others: readonly string[][]): boolean {
  return !others.some((cells) => cells[1] === line[1]);
}
