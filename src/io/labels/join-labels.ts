import { show } from "../../data/errors.js";
import { type ColumnRole, namedBy } from "../dataset.js";
import { isNewData, type Settings, type Table } from "../read-log.js";
import { badFile, badOption, option, within } from "../refusals.js";
import { isMissing } from "../table/cells.js";
import { LABEL_NAME } from "../table/headings.js";
import { columnsNamed, findColumn, listed } from "../table/names.js";
import { PREVIEW_ROWS } from "../table/role-report.js";
import { type Aligned, alignLines, requireCount } from "./align-lines.js";
import { holdsGroup, type LabelFile } from "./label-file.js";

const NAME = "The file of labels";

/** Gives a table the labels, and perhaps the groups, of a second file. */
export function joinLabels(table: Table, file: LabelFile, settings: Settings): Table {
  return within(NAME, () => {
    if (file.list === undefined) return fromColumns(table, file, alignLines(table, file, settings), settings);
    if (settings.label && !settings.target)
      throw badOption(`It is a bare list, with no columns. Leave out ${option("label")}.`, "label");
    requireCount(file.list.length, table, settings);
    const y = file.list;
    markUnlabelled(table, (row) => typeof y[row] === "number" && !Number.isFinite(y[row]), settings);
    return { ...table, y, labelSource: "the file of labels, in order" };
  });
}

function fromColumns(table: Table, file: LabelFile, { names, rows, key }: Aligned, settings: Settings): Table {
  const { log } = settings;
  const by = settings.target ? "target" : "label";
  const cellsAt = (at: number): string[] => rows.map((row) => row?.[at] ?? "");
  const hasGroup = settings.group !== undefined && holdsGroup(file, settings.group);
  const group = hasGroup ? findColumn(names, settings.group as string, "group") : -1;
  const ignored = new Set(settings.ignore?.flatMap((column) => columnsNamed(names, column)));
  let candidates = [...names.keys()].filter((at) => at !== key && at !== group && !ignored.has(at));
  // pandas and R write their row numbers under no heading.
  if (candidates.length > 1) candidates = candidates.filter((at) => names[at] !== "");
  const all = candidates;
  if (settings.label) candidates = [findColumn(names, settings.label, by)];
  else if (candidates.length > 1) candidates = candidates.filter((at) => LABEL_NAME.test(names[at] ?? ""));
  const label = candidates.length === 1 ? candidates[0] : -1;

  const verdictOf = (at: number): Pick<ColumnRole, "role" | "reason" | "cells"> => {
    if (at === label) return { role: "label", reason: settings.label ? namedBy("label") : "no other column could" };
    if (at === group) return { role: "group", reason: namedBy("group") };
    if (at === key) return { role: "id", reason: "it says which row each line is for" };
    if (ignored.has(at)) return { role: "left-out", reason: namedBy("ignore"), cells: cellsAt(at) };
    return { role: "annotation", reason: "it is in the file of labels", cells: cellsAt(at) };
  };
  log.roles = log.roles.concat(
    names.map((name, at) => {
      const preview = cellsAt(at).slice(0, PREVIEW_ROWS);
      return { name, position: at + 1, place: "labels", ...verdictOf(at), preview };
    }),
  );
  if (label < 0 && all.length === 0) throw badFile("It has no column left for the labels. Add one beside the ids.");
  if (label < 0) {
    const shown = listed(all.map((at) => names[at] || at + 1));
    throw badFile(
      `It has the columns ${shown}. Name the one with the ${settings.target ? "numbers" : "labels"} with ${option(by)}.`,
      by,
    );
  }
  if (label === group) throw badOption("One column cannot hold both the labels and the groups.", "group");

  const [y, groups] = [cellsAt(label), group < 0 ? undefined : cellsAt(group)];
  markUnlabelled(table, (row) => isMissing(y[row]), settings);
  for (const [row, cell] of isNewData(settings) ? [] : (groups ?? []).entries()) {
    if (isMissing(cell) && !log.unlabelled.has(row))
      log.fault(row, () => badFile(`It has no group for ${describeRow(table, row)}. Fill it in.`));
  }
  const order = key >= 0 && table.ids ? "by id" : "in order";
  return {
    ...table,
    y,
    groups: groups ?? table.groups,
    labelSource: `column ${show(names[label] ?? label + 1)} of the file of labels, ${order}`,
  };
}

function markUnlabelled(table: Table, lacksLabel: (row: number) => boolean, { log }: Settings): void {
  for (let row = 0; row < table.X.rows; row++) {
    if (!lacksLabel(row)) continue;
    const advice = `Fill it in, or pass over such rows with ${option("skipUnlabelled")}.`;
    log.unlabelled.set(row, () =>
      badFile(`${NAME}: It has no label for ${describeRow(table, row)}. ${advice}`, "skipUnlabelled"),
    );
  }
}

function describeRow({ ids }: Table, row: number): string {
  return ids ? show(ids[row]) : `row ${row + 1}`;
}
