import { show } from "../../data/errors.js";
import type { Settings } from "../read-log.js";
import { badFile, option } from "../refusals.js";
import { bytesOf, type Source } from "../source.js";
import type { Decimal } from "../table/cells.js";
import { columnsNamed, listed } from "../table/names.js";
import { entryNames, isZip, unzipped } from "../zip.js";
import { type Book, readSheet, type SheetText } from "./sheet.js";
import { type Visitor, visitXml } from "./xml.js";

interface Sheet {
  readonly name: string;
  readonly path: string;
  readonly isHidden: boolean;
}

const WORKBOOK = "xl/workbook.xml";
/** The number formats that every workbook has for dates and times. */
const DATE_FORMATS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
];

export function isWorkbook(source: Source): boolean {
  if (!isZip(bytesOf(source, 4))) return false;
  const names = entryNames(bytesOf(source), "zip");
  return names.includes(WORKBOOK) && names.includes("xl/_rels/workbook.xml.rels");
}

/** The sheet that the option names, or else the only one with a table of numbers. */
export function tableSheet(bytes: Uint8Array, { sheet, decimal, log }: Settings): SheetText {
  const book = openWorkbook(bytes, decimal);
  if (sheet !== undefined) return book.named(sheet);
  const filled = book.filled();
  const tables = filled.length === 1 ? filled : filled.filter(({ numbers }) => numbers > 1);
  if (tables.length !== 1) {
    const offered = listed((tables.length > 0 ? tables : filled).map(({ name }) => name));
    throw badFile(`The workbook has the sheets ${offered}. Name one with ${option("sheet")}.`, "sheet");
  }
  if (filled.length > 1)
    log.note(`Read the sheet ${show(tables[0].name)}, the only one with a table of numbers.`, "sheet");
  return tables[0];
}

/** The only sheet with cells. Where one workbook holds the data too, the sheet named for the data does not count. */
export function labelSheet(bytes: Uint8Array, { sheet, labelSheet: own }: Settings): SheetText {
  const book = openWorkbook(bytes);
  if (own !== undefined) return book.named(own);
  const filled = book.filled();
  const others =
    filled.length > 1 ? filled.filter(({ name }) => name.toLowerCase() !== String(sheet).toLowerCase()) : filled;
  if (others.length === 1) return others[0];
  const facts = `The workbook has the sheets ${listed(others.map(({ name }) => name))}.`;
  if (sheet === undefined)
    throw badFile(
      `${facts} Name the data's sheet, or if the data is no workbook that of the labels, with ${option("sheet")}.`,
      "sheet",
    );
  throw badFile(`${facts} Save the one with the labels by itself.`);
}

/** Each sheet is given as tab-separated text, so that it is read as any other table is. */
interface Workbook {
  /** By name, or by position. */
  named(sheet: string | number): SheetText;
  /** Those that are neither hidden nor empty. There is at least one. */
  filled(): (SheetText & { readonly name: string })[];
}

function openWorkbook(bytes: Uint8Array, decimal?: Decimal): Workbook {
  const entries = new Set(entryNames(bytes, "XLSX"));
  const part = (path: string): Uint8Array => unzipped(bytes, path, "XLSX");
  const visit: Visit = (path, visitor) => (entries.has(path) ? visitXml(part(path), visitor) : undefined);
  const { sheets, from1904 } = sheetsOf(visit);
  const book: Book = { strings: sharedStrings(visit), dateStyles: dateStyles(visit), from1904 };
  const read = ({ path }: Sheet): SheetText => readSheet(part(path), book, decimal);
  return {
    named(sheet) {
      const names = sheets.map(({ name }) => name);
      const [at = Number(sheet) - 1] = columnsNamed(names, sheet);
      if (sheets[at] !== undefined) return read(sheets[at]);
      throw badFile(`There is no sheet ${show(sheet)}. The sheets are ${listed(names)}.`, "sheet");
    },
    filled() {
      const shown = [
        ...new Map(sheets.filter(({ isHidden }) => !isHidden).map((sheet) => [sheet.path, sheet])).values(),
      ];
      const filled = shown
        .map((sheet) => ({ name: sheet.name, ...read(sheet) }))
        .filter(({ source }) => source.size > 0);
      if (filled.length === 0) throw badFile("The workbook's sheets are empty. Check that it was saved whole.");
      return filled;
    },
  };
}

type Visit = (path: string, visitor: Visitor) => void;

function sheetsOf(visit: Visit): { sheets: Sheet[]; from1904: boolean } {
  const paths = new Map<string | undefined, string>();
  visit("xl/_rels/workbook.xml.rels", {
    open(name, attribute) {
      const target = attribute("Target") ?? "";
      if (name === "Relationship")
        paths.set(attribute("Id"), target.startsWith("/") ? target.slice(1) : `xl/${target}`);
    },
  });
  const sheets: Sheet[] = [];
  let from1904 = false;
  visit(WORKBOOK, {
    open(name, attribute) {
      if (name === "workbookPr") from1904 = /^(1|true)$/.test(attribute("date1904") ?? "");
      if (name !== "sheet") return;
      const isHidden = /hidden/i.test(attribute("state") ?? "");
      sheets.push({ name: (attribute("name") ?? "").normalize(), path: paths.get(attribute("id")) ?? "", isHidden });
    },
  });
  return { sheets, from1904 };
}

function sharedStrings(visit: Visit): string[] {
  const strings: string[] = [];
  let [inText, inReading] = [false, false];
  const track = (name: string, isOpen: boolean): void => {
    if (name === "t") inText = isOpen;
    // Japanese workbooks add each word's pronunciation.
    if (name === "rPh") inReading = isOpen;
  };
  visit("xl/sharedStrings.xml", {
    open: (name) => (name === "si" ? void strings.push("") : track(name, true)),
    close: (name) => track(name, false),
    text(text) {
      if (inText && !inReading && strings.length > 0) strings[strings.length - 1] += text;
    },
  });
  return strings;
}

/** A date is stored as a number, and only its cell's style tells it from a measurement. */
function dateStyles(visit: Visit): boolean[] {
  const codes = new Map<number, string>();
  const styles: boolean[] = [];
  let inCellStyles = false;
  visit("xl/styles.xml", {
    open(name, attribute) {
      if (name === "cellXfs") inCellStyles = true;
      const id = Number(attribute("numFmtId"));
      if (name === "numFmt") codes.set(id, attribute("formatCode") ?? "");
      if (name !== "xf" || !inCellStyles) return;
      const code = codes.get(id)?.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, "");
      styles.push(
        code === undefined
          ? DATE_FORMATS.some(([from, to]) => id >= from && id <= to)
          : /[dmyhs]/i.test(code) && !/general|[#?]/i.test(code),
      );
    },
    close(name) {
      if (name === "cellXfs") inCellStyles = false;
    },
  });
  return styles;
}
