import type { Dense } from "../core/dense.js";
import { counted, EvofeatError, show } from "../core/errors.js";
import type { Label } from "../core/interfaces.js";
import { type Encoded, encodeLabels } from "../core/labels.js";
import type { ColumnRole, Dataset, Note } from "./dataset.js";
import { chanceOfOneClass, groupAdvice, looksLikeGroups } from "./likely-groups.js";
import { findNearDuplicates } from "./near-duplicates.js";
import { option } from "./refusals.js";
import { listed } from "./table/names.js";

/** A reason to distrust a score on a dataset, with its remedy. */
export interface Leak extends Note {
  readonly kind: "counter" | "gives-class" | "repeated-ids" | "likely-group" | "near-duplicates" | "distinct-labels";
}

/** Where more columns than this do the same, that is the nature of the data and no slip. */
const MOST_SUSPECTS = 3;
/** A column is named only if chance would give one like it in fewer tables than this. */
const FALSE_ALARMS = 0.001;

/** Looks for what makes a held-out score too high. It fits nothing, and its time is in proportion to the table. */
export function findLeaks(dataset: Dataset): Leak[] {
  const { y } = dataset;
  if (y === undefined) return [];
  const labels = encodeLabels(y);
  const classes = labels.classes.length;
  if (y.length >= 4 && classes >= 0.75 * y.length)
    return [{ kind: "distinct-labels", message: distinctLabels(dataset, classes), option: "label" }];
  const columns = classes < 2 || dataset.imageSize ? [] : suspectColumns(dataset, y, labels);
  const grouping = dataset.groups ? [] : [...repeatedIds(dataset), ...likelyGroups(dataset, y)];
  const leaks = [...columns, ...grouping];
  const isExplained = dataset.groups || leaks.some((leak) => leak.option === "group");
  return isExplained ? leaks : [...leaks, ...nearDuplicates(dataset, labels)];
}

/** Refuses a dataset in which no held-out row could be of a class that was learned. */
export function requireScorable(dataset: Dataset): void {
  const { y = [] } = dataset;
  if (y.length < 2 || new Set(y).size < y.length) return;
  const message = `Every class has one row, so nothing can be scored. ${distinctLabels(dataset, y.length)}`;
  throw new EvofeatError("INVALID_LABELS", message, { option: "label" });
}

function distinctLabels({ X, labelSource, format }: Dataset, classes: number): string {
  const remedy =
    format === "images"
      ? "Put each class's images in a folder of its own"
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
  const undo = column.reason === "the ignore option names it" ? " Do that in place of ignoring it." : "";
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
  const found = findNearDuplicates(X, labels);
  if (found === undefined) return [];
  const rows = listed(found.pair.map((row) => ids?.[row] ?? row + 1));
  const where = format === "images" ? "a column of a file of labels" : "a column";
  const message =
    `About ${Math.round(100 * found.share)}% of the rows have a near copy, such as rows ${rows}. Scores are too high ` +
    `if repeats of one sample are split between training and testing. Remove the copies, or say in ${where} which ` +
    `rows belong together and name it with ${option("group")}.`;
  return [{ kind: "near-duplicates", message, option: "group" }];
}

