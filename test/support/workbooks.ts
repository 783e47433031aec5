import { zipSync } from "fflate";
import { utf8 } from "./files.js";

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/**
 * An XLSX file with a sheet for each entry, whose rows start in column A. A name that starts with a dot is hidden.
 * A cell is a number, a string, a boolean, null for none, `{ date: days }` or `{ xml }` for all after its address.
 */
export function xlsx(sheets, level = 6) {
  const strings = [];
  const cell = (value, address) => {
    if (value === null) return "";
    if (typeof value === "number") return `<c r="${address}"><v>${value}</v></c>`;
    if (typeof value === "boolean") return `<c r="${address}" t="b"><v>${Number(value)}</v></c>`;
    if (typeof value === "string") return `<c r="${address}" t="s"><v>${strings.push(value) - 1}</v></c>`;
    return `<c r="${address}" ${value.xml ?? `s="1"><v>${value.date}</v>`}</c>`;
  };
  const row = (cells, at) =>
    `<row r="${at + 1}">${cells.map((value, column) => cell(value, `${String.fromCharCode(65 + column)}${at + 1}`)).join("")}</row>`;
  const each = (write) => Object.keys(sheets).map(write).join("");
  const parts = {
    ...Object.fromEntries(
      Object.values(sheets).map((rows, at) => [
        `xl/worksheets/s${at}.xml`,
        `<worksheet><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`,
      ]),
    ),
    "xl/workbook.xml": `<workbook><sheets>${each((name, at) => `<sheet name="${name}" r:id="r${at}"${name[0] === "." ? ' state="hidden"' : ""}/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, at) => `<Relationship Id="r${at}" Target="worksheets/s${at}.xml"/>`)}</Relationships>`,
    "xl/sharedStrings.xml": `<sst>${strings.map((text) => `<si><t>${escaped(text)}</t></si>`).join("")}</sst>`,
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
  };
  const entries = Object.entries(parts).map(([name, xml]) => [name, utf8(xml)]);
  return zipSync(Object.fromEntries(entries), { level, mtime: "2020-01-01T12:00" });
}
