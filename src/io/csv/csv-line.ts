import Papa from "papaparse";
import type { Label } from "../../core/interfaces.js";
import type { Dataset } from "../dataset.js";

export interface CsvStyle {
  /** What the file starts with. */
  readonly mark: string;
  readonly separator: string;
  readonly decimal: "." | ",";
}

/** Excel needs a byte order mark to know UTF-8, and the separator and decimal mark of its user's own files. */
export function excelStyle({ dialect }: Pick<Dataset, "dialect">): CsvStyle {
  const decimal = dialect?.decimal ?? (dialect?.separator === ";" ? "," : ".");
  const isUsable = dialect !== undefined && dialect.separator !== " ";
  return { mark: "\uFEFF", separator: isUsable ? dialect.separator : decimal === "," ? ";" : ",", decimal };
}

/** One row as a line of CSV. A spreadsheet would run text that starts like a formula, so that gets an apostrophe. */
export function csvLine(row: readonly (Label | undefined)[], style?: CsvStyle): string {
  // Papa Parse takes an object's text as it is, where a string such as "-1,5" would get the apostrophe.
  const withComma = (cell: Label | undefined): unknown =>
    typeof cell === "number" ? { toString: (): string => String(cell).replace(".", ",") } : cell;
  const line = Papa.unparse([style?.decimal === "," ? row.map(withComma) : row], {
    delimiter: style?.separator,
    escapeFormulae: /^\s*[=+\-@]|^[\t\r]/,
    quotes: (cell) => typeof cell === "string" && /[,;\t]/.test(cell),
  });
  return `${line}\n`;
}