function suspectColumns(dataset: Dataset, y: readonly Label[], labels: Encoded): Leak[] {
  const { X, featureNames, roles, groups } = dataset;
  const measured = roles?.filter(({ role }) => role === "measurement");
  const sameClass = chanceOfOneClass(y);
  const isTelling = X.columns * chanceOfSeparation(labels) < FALSE_ALARMS;
  const found = new Map<Leak["kind"] | "copy", number[]>();
  for (let column = 0; column < X.columns; column++) {
    const levels = levelsOf(X, column, labels);
    // Each repeat of a value that keeps to its class is as unlikely as two rows sharing a class.
    const isBound =
      levels !== undefined && X.columns * sameClass ** (X.rows - levels.count - 3 * levels.strays) < FALSE_ALARMS;
    let kind: Leak["kind"] | "copy" | undefined;
    if (levels?.count === labels.classes.length && levels.strays === 0 && (isBound || X.columns < 10)) kind = "copy";
    else if (isBound && levels.count <= Math.max(4, labels.classes.length + 1)) kind = "copy";
    else if (
      isBound &&
      !groups &&
      levels.count <= X.rows / 2 &&
      !(isTelling && separates(X, column, labels) && !isStepped(X, column))
    )
      kind = "likely-group";
    else if (X.rows >= 10 && isMonotone(X, column)) kind = "counter";
    else if (isTelling && separates(X, column, labels)) kind = "gives-class";
    if (kind !== undefined)
      found
        .set(kind, found.get(kind) ?? [])
        .get(kind)
        ?.push(column);
  }
  return [...found]
    .flatMap(([kind, columns]) =>
      (columns.length > MOST_SUSPECTS ? [] : columns).map((column): Leak => {
        const own = measured?.length === X.columns ? measured[column] : undefined;
        const name = own?.name === undefined ? featureNames?.[column] : own.name && featureNames?.[column];
        // A nominal attribute is left out by its own name, and not by that of one of its values.
        const parent = own || !name ? undefined : measured?.find((role) => name.startsWith(`${role.name}=`));
        const suspect = { name: parent?.name ?? name, position: own?.position ?? column + 1, place: "column" as const };
        const title = `Column ${suspect.name ? show(suspect.name) : suspect.position}`;
        const leaveOut = `leave it out with ${option("ignore")}`;
        if (kind === "likely-group") {
          const cells = Array.from({ length: X.rows }, (_, row) => X.values[row * X.columns + column]);
          return { kind, message: groupAdvice(suspect, cells), option: "group", column: keyOf(suspect) };
        }
        const message =
          kind === "counter"
            ? `${title} only rises or only falls from row to row, as a row number or a time does. Where rows are sorted by class, that gives the class away. Unless it is a measurement, ${leaveOut}.`
            : `${title} alone gives the class. If it was made from the labels, or will not be known for new rows, ${leaveOut}.`;
        return { kind: kind === "copy" ? "gives-class" : kind, message, option: "ignore", column: keyOf(suspect) };
      }),
    )
    .filter((leak, at, all) => all.findIndex(({ message }) => message === leak.message) === at);
}

/** How many values a column has, and how many rows are not of their value's commonest class. Undefined if those are many. */
function levelsOf(
  { rows, columns, values }: Dense,
  column: number,
  { classOf, counts }: Encoded,
): { count: number; strays: number } | undefined {
  const tolerated = Math.min(rows / 30, counts.reduce((least, count) => Math.min(least, count)) / 10);
  const levels = new Map<number, { counts: Map<number, number>; most: number }>();
  let agreeing = 0;
  for (let row = 0; row < rows; row++) {
    const value = values[row * columns + column];
    const level = levels.get(value) ?? { counts: new Map<number, number>(), most: 0 };
    const count = (level.counts.get(classOf[row]) ?? 0) + 1;
    level.counts.set(classOf[row], count);
    if (count > level.most) [level.most, agreeing] = [count, agreeing + 1];
    levels.set(value, level);
    // Measurements give themselves away at once, by fractions that do not repeat.
    const isMeasured = row >= 16 && levels.size > row && !Number.isInteger(value);
    if (row + 1 - agreeing > tolerated || levels.size > rows / 2 || isMeasured) return undefined;
  }
  return { count: levels.size, strays: rows - agreeing };
}

function isMonotone({ columns, values }: Dense, column: number): boolean {
  const direction = values[columns + column] - values[column];
  for (let at = columns + column; at < values.length; at += columns)
    if (!(direction * (values[at] - values[at - columns]) > 0)) return false;
  return true;
}

/** Whether equal values stand together, as in 1, 1, 1, 2, 2, 2. */
function isStepped({ rows, columns, values }: Dense, column: number): boolean {
  let repeats = 0;
  for (let at = columns + column; at < values.length; at += columns) if (values[at] === values[at - columns]) repeats++;
  return repeats >= rows / 2;
}

/** Whether each class has a range of the column to itself. */
function separates({ rows, columns, values }: Dense, column: number, { classOf, classes }: Encoded): boolean {
  const ranges = classes.map(() => ({ least: Infinity, most: -Infinity }));
  for (let row = 0; row < rows; row++) {
    const [value, range] = [values[row * columns + column], ranges[classOf[row]]];
    if (value < range.least) range.least = value;
    if (value > range.most) range.most = value;
    const other = ranges[classOf[Math.max(0, row - 1)]];
    if (other !== range && other.least <= range.most && range.least <= other.most) return false;
  }
  ranges.sort((a, b) => a.least - b.least);
  return ranges.every(({ least, most }, at) => least <= most && (at === 0 || least > ranges[at - 1].most));
}

/** The chance that a column of noise separates the classes: k! n₁! … nₖ! / n!. */
function chanceOfSeparation({ counts }: Encoded): number {
  let [logChance, seen] = [0, 0];
  for (const [index, count] of counts.entries()) {
    logChance += Math.log(index + 1);
    for (let own = 1; own <= count; own++) logChance += Math.log(own / ++seen);
  }
  return Math.exp(logChance);
}

function keyOf({ name, position }: Pick<ColumnRole, "name" | "position">): string {
  return name || String(position);
}
