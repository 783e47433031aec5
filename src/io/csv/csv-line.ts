import Papa from "papaparse";
import type { Label } from "../../core/interfaces.js";

/** One row as a line of CSV. A spreadsheet would run text that starts like a formula, so that gets an apostrophe. */
export function csvLine(row: readonly (Label | undefined)[]): string {
  return `${Papa.unparse([row], { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/, quotes: (cell) => /[;\t]/.test(cell) })}\n`;
}
