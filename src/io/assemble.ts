import { show } from "../data/errors.js";
import type { Label } from "../data/interfaces.js";
import { chooseRows } from "./choose-rows.js";
import type { ColumnRole, Dataset } from "./dataset.js";
import { isOfFiles } from "./dataset.js";
import { joinLabels } from "./labels/join-labels.js";
import { readLabelFile, settingsBeside } from "./labels/label-file.js";
import { groupAdvice, looksLikeGroups } from "./leaks/likely-groups.js";
import { isNewData, type Settings, type Table } from "./read-log.js";
import { badFile, within } from "./refusals.js";
import { rowIds } from "./row-ids.js";
import { typedLabels } from "./table/cells.js";
import { toSparse } from "./table/reshape.js";
import { areMeasurements, asLabelSettings, requireVaryingTarget, wantsNumbers, withNumbers } from "./target.js";

/** The steps that every format shares, around its own reader: the file of labels, the choice of rows, and the notes. */
export function assemble(settings: Settings, read: (settings: Settings) => Table): Dataset {
  const { log } = settings;
  try {
    const labelled = assembleLabelled(asLabelSettings(settings), read);
    const dataset = { ...labelled, ...rowIds(labelled, settings) };
    return dataset.numbers ? { ...dataset, roles: dataset.roles?.map(asTarget) } : dataset;
  } catch (error) {
    if (wantsNumbers(settings)) log.roles = log.roles.map(asTarget);
    throw error;
  }
}

function asTarget(column: ColumnRole): ColumnRole {
  return column.role === "label"
    ? { ...column, role: "target", reason: column.reason.replace("label option", "target option") }
    : column;
}

function assembleLabelled(settings: Settings, read: (settings: Settings) => Table): Dataset {
  const { log, labels } = settings;
  const inLabels = <Result>(step: () => Result): Result => within("The file of labels", step);
  const file = labels && inLabels(() => readLabelFile(labels, settings));
  const found = read(file ? settingsBeside(file, settings) : settings);
  const labelled = file ? joinLabels({ ...found, numbers: undefined }, file, settings) : found;
  const table = chooseRows(
    wantsNumbers(settings) || labelled.numbers ? withNumbers(labelled, settings) : labelled,
    settings,
  );
  requireGroupsSettled(table, settings);
  const y = table.y && !table.numbers ? classLabels(table.y, isOfFiles(table.format) && !file, settings) : table.y;
  if (!table.numbers) noteAlikeLabels(y ?? [], settings);
  else if (!isNewData(settings)) requireVaryingTarget(table);
  return {
    ...table,
    X: settings.sparse === true ? toSparse(table.X) : table.X,
    y,
    groups: table.groups && typedLabels(table.groups),
    notes: log.notes.map(({ message }) => message),
    remarks: log.notes,
    roles: log.roles.length > 0 ? log.roles : undefined,
  };
}

/** Numbers that are known to name classes, as folders do, stay text where a classifier would refuse them as measurements. */
function classLabels(cells: readonly Label[], areFolders: boolean, { target }: Settings): Label[] {
  return (areFolders || target === false) && areMeasurements(cells) ? cells.map(String) : typedLabels(cells);
}

/** Passing over a column of patients would put a patient's rows on both sides of a split, so the caller must choose. */
function requireGroupsSettled({ y, groups }: Table, settings: Settings): void {
  if (y === undefined || groups !== undefined || isNewData(settings)) return;
  const { roles } = settings.log;
  const at = roles.findIndex(
    ({ reason, place, name, cells }) =>
      reason === "it holds words" && place !== "labels" && cells && looksLikeGroups(name, cells, y),
  );
  if (at < 0) return;
  roles[at] = { ...roles[at], suggested: "group" };
  throw badFile(groupAdvice(roles[at], roles[at].cells ?? []), "group");
}

/** "Tumour" beside "tumour" is most often a slip, but "A" and "a" are two letters, so they stay apart. */
function noteAlikeLabels(y: readonly Label[], { log }: Settings): void {
  const spellings = new Map<string, Label>();
  for (const label of new Set(y)) {
    const plain = String(label)
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\s|\.$/g, "");
    if (spellings.has(plain)) {
      log.note(
        `The labels ${show(spellings.get(plain))} and ${show(label)} are two classes. If they are one, spell them alike.`,
      );
      return;
    }
    spellings.set(plain, label);
  }
}
