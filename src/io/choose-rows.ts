import { counted, show } from "../data/errors.js";
import type { Label } from "../data/interfaces.js";
import { isNewData, type Settings, type Table } from "./read-log.js";
import { badFile, badOption, option } from "./refusals.js";
import { listed, numberKey, rejoined } from "./table/names.js";
import { countMissing, without } from "./table/reshape.js";

/** Drops the rows that `classes` and `skipUnlabelled` pass over, then refuses the first fault in the others. */
export function chooseRows(table: Table, settings: Settings): Table {
  const { log, classes, skipUnlabelled } = settings;
  const dropped = new Set(classes || skipUnlabelled ? log.unlabelled.keys() : []);
  if (table.y === undefined && (classes || skipUnlabelled)) {
    const needy = classes ? "classes" : "skipUnlabelled";
    throw badOption(
      `No labels were found for ${option(needy)} to go by. Name their column with ${option("label")}.`,
      "label",
    );
  }
  if (dropped.size > 0) log.note(`Passed over ${counted(dropped.size, "row")} with no label${which(table, dropped)}.`);
  if (classes && table.y) {
    const others = rowsOfOtherClasses(table.y, classes, dropped);
    const names = [...new Set(others.map((row) => table.y?.[row]))];
    if (others.length > 0) log.note(`Passed over ${counted(others.length, "row")} labelled ${listed(names, 5)}.`);
    for (const row of others) dropped.add(row);
  }
  if (log.unlabelled.size === table.X.rows && (dropped.size > 0 || (table.X.rows > 1 && !isNewData(settings))))
    throw badFile(
      `No row has a label in ${table.labelSource}. Fill them in, or take them from another column.`,
      "label",
    );
  for (const faults of isNewData(settings) ? [log.faults] : [log.unlabelled, log.faults]) {
    for (const [row, refusal] of faults) if (!dropped.has(row)) throw refusal();
  }
  if (dropped.size === 0) return table;

  const rest = <Cell>(cells: readonly Cell[] | undefined): Cell[] | undefined =>
    cells?.filter((_, row) => !dropped.has(row));
  log.roles = log.roles.map((column) => (column.cells ? { ...column, cells: rest(column.cells) } : column));
  const X = without(table.X, dropped, new Set());
  const missing = table.missing === 0 ? 0 : countMissing(X);
  return { ...table, X, y: rest(table.y), ids: rest(table.ids), groups: rest(table.groups), missing };
}

function rowsOfOtherClasses(y: readonly Label[], classes: readonly Label[], unlabelled: ReadonlySet<number>): number[] {
  const key = (label: Label): string => numberKey(String(label).normalize()).replace(/^\+(?=\d+$)/, "");
  const labelled = [...y.keys()].filter((row) => !unlabelled.has(row));
  const present = [...new Set(labelled.map((row) => String(y[row])))];
  // 1.1 and 1.10 are two classes where both are there, so an exact spelling comes first.
  const wanted = rejoined(classes, present).flatMap((label) => {
    const found = present.includes(String(label)) ? [String(label)] : present.filter((own) => key(own) === key(label));
    if (found.length > 0) return found;
    throw badOption(`No row is labelled ${show(label)}. The labels are ${listed(present)}.`, "classes");
  });
  const kept = new Set(wanted);
  return labelled.filter((row) => !kept.has(String(y[row])));
}

function which({ ids }: Table, rows: ReadonlySet<number>): string {
  return ids
    ? `: ${listed(
        [...rows].map((row) => ids[row]),
        5,
      )}`
    : "";
}
