import { show } from "../../core/errors.js";
import type { Settings } from "../read-log.js";
import { badFile, option } from "../refusals.js";
import { bytesOf, type Source } from "../source.js";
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

/**
 * One sheet of an XLSX workbook as tab-separated text, line for row, so that it is read as any other table is.
 * Without the sheet option, that is the only sheet with a table of numbers or, for labels, the only one with cells.
 */
export function sheetAsText(
  bytes: Uint8Array,
  settings: Pick<Settings, "sheet" | "decimal" | "log">,
  isLabels: boolean,
): SheetText {
  const entries = new Set(entryNames(bytes, "XLSX"));
  const part = (path: string): Uint8Array => unzipped(bytes, path, "XLSX");
  const visit = (path: string, visitor: Visitor): void =>
    entries.has(path) ? visitXml(part(path), visitor) : undefined;
  const { sheets, from1904 } = sheetsOf(visit);
  const book: Book = { strings: sharedStrings(visit), dateStyles: dateStyles(visit), from1904 };
  const read = ({ path }: Sheet): SheetText => readSheet(part(path), book, settings.decimal);
  const names = sheets.map(({ name }) => name);

  if (settings.sheet !== undefined) {
    const [at = Number(settings.sheet) - 1] = columnsNamed(names, settings.sheet);
    if (sheets[at] !== undefined) return read(sheets[at]);
    throw badFile(`There is no sheet ${show(settings.sheet)}. The sheets are ${listed(names)}.`, "sheet");
  }
  const filled = sheets
    .filter(({ isHidden }) => !isHidden)
    .map((sheet) => ({ name: sheet.name, ...read(sheet) }))
    .filter(({ source }) => source.size > 0);
  const tables = isLabels || filled.length === 1 ? filled : filled.filter(({ numericRows }) => numericRows > 0);
  if (filled.length === 0) throw badFile("The workbook's sheets are empty. Check that it was saved whole.");
  if (tables.length !== 1) {
    const offered = listed((tables.length > 0 ? tables : filled).map(({ name }) => name));
    const advice = isLabels ? "Save the one with the labels by itself" : `Name one with ${option("sheet")}`;
    throw badFile(`The workbook has the sheets ${offered}. ${advice}.`, isLabels ? undefined : "sheet");
  }
  if (filled.length > 1)
    settings.log.note(`Read the sheet ${show(tables[0].name)}, the only one with a table of numbers.`, "sheet");
  return tables[0];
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
