import Papa from "papaparse";
import type { Label } from "../../data/interfaces.js";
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
  const { separator = ",", decimal = "." } = style ?? {};
  const write = (cells: readonly (Label | undefined)[]): string =>
    Papa.unparse([cells], {
      delimiter: separator,
      escapeFormulae: /^\s*[=+\-@]|^[\t\r]/,
      quotes: (cell) => /[,;\t]/.test(cell) || (cell === "" && row.length === 1),
    });
  // Papa Parse would take "-1,5" for text, and give it the apostrophe.
  const withComma = (number: number): string => {
    const text = String(number).replace(".", ",");
    return text.includes(separator) ? `"${text}"` : text;
  };
  if (decimal === ".") return `${write(row)}\n`;
  return `${row.map((cell) => (typeof cell === "number" ? withComma(cell) : write([cell]))).join(separator)}\n`;
}
