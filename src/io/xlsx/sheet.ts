import { sum } from "../../data/dense.js";
import type { ReadOptions } from "../dataset.js";
import { badFile, checkExpansion, checkShape } from "../refusals.js";
import type { Source } from "../source.js";
import { isMissing, isNumber } from "../table/cells.js";
import { columnOf, mergedCells } from "./merged-cells.js";
import { visitXml } from "./xml.js";

/** What a workbook's sheets share. */
export interface Book {
  readonly strings: readonly string[];
  /** For each style of cell, whether it shows a date or a time. */
  readonly dateStyles: readonly boolean[];
  readonly from1904: boolean;
}

export interface SheetText {
  /** UTF-8, with tabs between the cells. Line n is the sheet's row n. */
  readonly source: Source;
  /** How many cells hold numbers, stored as such or as text. */
  readonly numbers: number;
  /** Whether a cell that is stored as a number has a fraction, which settles the decimal mark. */
  readonly hasFractions: boolean;
  /** Of those that hold something. */
  readonly hidden: { readonly rows: number; readonly columns: number };
}

export type SheetStyle = Pick<ReadOptions, "decimal" | "transpose">;

/** Excel's own limits. */
const [MOST_ROWS, MOST_COLUMNS] = [1 << 20, 1 << 14];
const DAY = 86_400_000;

export function readSheet(xml: Uint8Array, book: Book, { decimal = ".", transpose }: SheetStyle): SheetText {
  const fillMerged = mergedCells(xml, transpose === true);
  const hiddenColumns = new Uint8Array(MOST_COLUMNS);
  let [hiddenRows, isHidden] = [0, false];
  const encoder = new TextEncoder();
  const rows: { number: number; bytes: Uint8Array; width: number }[] = [];
  let cells: string[] = [];
  let [row, column, numbers, hasFractions, size] = [0, -1, 0, false, 0];
  let [type, style, value, hasFormula, inValue, inReading] = ["n", 0, "", false, false, false];
  let [first, width] = [MOST_COLUMNS, 0];
  const damaged = (): Error => badFile(`The XLSX data is damaged at row ${row}. Copy or save it again.`);

  const cellText = (): string => {
    if (value === "" && hasFormula && type !== "str")
      throw badFile(
        `Row ${row} has a formula with no saved result. Open the workbook in a spreadsheet program and save it.`,
      );
    if (type === "s" && value !== "") return quoted(book.strings[Number(value)] ?? raise(damaged()));
    if (type === "b" && value !== "") return isYes(value) ? "TRUE" : "FALSE";
    if (type === "e" && !isMissing(value)) return "#N/A";
    if (type !== "n" || value.trim() === "") return quoted(value);
    const number = Number(value);
    if (!Number.isFinite(number)) return quoted(value);
    if (book.dateStyles[style] && Math.abs(number) < 3e6) return dateText(number, book.from1904);
    hasFractions ||= !Number.isInteger(number);
    return String(number).replace(".", decimal);
  };
  visitXml(xml, {
    open(name, attribute) {
      if (name === "c") {
        const next = columnOf(attribute("r")) ?? column + 1;
        if (next <= column || next >= MOST_COLUMNS) throw damaged();
        [column, type, style, value, hasFormula] = [
          next,
          attribute("t") ?? "n",
          Number(attribute("s") ?? 0),
          "",
          false,
        ];
      } else if (name === "v" || name === "t") inValue = name === "t" || value === "";
      // Some programs write a cell's text twice: as its value, and inline.
      else if (name === "is") value = "";
      else if (name === "col" && isYes(attribute("hidden")))
        hiddenColumns.fill(1, Number(attribute("min")) - 1, Number(attribute("max")));
      else if (name === "f") hasFormula = true;
      else if (name === "rPh") inReading = true;
      else if (name === "row") {
        const next = Number(attribute("r") ?? row + 1);
        if (!(Number.isInteger(next) && next > row && next <= MOST_ROWS)) throw damaged();
        [row, column, cells, isHidden] = [next, -1, [], isYes(attribute("hidden"))];
      }
    },
    text(text) {
      if (inValue && !inReading) value += text;
    },
    close(name) {
      if (name === "v" || name === "t") inValue = false;
      else if (name === "rPh") inReading = false;
      else if (name === "c") {
        const text = cellText();
        if (text === "") return;
        cells[column] = text;
        if (isNumber(text)) numbers++;
        first = Math.min(first, column);
        // One long string may be shared by a great many cells.
        size += text.length;
        checkExpansion(xml.length / 20, size);
      } else if (name === "row" && cells.length > 0) {
        size += fillMerged(row, cells);
        checkExpansion(xml.length / 20, size);
        hiddenRows += Number(isHidden);
        width = Math.max(width, cells.length);
        checkShape(rows.push({ number: row, bytes: encoder.encode(cells.join("\t")), width: cells.length }), width);
      }
    },
  });

  // Empty columns at the left are cut off, and each row is filled out to the table's width.
  const lineEnd = encoder.encode(`${"\t".repeat(width)}\n`);
  function* chunks(): Generator<Uint8Array> {
    let line = 1;
    for (const { number, bytes, width: own } of rows) {
      if (number > line) yield new Uint8Array(number - line).fill(lineEnd[width]);
      yield bytes.subarray(first);
      yield lineEnd.subarray(own);
      line = number + 1;
    }
  }
  let total = 0;
  for (const chunk of chunks()) total += chunk.length;
  return {
    source: { size: total, chunks },
    numbers,
    hasFractions,
    hidden: { rows: hiddenRows, columns: sum(hiddenColumns.subarray(first, width)) },
  };
}

function isYes(text: string = ""): boolean {
  return /^(1|true)$/i.test(text.trim());
}

function raise(error: Error): never {
  throw error;
}

/** On one line, and safe from being taken for a separator or a quote. */
function quoted(text: string): string {
  const line = text.replace(/_x00[01][\dA-F]_|[\p{Cc}]/gu, " ").trim();
  return line.includes('"') ? `"${line.replaceAll('"', '""')}"` : line;
}

/** Days count from 30 December 1899, or in old Mac workbooks from 1904. */
function dateText(days: number, from1904: boolean): string {
  const start = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const time = new Date(start + Math.round((days * DAY) / 1000) * 1000);
  return time.toISOString().replace(/(T00:00:00)?\.000Z$/, "");
}
