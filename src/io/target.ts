// A regression's numbers are found as labels are, and are then read as numbers.

import { counted, EvofeatError, show } from "../data/errors.js";
import type { Label } from "../data/interfaces.js";
import { encodeLabels, looksMeasured } from "../data/labels.js";
import { View } from "../data/view.js";
import type { Dataset, ReadOptions } from "./dataset.js";
import { type ColumnRole, isOfFiles } from "./dataset.js";
import { isNewData, type Settings, type Table } from "./read-log.js";
import { badFile, badOption, option } from "./refusals.js";
import { type Decimal, isNumber, parseNumber } from "./table/cells.js";

const MOST_LIKELY_CLASSES = 10;

/** The settings under which the readers, which know only labels, find the target. */
export function asLabelSettings(settings: Settings): Settings {
  const { target, label, classes } = settings;
  if (target && classes) throw badOption(`A target has no classes. Leave out ${option("classes")}.`, "classes");
  if (typeof target === "boolean" || target === undefined) return settings;
  if (label === undefined || label === false) return { ...settings, label: target };
  throw badOption(
    `Name either the classes, with ${option("label")}, or the numbers to predict, with ${option("target")}.`,
    "target",
  );
}

export function wantsNumbers({ target, like }: ReadOptions): boolean {
  return target === undefined ? like?.numbers === true : target !== false;
}

/** The table with numbers for its labels. A training row's text is a fault. A new row's is NaN, with a note. */
export function withNumbers(table: Table, settings: Settings): Table {
  const { y: cells, labelSource, ids } = table;
  const { log } = settings;
  const marked = { ...table, numbers: true, reading: { ...table.reading, numbers: true } };
  if (cells === undefined) return marked;
  const decimal = decimalOf(
    cells,
    settings.decimal ?? (settings.labels ? undefined : table.dialect?.decimal),
    labelSource,
  );
  const texts: number[] = [];
  const y = cells.map((cell, row) => {
    const value = parseNumber(String(cell), decimal);
    if (Number.isFinite(value)) return value as number;
    if (!log.unlabelled.has(row)) texts.push(row);
    return Number.NaN;
  });
  const describe = (row: number): string =>
    `The target, ${labelSource}, is ${show(cells[row])} in row ${row + 1}${ids ? `, ${show(ids[row])}` : ""}.`;
  if (!isNewData(settings)) {
    const advice = `Write a finite number there, or empty the cell and set ${option("skipUnlabelled")}. If the column holds classes, name it with ${option("label")}.`;
    for (const row of texts) log.fault(row, () => badFile(`${describe(row)} ${advice}`));
  } else if (texts.length > 0 && y.some(Number.isFinite)) {
    log.note(`${describe(texts[0])} Such rows count as having none: ${counted(texts.length, "row")}.`);
  }
  return { ...marked, y };
}

/** The table's own mark, where it shows one. Otherwise the point, unless the cells need the comma. */
function decimalOf(cells: readonly Label[], known: Decimal | undefined, source: string | undefined): Decimal {
  const withComma = cells.map(String).filter((cell) => cell.includes(",") && isNumber(cell));
  if (known !== undefined || withComma.length === 0) return known ?? ".";
  if (withComma.some((cell) => parseNumber(cell, ".") === undefined)) return ",";
  if (cells.some((cell) => isNumber(String(cell)) && parseNumber(String(cell), ",") === undefined)) return ".";
  throw badFile(
    `In the target, ${source}, the comma of ${show(withComma[0])} may mark decimals or thousands. Say which with ${option("decimal")}.`,
    "decimal",
  );
}

export function requireVaryingTarget({ y, labelSource }: Table): void {
  if (y === undefined || y.length < 2 || y.some((value) => value !== y[0])) return;
  throw badFile(
    `The target, ${labelSource}, is ${y[0]} in every row, from row 1 to row ${y.length}, so there is nothing to predict. Name another column.`,
    "target",
  );
}

/** Whether labels are numbers, however they are spelt, that are more likely measurements than classes. 007 is a name. */
export function areMeasurements(y: readonly Label[]): boolean {
  const cells = [...new Set(y)].map(String);
  if (!cells.every((cell) => isNumber(cell) && !/^0\d/.test(cell))) return false;
  const numbers = y.map((label) => parseNumber(String(label)) ?? (parseNumber(String(label), ",") as number));
  return numbers.every(Number.isFinite) && looksMeasured(encodeLabels(numbers));
}

/** Refuses to take measurements for classes, unless the reader was told that they are, or found them in images' paths. */
export function refuseMeasuredLabels(
  { y, labelSource = "", numbers, format }: Dataset,
  { target }: Pick<ReadOptions, "target">,
): void {
  const areFolders = isOfFiles(format) && !labelSource.includes("file of labels");
  if (y === undefined || numbers || target === false || areFolders || !areMeasurements(y)) return;
  throw new EvofeatError(
    "INVALID_LABELS",
    `The labels, from ${labelSource}, are ${new Set(y).size} different numbers in ${y.length} rows, as measurements would be. ` +
      `To predict a number, name it with ${option("target")}. If they are the names of classes, put a letter before each, or give the command --no-target.`,
    { option: "target" },
  );
}

/** The last column, or else the first, where it holds a few whole numbers that all repeat. Such a column is never taken for the labels unasked. */
export function likelyLabels({ X, roles = [] }: Dataset): ColumnRole | undefined {
  const measured = roles.filter(({ role }) => role === "measurement");
  const view = View.of(X);
  const isLikely = (column: number): boolean => {
    const { values } = view.selectColumns([column]).toDense();
    const counts = values.every(Number.isInteger) ? encodeLabels(values).counts : [];
    return counts.length > 1 && counts.length <= MOST_LIKELY_CLASSES && counts.every((count) => count > 1);
  };
  return measured.length === X.columns ? measured[[X.columns - 1, 0].find(isLikely) ?? -1] : undefined;
}
