import { counted, EvofeatError, show } from "../data/errors.js";
import type { Label } from "../data/interfaces.js";
import { type Encoded, encodeLabels } from "../data/labels.js";
import { measuredOf, numbersOf } from "../data/measured.js";
import { type ColumnRole, type Dataset, isOfFiles, type Note, namedBy } from "./dataset.js";
import { findInformativeColumns, findTargetCopies } from "./leaks/informative-columns.js";
import { groupAdvice, looksLikeGroups } from "./leaks/likely-groups.js";
import { findNearDuplicates } from "./leaks/near-duplicates.js";
import { option } from "./refusals.js";
import { listed } from "./table/names.js";
import { denseCore } from "./table/reshape.js";

/** A reason to distrust a score on a dataset, with its remedy. */
export interface Leak extends Note {
  readonly kind: "counter" | "gives-class" | "repeated-ids" | "likely-group" | "near-duplicates" | "distinct-labels";
}

/** Looks for what makes a held-out score too high. It fits nothing, and its time is in proportion to the table. */
export function findLeaks(dataset: Dataset): Leak[] {
  const { y } = dataset;
  if (y === undefined) return [];
  const labels = dataset.numbers ? measuredOf(Float64Array.from(y as number[])) : encodeLabels(y);
  const classes = labels.classes.length;
  if (y.length >= 4 && classes >= 0.75 * y.length)
    return [{ kind: "distinct-labels", message: distinctLabels(dataset, classes), option: "label" }];
  const columns =
    (classes < 2 && !dataset.numbers) || dataset.imageSize || dataset.series ? [] : suspectColumns(dataset, labels);
  const grouping = dataset.groups ? [] : [...repeatedIds(dataset), ...likelyGroups(dataset, y)];
  const leaks = [...columns, ...grouping];
  const isExplained = dataset.groups || leaks.some((leak) => leak.option === "group");
  return isExplained ? leaks : [...leaks, ...nearDuplicates(dataset, labels)];
}

/** Refuses a dataset in which no held-out row could be of a class that was learned. */
export function requireScorable(dataset: Dataset): void {
  const { y = [] } = dataset;
  if (dataset.numbers || y.length < 2 || new Set(y).size < y.length) return;
  const message = `Every class has one row, so nothing can be scored. ${distinctLabels(dataset, y.length)}`;
  throw new EvofeatError("INVALID_LABELS", message, { option: "label" });
}

function distinctLabels({ X, labelSource, format }: Dataset, classes: number): string {
  const remedy = isOfFiles(format)
    ? "Put each class's files in a folder of its own"
    : "Take the labels from the column that holds the classes";
  return (
    `The labels${labelSource ? `, from ${labelSource},` : ""} have ${classes} different values in ${X.rows} rows, ` +
    `as ids or measurements would. ${remedy}, or add rows to each class.`
  );
}

function repeatedIds({ ids, roles, y = [] }: Dataset): Leak[] {
  const present = ids?.filter((id) => id !== "") ?? [];
  const distinct = new Set(present).size;
  if (distinct === present.length) return [];
  const column =
    roles?.find(({ role, place }) => role === "id" && place === "labels") ?? roles?.find(({ role }) => role === "id");
  const isAcross = column?.place !== "labels" && roles?.some(({ place }) => place === "line");
  if (column === undefined || isAcross) {
    const message =
      `The samples have ${counted(distinct, "id")} in ${y.length} rows. Scores are too high if rows of one sample are split ` +
      `between training and testing. List the ids in a file of labels, and name that column with ${option("group")}.`;
    return [{ kind: "repeated-ids", message, option: "group" }];
  }
  return [{ kind: "repeated-ids", message: groupAdvice(column, ids ?? []), option: "group", column: keyOf(column) }];
}

function likelyGroups({ roles = [] }: Dataset, y: readonly Label[]): Leak[] {
  const column = roles.find(({ name, cells }) => cells?.length === y.length && looksLikeGroups(name, cells, y));
  if (column === undefined) return [];
  const undo = column.reason === namedBy("ignore") ? " Do that in place of ignoring it." : "";
  return [
    {
      kind: "likely-group",
      message: groupAdvice(column, column.cells ?? []) + undo,
      option: "group",
      column: keyOf(column),
    },
  ];
}

function nearDuplicates({ X, ids, format }: Dataset, labels: Encoded): Leak[] {
  const found = findNearDuplicates(denseCore(X).core, labels);
  if (found === undefined) return [];
  const rows = listed(found.pair.map((row) => ids?.[row] ?? row + 1));
  const where = isOfFiles(format) ? "a column of a file of labels" : "a column";
  const message =
    `About ${Math.round(100 * found.share)}% of the rows have a near copy, such as rows ${rows}. Scores are too high ` +
    `if repeats of one sample are split between training and testing. Remove the copies, or say in ${where} which ` +
    `rows belong together and name it with ${option("group")}.`;
  return [{ kind: "near-duplicates", message, option: "group" }];
}

function suspectColumns({ X, featureNames, roles, groups }: Dataset, labels: Encoded): Leak[] {
  const measured = roles?.filter(({ role }) => role === "measurement") ?? [];
  const values = numbersOf(labels);
  const { core, places } = denseCore(X);
  const found = values ? findTargetCopies(core, values) : findInformativeColumns(core, labels, groups !== undefined);
  const leaks = found.map(({ column: at, tell }): Leak => {
    const column = places[at];
    const own = measured.length === X.columns ? measured[column] : undefined;
    const feature = own?.name === "" ? undefined : featureNames?.[column];
    // A nominal attribute is left out by its own name, and not by that of one of its values.
    const name = (own ? undefined : measured.find((role) => feature?.startsWith(`${role.name}=`))?.name) ?? feature;
    const suspect = { name, position: own?.position ?? column + 1, place: "column" as const };
    const key = keyOf(suspect);
    if (tell === "groups") {
      const cells = Array.from({ length: X.rows }, (_, row) => core.values[row * core.columns + at]);
      return { kind: "likely-group", message: groupAdvice(suspect, cells), option: "group", column: key };
    }
    const facts =
      tell === "order"
        ? "only rises or only falls from row to row, as a row number or a time does. Where rows are sorted by class, " +
          "that gives the class away. Unless it is a measurement"
        : `alone gives the ${values ? "target" : "class"}. If it was made from the ${values ? "target" : "labels"}, or will not be known for new rows`;
    const message = `Column ${name ? show(name) : key} ${facts}, leave it out with ${option("ignore")}.`;
    return { kind: tell === "order" ? "counter" : "gives-class", message, option: "ignore", column: key };
  });
  return [...new Map(leaks.map((leak) => [leak.message, leak])).values()];
}

function keyOf({ name, position }: Pick<ColumnRole, "name" | "position">): string {
  return name || String(position);
}
