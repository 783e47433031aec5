import type { Label } from "../../core/interfaces.js";
import { refuseKnownFormat } from "../conversions.js";
import { findSeparator, isRemark, recordsOf, splitRecord } from "../csv/records.js";
import type { Column } from "../dataset.js";
import { isNpy, listOf, parseNpy } from "../npy.js";
import type { Settings } from "../read-log.js";
import { badFile, checkShape } from "../refusals.js";
import { bytesOf, type Source, sourceOf, unpacked } from "../source.js";
import { isText, tidy } from "../table/cells.js";
import { columnsNamed, numberKey, rejoined } from "../table/names.js";
import { isWorkbook, sheetAsText } from "../xlsx/workbook.js";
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
  if (isWorkbook(source))
    return { lines: cellsOf(sheetAsText(bytesOf(source), { log: settings.log }, true).source, "\t") };
  refuseKnownFormat(source);
  const { encoding } = settings;
  if (isCls(source, encoding)) return { lines: [], list: readCls(source, settings) };
  const separator = findSeparator(source, encoding);
  const lines = cellsOf(source, separator, encoding);
  return { lines, wholeLines: separator === " " ? cellsOf(source, "\t", encoding) : undefined };
}

/** The settings for the data itself. `label` is for the file of labels, and so are a group and ignored columns that it has. */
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

function cellsOf(source: Source, separator: string, encoding?: string): string[][] {
  const all: { cells: string[]; remark: boolean }[] = [];
  for (const record of recordsOf(source, separator, encoding)) {
    const cells = splitRecord(record, separator).map(tidy);
    checkShape(all.push({ cells, remark: isRemark(record) && /^[#!](\s|$)/.test(cells[0]) }), cells.length);
  }
  const filled = ({ cells }: (typeof all)[number]): number => cells.filter((cell) => cell !== "").length;
  const width = all.reduce((most, line) => (line.remark ? most : Math.max(most, filled(line))), 0);
  // A line that starts like a comment is kept where it is as wide as the table, or is a label that comes again.
  const counts = new Map<string, number>();
  for (const { cells } of all) counts.set(cells[0], (counts.get(cells[0]) ?? 0) + 1);
  const isData = (line: (typeof all)[number]): boolean =>
    width > 1 && separator !== " "
      ? filled(line) === width
      : line.cells[0].length > 1 && Number(counts.get(line.cells[0])) > 1;
  const lines = all.filter((line) => !line.remark || isData(line));
  const start = Math.max(
    0,
    lines.findIndex((line) => filled(line) > 1),
  );
  const table = lines.slice(start).map(({ cells }) => cells);
  // R's write.table gives the row names no heading.
  const above = lines[start - 1]?.cells;
  if (
    above?.length === 1 &&
    table[0].length === 2 &&
    !/\s/.test(above[0]) &&
    table.length > 1 &&
    filled(lines[start]) === 2
  )
    return [["", above[0]], ...table].slice(isHeading(table) ? 1 : 0);
  if (table.length > 1 && table.slice(1).every((cells) => cells.length === table[0].length + 1)) table[0].unshift("");
  // numpy.savetxt writes its header as a comment.
  if (table[0]?.length > 1 && counts.get(table[0][0]) === 1) table[0][0] = table[0][0].replace(/^#\s+(?=\D)/, "");
  return table;
}

/** Whether the second cell of the first line never comes again, as a label would. */
function isHeading([first, ...rest]: readonly string[][]): boolean {
  return !rest.some((cells) => cells[1] === first[1]);
}
