import { counted, show } from "../../data/errors.js";
import type { Settings } from "../read-log.js";
import { badFile, option } from "../refusals.js";
import { bytesOf, type Source } from "../source.js";
import { columnsNamed, listed } from "../table/names.js";
import { isZip } from "../zip.js";
import { Package } from "./package.js";
import { type Book, readSheet, type SheetStyle, type SheetText } from "./sheet.js";
import type { Visitor } from "./xml.js";

type NamedSheet = SheetText & { readonly name: string };

interface Sheet {
  readonly name: string;
  readonly path: string;
  readonly isHidden: boolean;
}

/** The number formats that every workbook has for dates and times. */
const DATE_FORMATS = [
  [14, 22],
  [27, 36],

  [50, 58],
];

export function isWorkbook(source: Source): boolean {
  if (!isZip(bytesOf(source, 4))) return false;
  const parts = new Package(bytesOf(source));
  const main = mainPart(parts);
  return (
    /\.xml$/i.test(main) && [...parts.relationships(main).values()].some(({ type, path }) => /sheet/i.test(type + path))
  );
}

function mainPart(parts: Package): string {
  return parts.find("", "officeDocument", "xl/workbook.xml");
}

/** The sheet that the option names, or else the only one with a table of numbers. */
export function tableSheet(bytes: Uint8Array, settings: Settings): SheetText {
  const book = openWorkbook(bytes, settings);
  settings.log.sheets.data = book.names;
  const sheet = chooseSheet(book, settings);
  settings.log.sheets.read = sheet.name;
  const { rows, columns } = sheet.hidden;
  const hidden = [...(rows > 0 ? [counted(rows, "row")] : []), ...(columns > 0 ? [counted(columns, "column")] : [])];
  if (hidden.length > 0)
    settings.log.note(
      `${hidden.join(" and ")} of the sheet ${rows + columns > 1 ? "are" : "is"} hidden or filtered out, and read all the same. Delete any that should not count.`,
    );
  return sheet;
}

function chooseSheet(book: Workbook, { sheet, labelSheet, log }: Settings): NamedSheet {
  if (sheet !== undefined) return book.named(sheet);
  const all = book.filled();
  const filled = all.length > 1 ? all.filter(({ name }) => name !== labelSheet) : all;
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
export function labelSheet(bytes: Uint8Array, { sheet, labelSheet: own, log }: Settings): SheetText {
  const book = openWorkbook(bytes);
  log.sheets.labels = book.names;
  if (own !== undefined) return book.named(own);
  const filled = book.filled();
  const others =
    filled.length > 1 ? filled.filter(({ name }) => name.toLowerCase() !== String(sheet).toLowerCase()) : filled;
  if (others.length === 1) return others[0];
  throw badFile(
    `The workbook has the sheets ${listed(others.map(({ name }) => name))}. Name the one with the labels with ${option("labelSheet")}.`,
    "labelSheet",
  );
}

/** Each sheet is given as tab-separated text, so that it is read as any other table is. */
interface Workbook {
  /** Of the sheets that are not hidden. */
  readonly names: readonly string[];
  /** By name, or by position. */
  named(sheet: string | number): NamedSheet;
  /** Those that are neither hidden nor empty. There is at least one. */
  filled(): NamedSheet[];
}

function openWorkbook(bytes: Uint8Array, style: SheetStyle = {}): Workbook {
  const parts = new Package(bytes);
  const main = mainPart(parts);
  const visitor =
    (type: string): Visit =>
    (own) =>
      parts.visit(parts.find(main, type, `xl/${type}.xml`), own);
  const { sheets, from1904 } = sheetsOf(parts, main);
  const book: Book = {
    strings: sharedStrings(visitor("sharedStrings")),
    dateStyles: dateStyles(visitor("styles")),
    from1904,
  };
  const read = ({ name, path }: Sheet): NamedSheet => ({ name, ...readSheet(parts.part(path), book, style) });
  return {
    names: sheets.filter(({ isHidden }) => !isHidden).map(({ name }) => name),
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
      const filled = shown.map(read).filter(({ source }) => source.size > 0);
      if (filled.length === 0) throw badFile("The workbook's sheets are empty. Check that it was saved whole.");
      return filled;
    },
  };
}

type Visit = (visitor: Visitor) => void;

function sheetsOf(parts: Package, main: string): { sheets: Sheet[]; from1904: boolean } {
  const paths = parts.relationships(main);
  const sheets: Sheet[] = [];
  let from1904 = false;
  parts.visit(main, {
    open(name, attribute) {
      if (name === "workbookPr") from1904 = /^(1|true)$/.test(attribute("date1904") ?? "");
      if (name !== "sheet") return;
      const isHidden = /hidden/i.test(attribute("state") ?? "");
      sheets.push({
        name: (attribute("name") ?? "").normalize(),
        path: paths.get(attribute("id"))?.path ?? "",
        isHidden,
      });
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
  visit({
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
  visit({
    open(name, attribute) {
      if (name === "cellXfs") inCellStyles = true;
      const id = Number(attribute("numFmtId"));
      if (name === "numFmt") codes.set(id, attribute("formatCode") ?? "");
      if (name !== "xf" || !inCellStyles) return;
      // Elapsed time, such as [h]:mm or mm:ss, is a measurement.
      const isDuration = /\[(h+|m+|s+)\]|^m+:s/i.test(codes.get(id) ?? "");
      const code = codes.get(id)?.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, "");
      styles.push(
        code === undefined
          ? DATE_FORMATS.some(([from, to]) => id >= from && id <= to)
          : !isDuration && /[dmyhs]/i.test(code) && !/general|[#?]/i.test(code),
      );
    },
    close(name) {
      if (name === "cellXfs") inCellStyles = false;
    },
  });
  return styles;
}
