import type { Label } from "../../data/interfaces.js";

export type Decimal = "." | ",";

/** Those that start with # are a spreadsheet's errors. */
const MISSING =
  /^(|na|n\/a|<na>|-?nan|null|\?|#(n\/a|nv|div\/0!|value!|ref!|num!|null!|name\?|(spill|calc|field|blocked|connect|busy|unknown|python|ref|wert|zahl|valeur|nombre)!|getting_data))$/i;
const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = {
  ".": /^[-+]?[1-9]\d{0,2}([,'’\s]\d{3})+(\.\d*)?$/,
  ",": /^[-+]?[1-9]\d{0,2}([.'’\s]\d{3})+(,\d*)?$/,
};

export function isMissing(cell: string): boolean {
  return MISSING.test(cell.trim());
}

/** A cell's number, NaN where it is missing, or undefined where it is text. */
export function parseNumber(cell: string, decimal: Decimal = "."): number | undefined {
  if (decimal === "." && PLAIN.test(cell)) return Number(cell);
  let text = cell.trim().replaceAll("−", "-");
  if (GROUPED[decimal].test(text)) text = text.replace(decimal === "." ? /[,'’\s]/g : /[.'’\s]/g, "");
  if (decimal === ",") {
    if (text.includes(".")) return undefined;
    text = text.replace(",", ".");
  }
  if (PLAIN.test(text)) return Number(text);
  if (MISSING.test(text)) return Number.NaN;
  if (/^(true|false)$/i.test(text)) return text.length === 4 ? 1 : 0;
  if (/^[-+]?inf(inity)?$/i.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  return undefined;
}

/** Whether a cell is a number under either decimal mark. */
export function isNumber(cell: string): boolean {
  const value = parseNumber(cell) ?? parseNumber(cell, ",");
  return value !== undefined && !Number.isNaN(value);
}

export function isText(cell: string): boolean {
  return !isNumber(cell) && !isMissing(cell);
}

export function hasFraction(cell: string): boolean {
  return /[.,]\d*[1-9]/.test(cell) && isNumber(cell) && !Number.isInteger(parseNumber(cell) ?? 0.5);
}

/** Whether cells hold words and not numbers: all different, or with repeats. */
export function kindOfText(cells: readonly string[]): "distinct" | "repeated" | undefined {
  if (cells.length > 2 && cells.slice(0, 3).every(isNumber)) return undefined;
  // An amount with a unit or a sign of currency is a number written wrongly, and no name.
  const isAmount = (cell: string): boolean => !/\p{L}/u.test(cell) && /[%$€£]/.test(cell);
  const present = cells.filter((cell) => !isMissing(cell));
  const values = [...new Set(present)];
  const words = values.filter(isText);
  // A few numbers among many words are names too, such as the dates that Excel makes of gene symbols.
  if (words.length <= 4 * (values.length - words.length) || words.every(isAmount)) return undefined;
  return values.length === present.length ? "distinct" : "repeated";
}

/** A name or a label to keep. It is copied, since a slice would keep its whole line in memory. */
export function tidy(cell: string): string {
  const text = cell.trim().normalize();
  return text.length > 12 ? structuredClone(text) : text;
}

/** Numbers where every label is one and none would lose its spelling (007, 1.10), so that all formats agree. */
export function typedLabels(labels: readonly Label[]): Label[] {
  const distinct = [...new Set(labels)];
  const whole = /^[-+]?(0|[1-9]\d{0,14})([.,]0+)?$|^-?\d\.\d+e\+0\d$/;
  const toNumber = (label: Label): number => Number(String(label).replace(/,0+$/, "")) + 0;
  const isNumeric = (label: Label): boolean =>
    typeof label === "string" &&
    Number.isFinite(toNumber(label)) &&
    (whole.test(label) || String(toNumber(label)) === label);
  return distinct.every(isNumeric) ? labels.map(toNumber) : [...labels];
}
