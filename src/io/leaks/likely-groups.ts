import { counted, show } from "../../data/errors.js";
import type { Label } from "../../data/interfaces.js";
import type { ColumnRole } from "../dataset.js";
import { option } from "../refusals.js";
import { isMissing } from "../table/cells.js";
import { GROUP_NAME } from "../table/headings.js";

/** Fewer values are a sex, a site or a stage, and too few to make folds of. */
const LEAST_GROUPS = 5;

/**
 * Whether a column's values repeat as patients' names do. Either its name says so, or it has more values than there are
 * classes and each keeps to one class, which chance would not bring about in as many `tries` as there are such columns.
 */
export function looksLikeGroups(
  name: string | undefined,
  cells: readonly Label[],
  y: readonly Label[],
  tries: number = 1,
): boolean {
  const labelOf = new Map<Label, Label>();
  let [repeats, crossings] = [0, 0];
  for (const [row, cell] of cells.entries()) {
    if (isMissing(String(cell))) return false;
    if (!labelOf.has(cell)) labelOf.set(cell, y[row]);
    else if (labelOf.get(cell) === y[row]) repeats++;
    else crossings++;
  }
  if (GROUP_NAME.test(name ?? "")) return repeats + crossings > 0 && labelOf.size > 1;
  const enough = labelOf.size >= LEAST_GROUPS && labelOf.size > new Set(y).size;
  return enough && crossings <= repeats / 20 && tries * chanceOfOneClass(y) ** (repeats - 3 * crossings) < 0.01;
}

/** The chance that two rows have the same label. */
export function chanceOfOneClass(y: readonly Label[]): number {
  const counts = new Map<Label, number>();
  for (const label of y) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts.values()].reduce((sum, count) => sum + (count / y.length) ** 2, 0);
}

export function groupAdvice(
  { name, position, place }: Pick<ColumnRole, "name" | "position" | "place">,
  cells: readonly Label[],
): string {
  const owner = place === "labels" ? " of the file of labels" : "";
  return (
    `Column ${name ? show(name) : position}${owner} has ${counted(new Set(cells).size, "value")} in ${cells.length} rows, ` +
    "as where each patient or specimen gives several rows. Scores are too high if such rows are split between " +
    `training and testing. Keep them together by naming it with ${option("group")}.`
  );
}
